file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(ferry ${sources})
set_target_properties(ferry PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
ferry_link(ferry USES console demo formats player PACKAGES jansson)

# Until these parts exist, a run that needs none of their functions still works.
foreach(part frame machine recomp render)
  if(NOT EXISTS ${PROJECT_SOURCE_DIR}/src/${part}/CMakeLists.txt)
    add_library(ferry_${part} INTERFACE)
    target_link_options(ferry_${part} INTERFACE -no-pie LINKER:--unresolved-symbols=ignore-all)
  endif()
endforeach()
