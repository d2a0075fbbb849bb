ferry_guest(awkward SOURCES guest/awkward.c ../gx/stream.c EXCLUDE_FROM_ALL
  INCLUDES ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)

include(../render/validate.cmake)
ferry_test(file USES capture render)
ferry_test(log USES console render)
ferry_test(commands SOURCES ../cli/shell.c USES base PACKAGES jansson libzstd spng)
foreach(name file log commands)
  target_compile_definitions(test_capture_${name} PRIVATE
    SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
endforeach()
ferry_validate(capture/file)
ferry_validate(capture/log)

add_dependencies(test_capture_commands ferry guest_awkward guest_echo)
target_compile_definitions(test_capture_commands PRIVATE FERRY_FOLDER="${PROJECT_BINARY_DIR}"
  ECHO_PROGRAM="${PROJECT_BINARY_DIR}/tests/player/echo" SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  AWKWARD="${CMAKE_CURRENT_BINARY_DIR}/awkward.dol")
