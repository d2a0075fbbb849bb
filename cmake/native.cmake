# Programs for the host, from the sources that ferry_guest builds for the GameCube or the Wii.
#
#   ferry_native(NAME SOURCES file... [OPTIONS flag...] [INCLUDES folder...] [LIBRARIES name...]
#                [CONSOLE gamecube|wii] [EXCLUDE_FROM_ALL])
#
# The target native_NAME builds NAME-native in the current build folder, which takes the options of
# ferry play. See docs/source-ports.md.
#
#   ferry_native_library(NAME SOURCES ...)   the same, as the static library native_NAME
#
# AddressSanitizer keeps its shadow at the console's addresses, so under it FERRY_HAS_NATIVE is off
# and these declare nothing.
include_guard(GLOBAL)

if(FERRY_SANITIZE)
  set(FERRY_HAS_NATIVE OFF)
else()
  set(FERRY_HAS_NATIVE ON)
endif()

# What every native program is built with, in this tree or against the installed SDK. The first are
# the ways of the console's compiler. Fortified calls would go round sdk/host/wide.c.
set(FERRY_NATIVE_OPTIONS -fshort-wchar -fsigned-char -fwrapv -fno-strict-aliasing -ffp-contract=off
  -fPIE -U_FORTIFY_SOURCE)
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/../sdk/host/link.h image REGEX "define SOURCE_IMAGE")
string(REGEX MATCH "0x[0-9A-F]+" image "${image}")
# GNU ld fixes a position-independent program at its address, if it is given one.
set(FERRY_NATIVE_LINK_OPTIONS -fuse-ld=bfd -pie -Wl,-Ttext-segment=${image},-u,ferry_sdk_start)

# The kind is PROGRAM, STATIC or OBJECT.
function(ferry_native_target kind name)
  if(NOT FERRY_HAS_NATIVE)
    return()
  endif()
  cmake_parse_arguments(ARG "EXCLUDE_FROM_ALL" "CONSOLE" "LIBRARIES;SOURCES;OPTIONS;INCLUDES" ${ARGN})
  if(NOT ARG_CONSOLE)
    set(ARG_CONSOLE gamecube)
  endif()
  set(target native_${name})
  cmake_path(SET sdk NORMALIZE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../sdk)
  if(kind STREQUAL "PROGRAM")
    add_executable(${target} ${ARG_SOURCES})
    list(TRANSFORM ARG_LIBRARIES PREPEND native_)
    target_link_libraries(${target} PRIVATE ${ARG_LIBRARIES} native_sdk_${ARG_CONSOLE} ferry_source m)
    target_link_options(${target} PRIVATE ${FERRY_NATIVE_LINK_OPTIONS}
      LINKER:--gc-sections,--version-script=${sdk}/host/program.map $<$<LINK_LANGUAGE:CXX>:-static-libstdc++>)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name}-native
      EXCLUDE_FROM_ALL ${ARG_EXCLUDE_FROM_ALL})
  else()
    add_library(${target} ${kind} EXCLUDE_FROM_ALL ${ARG_SOURCES})
  endif()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${ARG_INCLUDES} ${sdk}/include)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  target_compile_options(${target} PRIVATE ${FERRY_NATIVE_OPTIONS} ${FERRY_HOST_CPU} -fno-math-errno
    -ffunction-sections -fdata-sections -Wall -Wextra -Wshadow
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    $<$<BOOL:${FERRY_WERROR}>:-Werror> ${ARG_OPTIONS})
endfunction()

function(ferry_native_library name)
  ferry_native_target(STATIC ${name} ${ARGN})
endfunction()

function(ferry_native name)
  ferry_native_target(PROGRAM ${name} ${ARGN})
endfunction()
