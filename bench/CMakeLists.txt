# Each workload NAME becomes NAME-O0.dol, NAME-Os.dol and NAME-O2.dol, NAME-short.dol for the
# interpreters, and NAME.host. `bench_programs` builds them all, and `bench` also times them.
include(${PROJECT_SOURCE_DIR}/cmake/guest.cmake)

set(harness ${CMAKE_CURRENT_SOURCE_DIR}/harness/main.c ${CMAKE_CURRENT_SOURCE_DIR}/harness/library.c)
set(variants O0 Os O2 short)
set(options_O0 -O0 -DPASS_DIVISOR=1)
set(options_Os -Os -fno-inline-functions -DPASS_DIVISOR=1)
set(options_O2 -O2 -DPASS_DIVISOR=1)
set(options_short -O2 -DPASS_DIVISOR=16)
set(console_only gather)

foreach(variant IN LISTS variants)
  ferry_guest_library(harness-${variant} SOURCES ${harness} OPTIONS ${options_${variant}})
endforeach()

add_custom_target(bench_programs)
file(GLOB workloads CONFIGURE_DEPENDS workloads/*.c)
foreach(source IN LISTS workloads)
  cmake_path(GET source STEM name)
  file(GLOB sources workloads/${name}.[cS])
  foreach(variant IN LISTS variants)
    ferry_guest(${name}-${variant} SOURCES ${sources} INCLUDES harness
      OPTIONS ${options_${variant}} EXCLUDE_FROM_ALL)
    target_link_libraries(guest_${name}-${variant}_elf PRIVATE guest_harness-${variant})
    add_dependencies(bench_programs guest_${name}-${variant})
    # clang-tidy checks a file once for each command that it finds.
    string(COMPARE EQUAL ${variant} O2 listed)
    set_target_properties(guest_${name}-${variant}_elf PROPERTIES EXPORT_COMPILE_COMMANDS ${listed})
  endforeach()

  # The console's compiler also builds for the host, so that both fuse the same multiplications.
  if(NOT name IN_LIST console_only)
    add_custom_command(OUTPUT ${name}.host DEPENDS ${source} ${harness} harness/workload.h VERBATIM
      COMMAND ${FERRY_GUEST_CC} -O2 -march=native -fno-math-errno -DPASS_DIVISOR=1
        -I ${CMAKE_CURRENT_SOURCE_DIR}/harness ${source} ${harness} -o ${name}.host)
    add_custom_target(host_${name} DEPENDS ${name}.host)
    add_dependencies(bench_programs host_${name})
  endif()
endforeach()

# The scene for the section `drawing`, in a folder of its own.
add_subdirectory(scene)
add_library(thread_log MODULE EXCLUDE_FROM_ALL thread_log.c)
target_link_libraries(thread_log PRIVATE ferry_options)
add_dependencies(bench_programs thread_log)

add_custom_target(bench USES_TERMINAL VERBATIM
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/driver --build ${PROJECT_BINARY_DIR})
add_dependencies(bench bench_programs ferry guest_demo)
