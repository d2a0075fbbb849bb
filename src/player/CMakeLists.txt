ferry_library(player USES base console present recomp PACKAGES jansson)
