ferry_test_library(gx_rig SOURCES rig.c stream.c USES console render testing)
foreach(name display drawing fifo general lists pixels random read_back)
  ferry_test(${name} USES gx_rig DRAWS)
endforeach()

# The sweep is also a console program, for record_dolphin.py.
set(sweep sweep.c sweep_buffer.c sweep_scene.c)
ferry_guest(sweep SOURCES sweep_main.c ${sweep} stream.c INCLUDES ${PROJECT_SOURCE_DIR}/src
  EXCLUDE_FROM_ALL)
ferry_test(dolphin SOURCES ${sweep} USES gx_rig NEEDS guest_sweep DRAWS)
add_test(NAME gx/record_dolphin COMMAND xvfb-run -a ${CMAKE_CURRENT_SOURCE_DIR}/record_dolphin.py
  ${CMAKE_CURRENT_BINARY_DIR}/sweep.dol)
set_tests_properties(gx/record_dolphin PROPERTIES FIXTURES_SETUP dolphin_sweep)
set_tests_properties(gx/dolphin PROPERTIES FIXTURES_REQUIRED dolphin_sweep)

ferry_guest(copier SOURCES copier.c EXCLUDE_FROM_ALL)
ferry_test(playing USES shell NEEDS guest_copier
  DEFINES COPIER_PROGRAM="${CMAKE_CURRENT_BINARY_DIR}/copier.dol")
