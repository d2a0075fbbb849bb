# The rules know nothing of the console, so they are also tested on the host.
file(GLOB rules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/demo/game/*.c
  ${PROJECT_SOURCE_DIR}/demo/levels/*.c)
ferry_test(rules SOURCES ${rules})
target_include_directories(test_demo_rules PRIVATE ${PROJECT_SOURCE_DIR}/demo)

ferry_test(play USES console demo present)
ferry_embed(test_demo_play tour ${PROJECT_SOURCE_DIR}/demo/tour.txt)
add_dependencies(test_demo_play disc_demo)
target_compile_definitions(test_demo_play PRIVATE DEMO_DISC="${PROJECT_BINARY_DIR}/demo/demo.iso")

ferry_guest(libc_answers SOURCES guest/main.c answers.c OPTIONS -fno-builtin EXCLUDE_FROM_ALL)
ferry_test(libc SOURCES answers.c USES console)
ferry_embed(test_demo_libc answers_dol ${CMAKE_CURRENT_BINARY_DIR}/libc_answers.dol)
