include(${PROJECT_SOURCE_DIR}/cmake/guest.cmake)
include(../render/validate.cmake)

add_library(rdp_rig STATIC EXCLUDE_FROM_ALL rig.c stream.c)
target_include_directories(rdp_rig PRIVATE ${PROJECT_SOURCE_DIR}/tests)
ferry_link(rdp_rig USES console render PACKAGES cmocka)

ferry_test(reference SOURCES sweep.c)
target_compile_definitions(test_rdp_reference PRIVATE
  REFERENCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/reference")
foreach(name reference)
  target_link_libraries(test_rdp_${name} PRIVATE rdp_rig)
  ferry_validate(rdp/${name})
endforeach()
