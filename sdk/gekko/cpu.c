/* The parts of the OS interface that are single instructions of the CPU. */
#include "os/private.h"

#include <gekko/registers.h>

enum { CACHE_LINE = 32 };

extern char __stack_top[], __arena_end[];

void os_find_arena(void) {
    OSSetArenaLo(__stack_top);
    OSSetArenaHi(__arena_end);
}

u32 PPCMfmsr(void) {
    u32 msr;
    __asm__ volatile("mfmsr %0" : "=r"(msr));
    return msr;
}

void PPCMtmsr(u32 msr) {
    __asm__ volatile("mtmsr %0" : : "r"(msr) : "memory");
}

void PPCMtdec(u32 ticks) {
    GEKKO_WRITE_SPR(SPR_DEC, ticks);
}

void PPCSync(void) {
    __asm__ volatile("sync" : : : "memory");
}

void os_enable_gather_pipe(u32 physical_address) {
    GEKKO_WRITE_SPR(SPR_WPAR, physical_address);
    GEKKO_WRITE_SPR(SPR_HID2, GEKKO_READ_SPR(SPR_HID2) | HID2_WPE);
}

BOOL OSRestoreInterrupts(BOOL enabled) {
    u32 msr = PPCMfmsr();
    PPCMtmsr(enabled ? msr | MSR_EE : msr & ~MSR_EE);
    return (msr & MSR_EE) != 0;
}

BOOL OSDisableInterrupts(void) {
    return OSRestoreInterrupts(FALSE);
}

BOOL OSEnableInterrupts(void) {
    return OSRestoreInterrupts(TRUE);
}

/* mftb is spelt in numbers because clang assembles it as mfspr, which the 750 does not define. */
#define READ_TIME_BASE(number)                                                                     \
    ({                                                                                             \
        u32 value_;                                                                                \
        __asm__ volatile(".long (31 << 26) | (%0 << 21) | (%1 << 16) | (%2 << 11) | (371 << 1)"    \
                         : "=r"(value_)                                                            \
                         : "n"((number) % 32), "n"((number) / 32));                                \
        value_;                                                                                    \
    })
enum { TBL = 268, TBU = 269 };

OSTick OSGetTick(void) {
    return READ_TIME_BASE(TBL);
}

OSTime OSGetTime(void) {
    for (;;) {
        u32 high = READ_TIME_BASE(TBU), low = READ_TIME_BASE(TBL);
        if (high == READ_TIME_BASE(TBU))
            return (OSTime)((u64)high << 32 | low);
    }
}

#define EACH_LINE(instruction, address, size)                                                      \
    for (u32 line = (u32)(address) & -CACHE_LINE; line < (u32)(address) + (size);                  \
         line += CACHE_LINE)                                                                       \
    __asm__ volatile(instruction " 0, %0" : : "r"(line) : "memory")

void DCFlushRange(void *address, u32 size) {
    EACH_LINE("dcbf", address, size);
    PPCSync();
}

void DCStoreRange(void *address, u32 size) {
    EACH_LINE("dcbst", address, size);
    PPCSync();
}

void DCInvalidateRange(void *address, u32 size) {
    EACH_LINE("dcbi", address, size);
}

void ICInvalidateRange(void *address, u32 size) {
    EACH_LINE("icbi", address, size);
    __asm__ volatile("sync; isync" : : : "memory");
}
