# The rules know nothing of the console, so they are also tested on the host.
file(GLOB rules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/demo/game/*.c
  ${PROJECT_SOURCE_DIR}/demo/levels/*.c)
ferry_test(rules SOURCES ${rules} USES kit_math)
target_include_directories(test_demo_rules PRIVATE ${PROJECT_SOURCE_DIR}/demo)

ferry_test(play USES console demo present)
ferry_embed(test_demo_play tour ${PROJECT_SOURCE_DIR}/demo/tour.txt)

# It is the demo, as far as saves go.
ferry_game(saver ID GSHE TARGETS gamecube wii EXCLUDE_FROM_ALL SOURCES guest/saver.c
  INCLUDES ${PROJECT_SOURCE_DIR}/demo
  GAMECUBE_SOURCES ${PROJECT_SOURCE_DIR}/demo/gamecube/record.c GAMECUBE_LIBRARIES starhop
  WII_SOURCES ${PROJECT_SOURCE_DIR}/demo/wii/record.c WII_LIBRARIES starhop)
ferry_guest(recorder SOURCES guest/recorder.c EXCLUDE_FROM_ALL)
ferry_test(discs USES console present DEFINES BUILD="${PROJECT_BINARY_DIR}"
  NEEDS disc_demo disc_demo_wii guest_saver_gamecube guest_saver_wii guest_recorder)

ferry_test(targets USES shell DRAWS
  NEEDS disc_demo disc_demo_wii starhop_n64 starhop_ps1 starhop-replay mupen_run mednafen_run)
if(FERRY_HAS_NATIVE)
  add_dependencies(test_demo_targets starhop_native)
endif()

ferry_guest(libc_answers SOURCES guest/main.c answers.c OPTIONS -fno-builtin EXCLUDE_FROM_ALL)
ferry_test(libc SOURCES answers.c USES console)
ferry_embed(test_demo_libc answers_dol ${CMAKE_CURRENT_BINARY_DIR}/libc_answers.dol)
