ferry_guest(awkward SOURCES guest/awkward.c ../gx/stream.c EXCLUDE_FROM_ALL
  INCLUDES ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
