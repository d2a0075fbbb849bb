/* The little that a Nintendo 64 test or benchmark needs. It starts in main with interrupts off and
 * no exception handlers, and spins when that returns. Assembly may include this too. */
#pragma once

#define SP_DMEM 0xa4000000
#define SP_IMEM 0xa4001000
#define SP_BASE 0xa4040000
#define SP_PC 0xa4080000
#define DP_BASE 0xa4100000
#define MI_BASE 0xa4300000
#define VI_BASE 0xa4400000
#define AI_BASE 0xa4500000
#define PI_BASE 0xa4600000
#define SI_BASE 0xa4800000
#define PIF_RAM 0xbfc007c0

#define PI_BUSY 3
#define PI_ACKNOWLEDGE 2

#ifndef __ASSEMBLER__

#include <stddef.h>
#include <stdint.h>

/* A device's registers, as an array. */
#define N64_REGISTERS(base) ((volatile uint32_t *)(base))

/* For constants that are not loaded: their addresses are in the cartridge. */
#define N64_IN_CARTRIDGE __attribute__((section(".cartridge"), aligned(8)))

static inline uint32_t n64_physical(const volatile void *address) {
    return (uintptr_t)address & 0x1fffffff;
}

static inline void *n64_uncached(const void *address) {
    return (void *)(n64_physical(address) | 0xa0000000); // NOLINT(performance-no-int-to-ptr)
}

/* COP0's Count, which rises 46,875,000 times a second. */
static inline uint32_t n64_count(void) {
    uint32_t count;
    __asm__ volatile("mfc0 %0, $9" : "=r"(count));
    return count;
}

/* Debug text, through the IS-Viewer. See stdio.h for the formats. */
void n64_print(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Writes a range back from the data cache, and drops it from both caches. */
void n64_flush(const void *start, size_t size);

/* Copies by DMA and waits. RAM's address is a multiple of 8, and the cartridge's of 2. */
void n64_read_cartridge(void *to, const void *from, size_t size);

/* Shows 240 lines of `width` pixels, of 16 or 32 bits, as NTSC with no filters. */
void n64_show(const void *pixels, unsigned width, unsigned bits);
void n64_wait_for_retrace(void);

/* Runs RDP commands, of which the last is a full sync, and waits for that. */
void n64_run_rdp(const uint64_t *commands, size_t count);

int main(void);

#endif
