include(${PROJECT_SOURCE_DIR}/cmake/guest.cmake)
include(../render/validate.cmake)

add_library(gx_rig STATIC EXCLUDE_FROM_ALL rig.c stream.c)
target_include_directories(gx_rig PRIVATE ${PROJECT_SOURCE_DIR}/tests)
ferry_link(gx_rig USES console render PACKAGES cmocka)

set(sweep sweep.c sweep_buffer.c sweep_scene.c)
ferry_test(dolphin SOURCES ${sweep} PACKAGES spng)
foreach(name display drawing fifo general lists pixels random read_back)
  ferry_test(${name})
endforeach()
foreach(name display dolphin drawing fifo general lists pixels random read_back)
  target_link_libraries(test_gx_${name} PRIVATE gx_rig)
  ferry_validate(gx/${name})
endforeach()

# The sweep as a console program, for record_dolphin.py.
ferry_guest(sweep SOURCES sweep_main.c ${sweep} stream.c INCLUDES ${PROJECT_SOURCE_DIR}/src
  EXCLUDE_FROM_ALL)
add_dependencies(tests guest_sweep)
add_test(NAME gx/record_dolphin COMMAND xvfb-run -a ${CMAKE_CURRENT_SOURCE_DIR}/record_dolphin.py
  ${CMAKE_CURRENT_BINARY_DIR}/sweep.dol)
set_tests_properties(gx/record_dolphin PROPERTIES FIXTURES_SETUP dolphin_sweep)
set_tests_properties(gx/dolphin PROPERTIES FIXTURES_REQUIRED dolphin_sweep)

ferry_guest(copier SOURCES copier.c EXCLUDE_FROM_ALL)
ferry_test(playing SOURCES ../cli/shell.c USES base PACKAGES jansson spng)
add_dependencies(test_gx_playing ferry guest_echo guest_copier)
target_compile_definitions(test_gx_playing PRIVATE FERRY_FOLDER="${PROJECT_BINARY_DIR}"
  ECHO_PROGRAM="${PROJECT_BINARY_DIR}/tests/player/echo" SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  COPIER_PROGRAM="${CMAKE_CURRENT_BINARY_DIR}/copier.dol")
