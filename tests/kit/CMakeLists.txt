# The core and its back end call each other.
add_library(ferry_kit_fake STATIC EXCLUDE_FROM_ALL fake.c $<TARGET_OBJECTS:ferry_kit_core>)
target_include_directories(ferry_kit_fake PUBLIC ${PROJECT_SOURCE_DIR}/tests ${FERRY_KIT})
ferry_link(ferry_kit_fake USES kit_math base)
ferry_test(arithmetic USES kit_math base)
ferry_test(core USES kit_fake)
ferry_test(tracker USES kit_fake)

# The programs that every back end runs: trial_TARGET and loading_TARGET.
set(content ${CMAKE_CURRENT_BINARY_DIR}/content)
add_custom_command(OUTPUT content/noise.bin DEPENDS make_content.py VERBATIM
  COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/make_content.py ${content})
add_custom_target(kit_test_content DEPENDS ${content}/noise.bin)
set(shared CONTENT ${content} CONTENT_DEPENDS kit_test_content EXCLUDE_FROM_ALL)
ferry_game(trial SOURCES guest/trial.c guest/card.c ID GKTE ${shared})
ferry_game(loading SOURCES guest/loading.c ID GKLE ${shared})

# A back end's test has checks.h, and needs both programs for each of its targets.
ferry_test_library(kit_checks SOURCES checks.c USES kit_math shell)
ferry_test(gx USES kit_checks NEEDS trial_gamecube loading_gamecube trial_wii loading_wii DRAWS)
if(FERRY_HAS_NATIVE)
  add_dependencies(test_kit_gx trial_native loading_native)
endif()
ferry_test(project USES kit_checks NEEDS kit mednafen_run)

# Each other back end's own tests.
file(GLOB others CONFIGURE_DEPENDS *.cmake)
foreach(other IN LISTS others)
  include(${other})
endforeach()
