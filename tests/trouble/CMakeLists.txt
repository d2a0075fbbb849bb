include(${PROJECT_SOURCE_DIR}/cmake/kit.cmake)
ferry_game(keeper ID KEEP TARGETS gamecube wii n64 EXCLUDE_FROM_ALL SOURCES programs/keeper.c)

add_executable(sabotage EXCLUDE_FROM_ALL sabotage.c)
ferry_link(sabotage USES base)
ferry_test_library(trouble SOURCES trouble.c USES shell)
# A sanitized ferry is slow to start, so its sweeps skip steps, unless STRIDE is set.
target_compile_definitions(ferry_trouble PRIVATE STRIDE="$<IF:$<BOOL:${FERRY_SANITIZE}>,7,1>"
  COMPILER="${FERRY_GUEST_CC}")
add_dependencies(ferry_trouble sabotage guest_keeper_gamecube guest_keeper_wii guest_keeper_n64)

foreach(name cache content saves)
  ferry_test(${name} USES trouble)
endforeach()
ferry_test(copies USES trouble console present)
