ferry_library(frame USES base PACKAGES libxxhash)
