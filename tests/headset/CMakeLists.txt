foreach(name hands policy timeline)
  ferry_test(${name} USES present)
endforeach()
ferry_test_library(headset_rig SOURCES rig.c USES present testing)
foreach(name controls density display pacing session simulator)
  ferry_test(${name} USES headset_rig DRAWS)
endforeach()

add_library(density_layer MODULE EXCLUDE_FROM_ALL density_layer.c)
target_link_libraries(density_layer PRIVATE ferry_options)
add_dependencies(test_headset_density density_layer)
file(GENERATE OUTPUT layers/density.json CONTENT [[{"file_format_version": "1.1.2", "layer": {
  "name": "VK_LAYER_FERRY_density", "type": "GLOBAL", "library_path": "$<TARGET_FILE:density_layer>",
  "api_version": "1.3.0", "implementation_version": "1", "description": "Lends density maps",
  "device_extensions": [{"name": "VK_EXT_fragment_density_map", "spec_version": "1"}]}}]])
# The loader orders layers as it finds them, and validation is to come first.
set_property(TEST headset/density APPEND PROPERTY ENVIRONMENT
  VK_LAYER_PATH=/usr/share/vulkan/explicit_layer.d:${CMAKE_CURRENT_BINARY_DIR}/layers
  VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation:VK_LAYER_FERRY_density)
