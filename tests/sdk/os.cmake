# The OS, in one program for both consoles and the host; and what only native programs have.
set(programs PROGRAM_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
file(GLOB program CONFIGURE_DEPENDS os_program/*.c)
foreach(console gamecube wii)
  ferry_guest(os_${console} CONSOLE ${console} SOURCES ${program} EXCLUDE_FROM_ALL)
  ferry_native(os_${console} CONSOLE ${console} SOURCES ${program} EXCLUDE_FROM_ALL)
endforeach()
ferry_test(os USES shell NEEDS guest_os_gamecube guest_os_wii DEFINES ${programs})

if(FERRY_HAS_NATIVE)
  add_dependencies(test_sdk_os native_os_gamecube native_os_wii)
  ferry_guest(host_scene SOURCES host_program/scene.c EXCLUDE_FROM_ALL)
  ferry_native(host_scene SOURCES host_program/scene.c EXCLUDE_FROM_ALL)
  ferry_native(host_port SOURCES host_program/port.c EXCLUDE_FROM_ALL)
  ferry_native(host_cooked SOURCES host_program/port.c OPTIONS -DCOOKED EXCLUDE_FROM_ALL)
  ferry_test(host USES capture shell DRAWS DEFINES ${programs} AUTHOR="$<TARGET_FILE:ferry-author>"
    NEEDS ferry-author guest_host_scene native_host_scene native_host_port native_host_cooked)
  ferry_test(installed USES shell NEEDS ferry_source native_sdk_gamecube native_sdk_wii)
endif()
