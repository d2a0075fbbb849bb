ferry_library(render USES base frame PACKAGES vulkan libxxhash libzstd)
# Debian 12's shared libshaderc does not link, and its static one needs glslang's parts by name.
set(shader_libraries shaderc_combined glslang MachineIndependent GenericCodeGen OSDependent
  OGLCompiler SPIRV HLSL SPIRV-Tools-opt SPIRV-Tools)
list(JOIN shader_libraries "," shader_libraries)
target_link_libraries(ferry_render PRIVATE "$<LINK_GROUP:RESCAN,${shader_libraries}>" stdc++)
# The renderer's own shader text, as the strings render_glsl_NAME.
file(GLOB render_shaders CONFIGURE_DEPENDS shaders/*)
foreach(path IN LISTS render_shaders)
  cmake_path(GET path STEM name)
  ferry_embed(ferry_render render_glsl_${name} ${path})
endforeach()
