file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(ferry ${sources})
set_target_properties(ferry PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
ferry_link(ferry USES console content demo formats player PACKAGES jansson)
