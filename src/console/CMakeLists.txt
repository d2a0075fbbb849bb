ferry_library(console USES base capture formats frame machine PACKAGES libxxhash zlib)

# A graphics device's shader text, as the strings DEVICE_glsl_NAME.
foreach(folder gamecube/gx n64/rdp)
  cmake_path(GET folder FILENAME device)
  file(GLOB texts CONFIGURE_DEPENDS ${folder}/shaders/* ${folder}/registers.inc)
  foreach(path IN LISTS texts)
    cmake_path(GET path STEM name)
    ferry_embed(ferry_console ${device}_glsl_${name} ${path})
  endforeach()
endforeach()
