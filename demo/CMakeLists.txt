file(GLOB sources CONFIGURE_DEPENDS *.c draw/*.c game/*.c sound/*.c)
ferry_guest_library(starhop SOURCES ${sources})

ferry_guest(demo SOURCES gamecube/platform.c LIBRARIES starhop)
ferry_disc(demo CONSOLE gamecube ID GSHEFY TITLE Starhop MODULES levels/drift.c)
ferry_guest(demo_wii CONSOLE wii SOURCES wii/platform.c LIBRARIES starhop)
ferry_disc(demo_wii CONSOLE wii ID RSHEFY TITLE Starhop MODULES levels/drift.c)

# The game of docs/tutorial.md, with two faults.
ferry_guest(tutorial SOURCES tutorial/badge.c tutorial/draw.c gamecube/platform.c LIBRARIES starhop)
set(list ${CMAKE_CURRENT_SOURCE_DIR}/tutorial/list.S)
add_custom_command(OUTPUT badge.dl DEPENDS ${list} VERBATIM
  COMMAND ${FERRY_GUEST_CC} --target=powerpc-none-eabi -c ${list} -o badge.o
  COMMAND ${FERRY_GUEST_OBJCOPY} -O binary badge.o badge.dl)
ferry_disc(tutorial CONSOLE gamecube ID GSTEFY TITLE "Starhop tutorial"
  FILES ${CMAKE_CURRENT_BINARY_DIR}/badge.dl)

# The program as `demo_dol` and `demo_dol_size`, for the host.
add_library(ferry_demo STATIC)
set_target_properties(ferry_demo PROPERTIES LINKER_LANGUAGE C)
ferry_embed(ferry_demo demo_dol ${CMAKE_CURRENT_BINARY_DIR}/demo.dol)
add_dependencies(embed_demo_dol guest_demo)

# Its VR profile and the symbols that it names, built in and beside the files.
find_program(FERRY_GUEST_NM llvm-nm-19 REQUIRED)
add_custom_command(OUTPUT demo.symbols DEPENDS guest_demo_elf
  COMMAND ${FERRY_GUEST_NM} --extern-only $<TARGET_FILE:guest_demo_elf> > demo.symbols)
ferry_embed(ferry_demo demo_symbols ${CMAKE_CURRENT_BINARY_DIR}/demo.symbols)
ferry_embed(ferry_demo demo_port port.ini)
configure_file(port.ini demo.port.ini COPYONLY)
configure_file(port.ini demo_wii.port.ini COPYONLY)
