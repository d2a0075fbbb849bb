ferry_library(formats USES base PACKAGES spng nettle)
