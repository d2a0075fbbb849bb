include(${PROJECT_SOURCE_DIR}/cmake/guest.cmake)
include(../render/validate.cmake)

add_library(rdp_rig STATIC EXCLUDE_FROM_ALL rig.c stream.c)
target_include_directories(rdp_rig PRIVATE ${PROJECT_SOURCE_DIR}/tests)
ferry_link(rdp_rig USES console render PACKAGES cmocka)

ferry_test(reference SOURCES sweep.c)
target_compile_definitions(test_rdp_reference PRIVATE
  REFERENCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/reference")
foreach(name lists memory random)
  ferry_test(${name})
endforeach()
foreach(name lists memory random reference)
  target_link_libraries(test_rdp_${name} PRIVATE rdp_rig)
  ferry_validate(rdp/${name})
endforeach()

ferry_test(pitfalls SOURCES ../cli/shell.c USES formats PACKAGES jansson spng)
add_dependencies(test_rdp_pitfalls ferry guest_echo)
target_compile_definitions(test_rdp_pitfalls PRIVATE FERRY_FOLDER="${PROJECT_BINARY_DIR}"
  ECHO_PROGRAM="${PROJECT_BINARY_DIR}/tests/player/echo" SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  ROM_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
ferry_guest_library(rdp_task CONSOLE n64 SOURCES stream.c guest/task.c)
foreach(scene tv_static border trails mirror thumbnail)
  ferry_guest(${scene} CONSOLE n64 SOURCES guest/pitfalls.c LIBRARIES rdp_task
    OPTIONS -DSCENE=${scene} EXCLUDE_FROM_ALL)
  add_dependencies(test_rdp_pitfalls guest_${scene})
endforeach()
