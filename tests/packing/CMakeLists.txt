set(reader INCLUDES ${PROJECT_SOURCE_DIR}/include EXCLUDE_FROM_ALL)
foreach(console gamecube wii)
  ferry_guest(greet_${console} CONSOLE ${console} SOURCES guest/disc.c ${reader})
endforeach()
ferry_guest(greet_n64 CONSOLE n64 SOURCES guest/cartridge.c ${reader})

ferry_test(reader USES content)
foreach(name assets images swap)
  ferry_test(${name} SOURCES ../cli/shell.c USES base PACKAGES jansson spng)
  add_dependencies(test_packing_${name} ferry guest_echo guest_greet_gamecube guest_greet_wii
    guest_greet_n64)
  target_compile_definitions(test_packing_${name} PRIVATE FERRY_FOLDER="${PROJECT_BINARY_DIR}"
    ECHO_PROGRAM="${PROJECT_BINARY_DIR}/tests/player/echo" SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
endforeach()
