ferry_guest(subject_n64 CONSOLE n64 SOURCES guest/subject.c EXCLUDE_FROM_ALL)
set(consoles gamecube wii)
set(ids GSBEFY RSBEFY)
foreach(console id IN ZIP_LISTS consoles ids)
  ferry_guest(subject_${console} CONSOLE ${console} SOURCES guest/subject.c EXCLUDE_FROM_ALL)
  ferry_disc(subject_${console} CONSOLE ${console} ID ${id} TITLE "A subject for mods"
    FILES ${CMAKE_CURRENT_SOURCE_DIR}/guest/greeting.txt EXCLUDE_FROM_ALL)
endforeach()

ferry_test(symbols USES formats)
ferry_test(delta USES formats)
ferry_test(codes USES mods)
foreach(name folder mods study)
  ferry_test(${name} SOURCES ../cli/shell.c USES base PACKAGES jansson spng)
  add_dependencies(test_ports_${name} ferry guest_echo guest_subject_n64 disc_subject_gamecube
    disc_subject_wii)
  target_compile_definitions(test_ports_${name} PRIVATE FERRY_FOLDER="${PROJECT_BINARY_DIR}"
    ECHO_PROGRAM="${PROJECT_BINARY_DIR}/tests/player/echo" SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
endforeach()
