include(${PROJECT_SOURCE_DIR}/cmake/guest.cmake)
include(../render/validate.cmake)

add_library(views_puppet STATIC EXCLUDE_FROM_ALL audience.c puppet.c)
target_include_directories(views_puppet PRIVATE ${PROJECT_SOURCE_DIR}/tests)
ferry_link(views_puppet USES present PACKAGES cmocka)
foreach(name classify enhance interpolate screen world)
  ferry_test(${name})
  target_link_libraries(test_views_${name} PRIVATE views_puppet)
  ferry_validate(views/${name})
endforeach()

ferry_test(demo USES console demo)
ferry_test(profile USES formats vr)

ferry_guest(ring SOURCES guest/ring.c EXCLUDE_FROM_ALL)
ferry_test(ring SOURCES ../cli/shell.c USES base PACKAGES jansson spng)
add_dependencies(test_views_ring ferry guest_ring)
target_compile_definitions(test_views_ring PRIVATE FERRY_FOLDER="${PROJECT_BINARY_DIR}"
  ECHO_PROGRAM="${CMAKE_CURRENT_BINARY_DIR}/ring" SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
