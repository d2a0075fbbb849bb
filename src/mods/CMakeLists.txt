ferry_library(mods USES base console formats machine PACKAGES expat libxxhash)
