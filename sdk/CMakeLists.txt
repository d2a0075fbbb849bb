# gekko/ is what only the console needs; the other folders reach the hardware through hardware.h.
file(GLOB sources CONFIGURE_DEPENDS */*.c */*.S)
list(FILTER sources EXCLUDE REGEX "/(apploader|gamecube|wii|n64)/[^/]*$")
ferry_guest_library(sdk SOURCES ${sources})

# A program links with one of these.
foreach(console gamecube wii)
  file(GLOB sources CONFIGURE_DEPENDS ${console}/*.c)
  ferry_guest_library(sdk_${console} SOURCES ${sources})
endforeach()

file(GLOB sources CONFIGURE_DEPENDS gekko/libc/*.c)
ferry_guest_library(libc SOURCES ${sources} OPTIONS -ffreestanding)

ferry_guest_target(program apploader SOURCES apploader/apploader.c SCRIPT apploader/apploader.ld)

ferry_guest_library(sdk_n64 CONSOLE n64 OPTIONS -ffreestanding
  SOURCES n64/start.S n64/n64.c gekko/libc/stdio.c gekko/libc/string.c gekko/libc/int64.c)
