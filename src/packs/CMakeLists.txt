ferry_library(packs USES base formats frame PACKAGES libxxhash)
