ferry_test_library(testing SOURCES testing.c folder.c heard.c USES base PACKAGES cmocka)
target_include_directories(ferry_testing PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(ferry_testing PRIVATE SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")

ferry_test_library(shell SOURCES shell.c USES testing PACKAGES jansson spng)
add_dependencies(ferry_shell ferry guest_echo)
target_compile_definitions(ferry_shell PUBLIC FERRY_FOLDER="${PROJECT_BINARY_DIR}"
  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" HAS_NATIVE=$<BOOL:${FERRY_HAS_NATIVE}>)
