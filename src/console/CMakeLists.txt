ferry_library(console USES base formats frame machine PACKAGES libxxhash)
