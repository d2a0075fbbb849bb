/* Draws a moving pattern with the CPU. */
#include <dolphin/os.h>
#include <dolphin/vi.h>

int main(void) {
    VIInit();
    const GXRenderModeObj *mode = VIGetTvFormat() == VI_PAL ? &GXPal528Int : &GXNtsc480Int;
    u32 pairs = mode->fbWidth / 2, size = pairs * mode->xfbHeight * sizeof(u32);
    u32 *buffer = OSAllocFromArenaLo(size, 32);
    VIConfigure(mode);
    VISetNextFrameBuffer(buffer);
    VISetBlack(FALSE);
    VIFlush();
    OSReport("demo: %u by %u at %lld ticks, %.3f\n", mode->fbWidth, mode->xfbHeight, OSGetTime(),
             3.14159);
    for (u32 frame = 0;; frame++) {
        for (u32 y = 0; y < mode->xfbHeight; y++)
            for (u32 x = 0; x < pairs; x++)
                buffer[y * pairs + x] = 0x80008000 | ((x + frame) & 255) << 16 | (y & 255);
        DCFlushRange(buffer, size);
        VIWaitForRetrace();
    }
}
