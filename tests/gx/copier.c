/* A console program that copies a new colour each frame, and prints the sum of the copy's words.
 * Then it reads display copies. */
#include <dolphin/gx.h>
#include <dolphin/os.h>

enum { FIFO_SIZE = 1 << 16, SIDE = 64, WORDS = SIDE * SIDE, FRAMES = 3 };

static struct {
    volatile u32 busy[8]; /* In the same host page as the copy's start. */
    u32 words[WORDS];
} memory __attribute__((aligned(64)));

/* The first and last words of a display copy, whose pages are both too busy to be watched. */
static void read_display(u32 way) {
    static struct {
        volatile u32 before[8];
        u32 words[WORDS];
        volatile u32 after[8];
    } screen __attribute__((aligned(4096)));
    GXSetDispCopySrc(0, 0, SIDE, 2 * SIDE);
    GXSetDispCopyDst(SIDE, 2 * SIDE);
    GXSetCopyClear((GXColor){0xFF, 0, 0, 0xFF}, 0);
    GXCopyDisp(screen.words, GX_TRUE);
    GXCopyDisp(screen.words, GX_FALSE);
    GXDrawDone();
    for (u32 i = 0; i < 300; i++)
        screen.before[0] = screen.after[0] = i;
    volatile u32 *word = &screen.words[way % 2 ? WORDS - 1 : 0];
    if (way < 2)
        DCInvalidateRange((u32 *)word, sizeof *word);
    else
        word += 0x40000000 / sizeof *word; /* Uncached. */
    OSReport("%08x\n", (unsigned)*word);
}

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
    for (u32 way = 0; way < 4; way++)
        read_display(way);
    for (;;)
        VIWaitForRetrace();
}
