ferry_library(player USES base capture console packs port present recomp PACKAGES jansson)
