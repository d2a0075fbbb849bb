ferry_test(banner USES launcher)
ferry_test(pages USES launcher shell PACKAGES libxxhash NEEDS disc_demo)

# Preloaded into ferry, and so built without the sanitizers.
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET GLOBAL sdl2)
add_library(preloaded_devices MODULE EXCLUDE_FROM_ALL devices.c)
target_compile_definitions(preloaded_devices PRIVATE _GNU_SOURCE)
target_link_libraries(preloaded_devices PRIVATE PkgConfig::sdl2)
ferry_test(window USES shell NEEDS preloaded_devices guest_keeper_gamecube
  DEFINES DEVICES="$<TARGET_FILE:preloaded_devices>")
