ferry_library(capture USES base formats frame packs PACKAGES libzstd)
