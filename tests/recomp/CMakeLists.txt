find_program(FERRY_TEST_GCC gcc)
find_program(FERRY_TEST_CCACHE ccache)

ferry_test_library(twins SOURCES twins.c USES rig recomp)
target_compile_definitions(ferry_twins PUBLIC USUAL_COMPILER="${CMAKE_C_COMPILER}"
  CCACHE_PATH="${FERRY_TEST_CCACHE}" GCC_PATH="$<$<NOT:$<BOOL:${CMAKE_CROSSCOMPILING}>>:${FERRY_TEST_GCC}>")

ferry_test(agreement SOURCES random_data.c random_instruction.c random_program.c USES twins)
foreach(name cache discovery modules shapes wild)
  ferry_test(${name} USES twins)
endforeach()
