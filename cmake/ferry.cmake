# How every host library is declared.

add_library(ferry_options INTERFACE)
target_include_directories(ferry_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(ferry_options INTERFACE _GNU_SOURCE FERRY_VERSION="${PROJECT_VERSION}")
# Guest arithmetic is exact only if the compiler fuses nothing by itself.
target_compile_options(ferry_options INTERFACE
  -ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wstrict-prototypes
  -Wmissing-prototypes $<$<BOOL:${FERRY_WERROR}>:-Werror>)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  set(FERRY_HOST_CPU -march=x86-64-v3)
endif()
target_compile_options(ferry_options INTERFACE ${FERRY_HOST_CPU})
if(FERRY_SANITIZE)
  target_compile_options(ferry_options INTERFACE
    -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(ferry_options INTERFACE -fsanitize=address,undefined)
endif()
target_link_libraries(ferry_options INTERFACE Threads::Threads m)

function(ferry_link target)
  cmake_parse_arguments(ARG "" "" "USES;PACKAGES" ${ARGN})
  list(TRANSFORM ARG_USES PREPEND ferry_)
  target_link_libraries(${target} PUBLIC ferry_options ${ARG_USES})
  foreach(package IN LISTS ARG_PACKAGES)
    pkg_check_modules(${package} REQUIRED IMPORTED_TARGET GLOBAL ${package})
    target_link_libraries(${target} PUBLIC PkgConfig::${package})
  endforeach()
endfunction()

# ferry_library(NAME [USES layer...] [PACKAGES pkg-config-name...]): every .c file below this folder.
function(ferry_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  add_library(ferry_${name} STATIC ${sources})
  set_target_properties(ferry_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON) # For libferry-sdk.so.
  ferry_link(ferry_${name} ${ARGN})
endfunction()

# ferry_embed(TARGET SYMBOL FILE): FILE's bytes and a closing zero as `const char SYMBOL[]`, and
# their number as `const size_t SYMBOL_size`.
function(ferry_embed target symbol file)
  cmake_path(ABSOLUTE_PATH file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embed_${symbol}.c)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embed.c.in ${source} @ONLY)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file})
  add_library(embed_${symbol} OBJECT ${source})
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:embed_${symbol}>)
endfunction()
