/* Shows the first pad in text, picture and sound. Start exits, and Z wrecks the program. */
#include <dolphin/ai.h>
#include <dolphin/os.h>
#include <dolphin/pad.h>
#include <dolphin/vi.h>

#include <string.h>

enum { PAIRS = 320, BAR_LINES = 16, GREY = 0x50805080, RED = 0x515A51F0, PROGRAM_VECTOR = 0x700 };

static s16 tone[2 * 256] ATTRIBUTE_ALIGN(32);

static void fill(u32 *pixels, u32 count, u32 color) {
    for (u32 i = 0; i < count; i++)
        pixels[i] = color;
    DCFlushRange(pixels, count * sizeof *pixels);
}

static u32 *start_video(void) {
    VIInit();
    const GXRenderModeObj *mode = VIGetTvFormat() == VI_PAL ? &GXPal528Int : &GXNtsc480Int;
    u32 *screen = OSAllocFromArenaLo(PAIRS * mode->xfbHeight * sizeof *screen, 32);
    fill(screen, PAIRS * mode->xfbHeight, GREY);
    VIConfigure(mode);
    VISetNextFrameBuffer(screen);
    VISetBlack(FALSE);
    VIFlush();
    OSReport("%u lines\n", mode->xfbHeight);
    return screen;
}

static void start_sound(void) {
    AIInit(NULL);
    AIInitDMA(OSCachedToPhysical(tone), sizeof tone);
    AIStartDMA();
}

/* An illegal instruction, with another as its handler. */
static void wreck(void) {
    void *vector = OSPhysicalToCached(PROGRAM_VECTOR);
    memset(vector, 0, 32);
    DCFlushRange(vector, 32);
    ICInvalidateRange(vector, 32);
    __asm__ volatile(".long 0");
}

int main(void) {
    u32 *screen = start_video();
    PADInit();
    start_sound();
    PADStatus pads[PAD_MAX_CONTROLLERS], last = {0};
    for (u32 frame = 0; !(last.button & PAD_BUTTON_START); frame++) {
        VIWaitForRetrace();
        PADRead(pads);
        if (pads[0].button != last.button || pads[0].stickX != last.stickX)
            OSReport("A %d, stick %s\n", !!(pads[0].button & PAD_BUTTON_A),
                     pads[0].stickX > 0   ? "right"
                     : pads[0].stickX < 0 ? "left"
                                          : "at rest");
        last = pads[0];
        if (last.button & PAD_TRIGGER_Z)
            wreck();
        fill(screen, PAIRS * BAR_LINES, last.button & PAD_BUTTON_A ? RED : GREY + frame % 64);
        for (u32 i = 0; i < sizeof tone / sizeof *tone; i++)
            tone[i] = (s16)(i * (frame % 32 + last.button));
        DCFlushRange(tone, sizeof tone);
    }
    return 0;
}
