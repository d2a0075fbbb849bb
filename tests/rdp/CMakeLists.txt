ferry_test_library(rdp_rig SOURCES rig.c stream.c USES console render testing)
foreach(name lists memory random)
  ferry_test(${name} USES rdp_rig DRAWS)
endforeach()
ferry_test(reference SOURCES sweep.c USES rdp_rig DRAWS
  DEFINES REFERENCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/reference")

ferry_test(pitfalls USES formats shell DEFINES ROM_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
ferry_guest_library(rdp_task CONSOLE n64 SOURCES stream.c guest/task.c)
foreach(scene tv_static border trails mirror thumbnail crack)
  ferry_guest(${scene} CONSOLE n64 SOURCES guest/pitfalls.c LIBRARIES rdp_task
    OPTIONS -DSCENE=${scene} EXCLUDE_FROM_ALL)
  add_dependencies(test_rdp_pitfalls guest_${scene})
endforeach()
