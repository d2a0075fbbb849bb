/* A console program that copies a new colour each frame, and prints the sum of the copy's words. */
#include <dolphin/gx.h>
#include <dolphin/os.h>

enum { FIFO_SIZE = 1 << 16, SIDE = 64, WORDS = SIDE * SIDE, FRAMES = 3 };

static struct {
    volatile u32 busy[8]; /* In the same host page as the copy's start. */
    u32 words[WORDS];
} memory __attribute__((aligned(64)));

int main(void) {
    VIInit();
    VIConfigure(&GXNtsc480Int);
    GXInit(OSAllocFromArenaLo(FIFO_SIZE, 32), FIFO_SIZE);
    GXSetTexCopySrc(0, 0, SIDE, SIDE);
    GXSetTexCopyDst(SIDE, SIDE, GX_TF_RGBA8, GX_FALSE);
    for (u32 frame = 1; frame <= FRAMES; frame++) {
        GXSetCopyClear((GXColor){frame, 0x20, 0x30, 0xFF}, 0);
        GXCopyTex(memory.words, GX_TRUE);
        GXCopyTex(memory.words, GX_FALSE);
        GXDrawDone();
        for (u32 i = 0; i < 10 * frame; i++)
            memory.busy[i % 8] += i;
        DCInvalidateRange(memory.words, sizeof memory.words);
        u32 sum = 0;
        for (u32 i = 0; i < WORDS; i++)
            sum += memory.words[i] >> 16;
        OSReport("%08x\n", (unsigned)(sum / (WORDS / 2)));
        VIWaitForRetrace();
    }
    for (;;)
        VIWaitForRetrace();
}
