/* The sweep as a program for the console, and so for any emulator. */
#include "sweep.h"

#include <dolphin/gx.h>
#include <dolphin/os.h>

enum { FIFO_SIZE = 1 << 16, LIST_SIZE = 1 << 20 };

/* record_dolphin.py finds these by the marker and replaces them. */
static volatile const struct {
    char marker[12];
    uint32_t seed, rows;
} choice = {"sweep choice", 1, 1};

static uint8_t list[LIST_SIZE] __attribute__((aligned(32)));
static size_t list_size;
static uint8_t *unflushed; /* Where the memory that is new since the last list begins. */

static volatile uint16_t *const pixel_engine = (volatile uint16_t *)0xCC001000;
static volatile uint32_t *const frame_buffer = (volatile uint32_t *)0xC8000000;

void put8(uint32_t byte) {
    list[list_size++] = byte;
}

uint8_t *stream_memory(size_t size, uint32_t *address) {
    uint8_t *memory = OSAllocFromArenaLo(size, 32);
    *address = OSCachedToPhysical(memory);
    return memory;
}

void stream_finish(void) {
    while (list_size % 32)
        put8(COMMAND_NOP);
    DCFlushRange(unflushed, (uint8_t *)OSGetArenaLo() - unflushed);
    unflushed = OSGetArenaLo();
    DCFlushRange(list, list_size);
    GXCallDisplayList(list, list_size);
    GXDrawDone();
    list_size = 0;
}

uint32_t stream_peek(uint32_t offset) {
    return frame_buffer[offset / 4];
}

uint16_t stream_bound(unsigned which) {
    return pixel_engine[8 + which];
}

/* Each screen is shown for a few retraces, and the last for ever. */
int main(void) {
    VIInit();
    VIConfigure(&GXNtsc480Int);
    GXInit(OSAllocFromArenaLo(FIFO_SIZE, 32), FIFO_SIZE);
    pixel_engine[4] = SWEEP_PEEK_ALPHA;
    uint32_t display;
    uint8_t *memory = stream_memory(SCREEN_STRIDE * SCREEN_HEIGHT, &display);
    void *heap = OSGetArenaLo();
    VISetNextFrameBuffer(memory);
    for (unsigned screen = 0;; screen++) {
        OSSetArenaLo(unflushed = heap);
        if (screen < sweep_screens(choice.rows))
            sweep_draw(screen, choice.seed, choice.rows);
        copy(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, display, SCREEN_STRIDE, with(COPY_TO_DISPLAY, 1));
        stream_finish();
        VISetBlack(FALSE);
        VIFlush();
        VIWaitForRetrace();
        VIWaitForRetrace();
    }
}
