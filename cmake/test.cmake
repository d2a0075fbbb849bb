# How tests are declared. tests/support/testing.h says how they are written.
enable_testing()
add_custom_target(tests)

# ferry_test(NAME [SOURCES file...] [USES layer...] [PACKAGES name...] [NEEDS target...]
#            [DEFINES NAME=value...] [DRAWS])
#
# NAME.c as the program test_FOLDER_NAME, with XDG folders of its own inside the build folder.
# With `USES shell` it can run ferry: see tests/support/shell.h. NEEDS are built before it. One that
# DRAWS runs under Vulkan's validation layer, and fails on any report.
function(ferry_test name)
  cmake_parse_arguments(ARG "DRAWS" "" "SOURCES;USES;PACKAGES;NEEDS;DEFINES" ${ARGN})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(target test_${folder}_${name})
  add_executable(${target} EXCLUDE_FROM_ALL ${name}.c ${ARG_SOURCES})
  add_dependencies(tests ${target})
  add_dependencies(${target} ferry_testing ${ARG_NEEDS})
  target_compile_definitions(${target} PRIVATE ${ARG_DEFINES})
  ferry_link(${target} USES ${ARG_USES} testing PACKAGES ${ARG_PACKAGES})
  # There are some two hundred, and lld links them several times as fast.
  target_link_options(${target} PRIVATE $<$<C_COMPILER_ID:Clang>:--ld-path=${FERRY_GUEST_LD}>)

  add_test(NAME ${folder}/${name} COMMAND ${target})
  set(home ${CMAKE_CURRENT_BINARY_DIR}/${name}.home)
  set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
    "XDG_CACHE_HOME=${home}/cache;XDG_CONFIG_HOME=${home}/config;XDG_DATA_HOME=${home}/data")
  if(ARG_DRAWS)
    set_property(TEST ${folder}/${name} APPEND PROPERTY ENVIRONMENT
      VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
      VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT
      LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/support/driver-leaks.txt)
    set_property(TEST ${folder}/${name} PROPERTY FAIL_REGULAR_EXPRESSION "Validation (Error|Warning)")
  endif()
endfunction()

# ferry_test_library(NAME SOURCES file... [USES layer...] [PACKAGES name...]): what several tests
# share, which they name in USES.
function(ferry_test_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES;PACKAGES" ${ARGN})
  add_library(ferry_${name} STATIC EXCLUDE_FROM_ALL ${ARG_SOURCES})
  ferry_link(ferry_${name} USES ${ARG_USES} PACKAGES ${ARG_PACKAGES})
endfunction()
