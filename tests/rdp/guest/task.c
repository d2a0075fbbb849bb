#include "task.h"

#include <n64.h>

enum { SP_STATUS = 4, SP_HALTED = 1, SP_START = 0x2A05, MI_CLEAR_DP = 0x800, TASK = 0xFC0 / 4 };

static uint32_t commands[8192] __attribute__((aligned(16)));
static uint8_t heap[96 << 10] __attribute__((aligned(16)));
static struct {
    uint32_t commands, heap;
} used, kept;
static uint32_t name;

void put(uint32_t w0, uint32_t w1) {
    volatile uint32_t *at = n64_uncached(commands + used.commands);
    at[0] = w0;
    at[1] = w1;
    used.commands += 2;
}

uint8_t *stream_memory(size_t size, uint32_t *address) {
    *address = n64_physical(heap + used.heap);
    used.heap += (size + 7) & -8;
    return n64_uncached((const void *)*address);
}

uint32_t task_begin(void) {
    stream_is_list = true;
    return n64_physical(commands + used.commands);
}

void task_keep(void) {
    name = store_name(F3DEX2_NAME);
    kept = used;
}

void task_forget(void) {
    used = kept;
}

bool task_is_done(void) {
    return N64_REGISTERS(SP_BASE)[SP_STATUS] & SP_HALTED;
}

void task_start(uint32_t list) {
    sync_full();
    end_list();
    /* The type; the microcode's code, which is never run, and its data; the list. */
    const uint32_t task[16] = {1, [4] = name, 0x1000, name, 0x800, [12] = list, 8};
    for (unsigned i = 0; i < 16; i++)
        N64_REGISTERS(SP_DMEM)[TASK + i] = task[i];
    N64_REGISTERS(MI_BASE)[0] = MI_CLEAR_DP;
    N64_REGISTERS(SP_PC)[0] = 0;
    N64_REGISTERS(SP_BASE)[SP_STATUS] = SP_START;
}
