ferry_guest(echo SOURCES guest/echo.c EXCLUDE_FROM_ALL)

ferry_test(pacer USES base)
ferry_test(run USES player PACKAGES libxxhash)
ferry_embed(test_player_run echo_dol ${CMAKE_CURRENT_BINARY_DIR}/echo.dol)
add_dependencies(embed_echo_dol guest_echo)

ferry_test(slots USES player demo)
ferry_embed(test_player_slots first_state ${CMAKE_CURRENT_SOURCE_DIR}/samples/first-demo.state)
