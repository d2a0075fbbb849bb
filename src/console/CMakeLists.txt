ferry_library(console USES base capture formats frame machine PACKAGES libxxhash zlib)
include(gamecube/gx/shaders.cmake)
