ferry_guest(awkward SOURCES guest/awkward.c ../gx/stream.c EXCLUDE_FROM_ALL
  INCLUDES ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)

set(samples SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
ferry_test(file USES capture render DEFINES ${samples} DRAWS)
ferry_test(log USES console render DEFINES ${samples} DRAWS)
ferry_test(commands USES shell PACKAGES libzstd NEEDS guest_awkward
  DEFINES ${samples} AWKWARD="${CMAKE_CURRENT_BINARY_DIR}/awkward.dol")
