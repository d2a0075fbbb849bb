include(${PROJECT_SOURCE_DIR}/cmake/guest.cmake)
include(../render/validate.cmake)

add_library(gx_rig STATIC EXCLUDE_FROM_ALL rig.c stream.c)
target_include_directories(gx_rig PRIVATE ${PROJECT_SOURCE_DIR}/tests)
ferry_link(gx_rig USES console render PACKAGES cmocka)

ferry_test(dolphin SOURCES sweep.c PACKAGES spng)
target_compile_definitions(test_gx_dolphin PRIVATE
  REFERENCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/reference")
foreach(name display drawing fifo random read_back)
  ferry_test(${name})
endforeach()
foreach(name display dolphin drawing fifo random read_back)
  target_link_libraries(test_gx_${name} PRIVATE gx_rig)
  ferry_validate(gx/${name})
endforeach()

# The sweep as a console program, for record_dolphin.py.
ferry_guest(sweep SOURCES sweep_main.c sweep.c stream.c INCLUDES ${PROJECT_SOURCE_DIR}/src
  EXCLUDE_FROM_ALL)
add_dependencies(tests guest_sweep)
