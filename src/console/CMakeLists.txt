ferry_library(console USES base formats frame machine PACKAGES libxxhash zlib)
include(gamecube/gx/shaders.cmake)
