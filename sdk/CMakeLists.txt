# gekko/ is what only the console needs; the other folders reach the hardware through hardware.h.
file(GLOB sources CONFIGURE_DEPENDS */*.c */*.S)
ferry_guest_library(sdk SOURCES ${sources})

file(GLOB sources CONFIGURE_DEPENDS gekko/libc/*.c)
ferry_guest_library(libc SOURCES ${sources} OPTIONS -ffreestanding)
