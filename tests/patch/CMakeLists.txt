set(sources guest/subject.c guest/places.S)
ferry_guest(patched SOURCES ${sources} EXCLUDE_FROM_ALL)
ferry_guest(patched_n64 CONSOLE n64 SOURCES ${sources} EXCLUDE_FROM_ALL)

foreach(name patches standalone tutorial)
  ferry_test(${name} SOURCES ../cli/shell.c USES base PACKAGES jansson spng)
  add_dependencies(test_patch_${name} ferry guest_echo guest_patched guest_patched_n64)
  target_compile_definitions(test_patch_${name} PRIVATE FERRY_FOLDER="${PROJECT_BINARY_DIR}"
    ECHO_PROGRAM="${PROJECT_BINARY_DIR}/tests/player/echo" SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
endforeach()
add_dependencies(test_patch_tutorial disc_tutorial)
add_dependencies(test_patch_standalone disc_reader)

# The tests have ferry compile this one. The target only gives the linter its flags.
add_library(patch_everything OBJECT EXCLUDE_FROM_ALL patches/everything.c)
target_include_directories(patch_everything PRIVATE ${PROJECT_SOURCE_DIR}/include)
