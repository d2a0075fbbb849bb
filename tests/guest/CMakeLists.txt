# programs/ and support/ are built for the console; the files here run them.

ferry_guest_library(check SOURCES support/check.c support/stack.S)
file(GLOB programs CONFIGURE_DEPENDS programs/*.c)
foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  file(GLOB sources programs/${name}.[cS])
  ferry_guest(${name} SOURCES ${sources} INCLUDES support EXCLUDE_FROM_ALL)
  target_link_libraries(guest_${name}_elf PRIVATE guest_check)
  list(APPEND program_targets guest_${name})
endforeach()

ferry_guest(mips CONSOLE n64 SOURCES n64/mips.c n64/mips.S EXCLUDE_FROM_ALL)
ferry_guest(mips_stuck CONSOLE n64 SOURCES n64/mips.c n64/mips.S OPTIONS -DSTUCK EXCLUDE_FROM_ALL)
list(APPEND program_targets guest_mips guest_mips_stuck)

ferry_test_library(guest_run SOURCES run.c USES console recomp testing)
target_compile_definitions(ferry_guest_run PRIVATE GUEST_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
foreach(test tiers stuck)
  ferry_test(${test} USES guest_run NEEDS ${program_targets})
endforeach()
