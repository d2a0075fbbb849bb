/* Start, reset and the arena. */
#include "hardware.h"
#include "os/private.h"

enum { RESET_SYSTEM = 1, RESET_MEMORY = 2, RESET_CODE_SHIFT = 3 };

Hardware hardware;
static uintptr_t arena_low, arena_high;

void OSInit(void) {
    static BOOL done;
    if (done)
        return;
    done = TRUE;
    os_init_console();
    os_find_arena();
    os_install_vectors();
    os_init_interrupts();
    OSEnableInterrupts();
}

/* Without a boot ROM or a disc to come back to, every kind of reset is a hot one. */
void OSResetSystem(int reset, u32 code, BOOL force_menu) {
    (void)reset, (void)force_menu;
    OSDisableInterrupts();
    /* The reset lines are active low. */
    hardware_write32(PI_RESET, RESET_SYSTEM | RESET_MEMORY);
    hardware_write32(PI_RESET, code << RESET_CODE_SHIFT);
    for (;;) {
    }
}

void *OSPhysicalToCached(u32 address) {
    return (void *)(uintptr_t)(address | 0x80000000u);
}

u32 OSCachedToPhysical(const void *address) {
    return (uintptr_t)address & 0x3fffffff;
}

void *OSGetArenaLo(void) {
    return (void *)arena_low;
}

void *OSGetArenaHi(void) {
    return (void *)arena_high;
}

void OSSetArenaLo(void *address) {
    arena_low = (uintptr_t)address;
}

void OSSetArenaHi(void *address) {
    arena_high = (uintptr_t)address;
}

void *OSAllocFromArenaLo(u32 size, u32 alignment) {
    uintptr_t start = (arena_low + alignment - 1) & -(uintptr_t)alignment;
    if (start > arena_high || size > arena_high - start)
        OSPanic(__FILE_NAME__, __LINE__, "The arena has no room for %u bytes", size);
    arena_low = start + size;
    return (void *)start;
}
