ferry_library(player USES base capture console packs patch port present recomp PACKAGES jansson)
