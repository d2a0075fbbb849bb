# GX's shader text, as the strings gx_glsl_NAME.
file(GLOB gx_shaders CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/shaders/*)
foreach(path IN LISTS gx_shaders ITEMS ${CMAKE_CURRENT_LIST_DIR}/registers.inc)
  cmake_path(GET path STEM name)
  ferry_embed(ferry_console gx_glsl_${name} ${path})
endforeach()
