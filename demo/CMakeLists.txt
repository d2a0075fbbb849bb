file(GLOB STARHOP_SOURCES CONFIGURE_DEPENDS *.c draw/*.c game/*.c sound/*.c)
file(GLOB STARHOP_GX_SOURCES CONFIGURE_DEPENDS effects/*.c gx/headset.c)
set(parts ${STARHOP_SOURCES})
list(REMOVE_ITEM parts ${CMAKE_CURRENT_SOURCE_DIR}/main.c)

# The content's sources are painted and composed on the host.
file(GLOB art CONFIGURE_DEPENDS art/*.c)
add_executable(starhop-art ${art})
ferry_link(starhop-art USES formats PACKAGES samplerate)
add_executable(starhop-replay tools/replay.c)
ferry_link(starhop-replay USES present)
foreach(tool starhop-art starhop-replay)
  target_include_directories(${tool} PRIVATE . ${FERRY_KIT}/include)
endforeach()
set(STARHOP_CONTENT ${CMAKE_CURRENT_BINARY_DIR}/content)
add_custom_command(OUTPUT content.made DEPENDS starhop-art VERBATIM
  COMMAND ${CMAKE_COMMAND} -E rm -rf content
  COMMAND ${CMAKE_COMMAND} -E make_directory content
  COMMAND ${CMAKE_COMMAND} -E chdir content $<TARGET_FILE:starhop-art>
  COMMAND ${CMAKE_COMMAND} -E touch content.made)
add_custom_target(starhop_content DEPENDS content.made)
set(content CONTENT ${STARHOP_CONTENT} CONTENT_DEPENDS starhop_content EMBED)

# The GameCube, the Wii and the tutorial share all but main.c.
ferry_guest_library(starhop SOURCES ${parts} ${STARHOP_GX_SOURCES} gx/disc.c
  INCLUDES ${FERRY_KIT}/include OPTIONS -DKIT_GX)
file(READ port.ini profile)
ferry_escape(profile "${profile}")
string(REPLACE "\n" "\\n" profile "${profile}")
configure_file(port.c.in port.c @ONLY)
get_property(targets GLOBAL PROPERTY FERRY_KIT_TARGETS)
list(REMOVE_ITEM targets gamecube wii native)
set(plain)
foreach(target IN LISTS targets)
  string(TOUPPER ${target} upper)
  list(APPEND plain ${upper}_SOURCES ${parts})
endforeach()
ferry_game(starhop TITLE Starhop ID GSHE ${content} TIMED SOURCES main.c
  GAMECUBE_PROGRAM demo GAMECUBE_SOURCES gamecube/record.c GAMECUBE_LIBRARIES starhop
  WII_PROGRAM demo_wii WII_SOURCES wii/record.c WII_LIBRARIES starhop
  NATIVE_SOURCES ${parts} ${STARHOP_GX_SOURCES} gamecube/record.c parity/hooks.c
    ${CMAKE_CURRENT_BINARY_DIR}/port.c
  ${plain})

# The discs with the module level.
foreach(disc "demo;gamecube;GSHEFY" "demo_wii;wii;RSHEFY")
  list(POP_FRONT disc name console id)
  ferry_disc(${name} CONSOLE ${console} ID ${id} TITLE Starhop
    MODULES levels/drift.c INCLUDES ${FERRY_KIT}/include
    FOLDERS ${CMAKE_CURRENT_BINARY_DIR}/starhop.game/${console}/Content)
endforeach()

# The game of docs/tutorial.md, with two faults.
ferry_game(starhop_tutorial TITLE "Starhop tutorial" ID GSTE TARGETS gamecube EXCLUDE_FROM_ALL
  ${content} PACK_OPTIONS --exclude Music GAMECUBE_PROGRAM tutorial GAMECUBE_LIBRARIES starhop
  SOURCES tutorial/badge.c tutorial/draw.c main.c gamecube/record.c)
set(list ${CMAKE_CURRENT_SOURCE_DIR}/tutorial/list.S)
add_custom_command(OUTPUT badge.dl DEPENDS ${list} VERBATIM
  COMMAND ${FERRY_GUEST_CC} --target=powerpc-none-eabi -c ${list} -o badge.o
  COMMAND ${FERRY_GUEST_OBJCOPY} -O binary badge.o badge.dl)
ferry_disc(tutorial CONSOLE gamecube ID GSTEFY TITLE "Starhop tutorial"
  FILES ${CMAKE_CURRENT_BINARY_DIR}/badge.dl)

# The program as `demo_dol` and `demo_dol_size`, for the host.
add_library(ferry_demo STATIC)
set_target_properties(ferry_demo PROPERTIES LINKER_LANGUAGE C)
# A cross build cannot run the tools that make it, so it takes the host's.
set(made ${CMAKE_CURRENT_BINARY_DIR})
if(CMAKE_CROSSCOMPILING)
  set(made ${FERRY_HOST_BUILD}/demo)
endif()
ferry_embed(ferry_demo demo_dol ${made}/demo.dol)
if(NOT CMAKE_CROSSCOMPILING)
  add_dependencies(embed_demo_dol guest_demo)
endif()

# Its VR profile and the symbols that it names, built in and beside the files.
find_program(FERRY_GUEST_NM llvm-nm-19 REQUIRED)
add_custom_command(OUTPUT demo.symbols DEPENDS guest_demo_elf
  COMMAND ${FERRY_GUEST_NM} --extern-only $<TARGET_FILE:guest_demo_elf> > demo.symbols)
ferry_embed(ferry_demo demo_symbols ${made}/demo.symbols)
ferry_embed(ferry_demo demo_port port.ini)
configure_file(port.ini demo.port.ini COPYONLY)
configure_file(port.ini demo_wii.port.ini COPYONLY)

add_subdirectory(parity)
