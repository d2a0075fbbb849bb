include(${PROJECT_SOURCE_DIR}/cmake/guest.cmake)

ferry_guest(sweep SOURCES sweep_main.c sweep.c stream.c INCLUDES ${PROJECT_SOURCE_DIR}/src
  EXCLUDE_FROM_ALL)

set(rig SOURCES rig.c stream.c USES console render)
ferry_test(dolphin SOURCES sweep.c ${rig} PACKAGES spng)
target_compile_definitions(test_gx_dolphin PRIVATE
  REFERENCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/reference")
