ferry_guest(counter SOURCES guest/counter.c EXCLUDE_FROM_ALL)
ferry_test(scores USES parity)
ferry_test(compare USES formats shell)
ferry_test(recompiled USES formats shell NEEDS guest_counter)
ferry_test(states USES formats shell DRAWS)
if(FERRY_HAS_NATIVE)
  ferry_test(example USES formats shell NEEDS parity_example)
endif()

# The tests have ferry compile this. The target only gives the linter its flags.
add_library(parity_hooks OBJECT EXCLUDE_FROM_ALL patches/hooks.c)
target_include_directories(parity_hooks PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/sdk/include)
