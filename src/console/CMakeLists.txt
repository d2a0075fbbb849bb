ferry_library(console USES base formats frame machine PACKAGES libxxhash)
include(gamecube/gx/shaders.cmake)
