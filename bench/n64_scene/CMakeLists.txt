set(writers ${PROJECT_SOURCE_DIR}/tests/rdp)
ferry_guest(scene-f3dex2 CONSOLE n64 SOURCES main.c retrace.S ${writers}/stream.c
  ${writers}/guest/task.c INCLUDES ${writers} ${writers}/guest EXCLUDE_FROM_ALL)
add_dependencies(bench_programs guest_scene-f3dex2)

# By name, so that the plugin need not be installed until it is built.
set(plugins /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/mupen64plus)
add_library(counter MODULE EXCLUDE_FROM_ALL counter.c)
target_link_directories(counter PRIVATE ${plugins})
target_link_libraries(counter PRIVATE ferry_options -l:mupen64plus-video-rice.so)
add_dependencies(bench_programs counter)
