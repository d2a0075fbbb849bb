/* One page of the sweep as a program for the console, and so for any emulator. */
#include "sweep.h"

#include <dolphin/gx.h>
#include <dolphin/os.h>

enum { FIFO_SIZE = 1 << 16, LIST_SIZE = 1 << 20 };

/* record_dolphin.py finds these by the marker and replaces them. */
static volatile const struct {
    char marker[12];
    uint32_t page, seed, cells;
} choice = {"sweep choice", 0, 1, 48};

static uint8_t list[LIST_SIZE] __attribute__((aligned(32)));
static size_t list_size;

void put8(uint32_t byte) {
    list[list_size++] = byte;
}

uint8_t *stream_memory(size_t size, uint32_t *address) {
    uint8_t *memory = OSAllocFromArenaLo(size, 32);
    *address = OSCachedToPhysical(memory);
    return memory;
}

static void run_list(void) {
    while (list_size % 32)
        put8(COMMAND_NOP);
    DCFlushRange(list, list_size);
    GXCallDisplayList(list, list_size);
    GXDrawDone();
    list_size = 0;
}

int main(void) {
    VIInit();
    VIConfigure(&GXNtsc480Int);
    GXInit(OSAllocFromArenaLo(FIFO_SIZE, 32), FIFO_SIZE);
    uint32_t display;
    uint8_t *memory = stream_memory(SCREEN_STRIDE * SCREEN_HEIGHT, &display);
    sweep_draw(choice.page, choice.seed, choice.cells, display);
    DCFlushRange(memory, (uint8_t *)OSGetArenaLo() - memory);
    run_list();
    VISetNextFrameBuffer(memory);
    VISetBlack(FALSE);
    for (;;) {
        copy(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, display, SCREEN_STRIDE, with(COPY_TO_DISPLAY, 1));
        run_list();
        VIFlush();
        VIWaitForRetrace();
    }
}
