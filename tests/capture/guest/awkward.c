/* A program whose pictures are awkward to capture. Each is drawn over two retraces and shown at a
 * third, on top of all earlier ones, with a copy that was made once at the start and a texture that
 * changes halfway. Each quarter of the screen's top half shows one texture. */
#include "gx/stream.h"

#include <dolphin/gx.h>
#include <dolphin/os.h>

enum { FIFO_SIZE = 1 << 16, SIDE = 8, RGB565 = 4, C8 = 9 };

void put8(uint32_t byte) {
    GXWGFifo.u8 = byte;
}

uint8_t *stream_memory(size_t size, uint32_t *address) {
    uint8_t *memory = OSAllocFromArenaLo(size, 32);
    *address = OSCachedToPhysical(memory);
    return memory;
}

static void paint(uint32_t address, uint16_t texel, unsigned count) {
    uint16_t *texels = OSPhysicalToCached(address);
    for (unsigned i = 0; i < count; i++)
        texels[i] = texel;
    DCFlushRange(texels, count * sizeof *texels);
    GXInvalidateTexAll();
}

static void show_in_quarter(int quarter, uint32_t address, unsigned format) {
    set_texture(0, address, format, SIDE, SIDE);
    show_texture();
    draw_rectangle(quarter * 0.5F - 1, 1, quarter * 0.5F - 0.5F, 0, 0, 0xFFFFFFFF);
}

int main(void) {
    VIInit();
    VIConfigure(&GXNtsc480Int);
    GXInit(OSAllocFromArenaLo(FIFO_SIZE, 32), FIFO_SIZE);
    GXFlush();
    uint32_t displays[2], early, changing, indices, palette;
    for (int i = 0; i < 2; i++)
        stream_memory(SCREEN_STRIDE * SCREEN_HEIGHT, &displays[i]);
    stream_memory(2 * SIDE * SIDE, &early);
    stream_memory(2 * SIDE * SIDE, &changing);
    stream_memory(SIDE * SIDE, &indices);
    stream_memory(2 * 256, &palette);
    paint(indices, 0x0305, SIDE * SIDE / 2);
    paint(palette, 0xFFE0, 256);

    stream_reset();
    load_palette(0, palette, 256, 1);
    fill(0xFF0000FF);
    copy(0, 0, SIDE, SIDE, early, 2 * 4 * SIDE, copy_format(RGB565));
    fill(0x000000FF);
    for (unsigned picture = 0;; picture++) {
        show_in_quarter(0, early, RGB565);
        paint(changing, 0x07E0, SIDE * SIDE);
        show_in_quarter(1, changing, RGB565);
        GXDrawDone();
        VIWaitForRetrace();
        paint(changing, 0x001F, SIDE * SIDE);
        show_in_quarter(2, changing, RGB565);
        show_in_quarter(3, indices, C8);

        float left = (float)(picture % 32) / 16 - 1;
        set_stage(0, COLOR_RASTER, ALPHA_RASTER);
        draw_rectangle(left, -0.25F, left + 1.0F / 32, -0.75F, 0, 0xFFFFFFFF);
        copy(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, displays[picture % 2], SCREEN_STRIDE,
             with(COPY_TO_DISPLAY, 1));
        GXDrawDone();
        VISetNextFrameBuffer(OSPhysicalToCached(displays[picture % 2]));
        VISetBlack(FALSE);
        VIFlush();
        VIWaitForRetrace();
    }
}
