ferry_library(player USES base capture console packs present recomp PACKAGES jansson)
