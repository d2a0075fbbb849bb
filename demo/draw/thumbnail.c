/* The small picture in the pause menu. The CPU makes it from a copy of the frame buffer, as games
 * do for the pictures in their saves, and this is the only time that it reads what GX drew. */
#include "draw/scene.h"

#include <dolphin/os.h>

enum { TILE = 4 };

static GXTexObj texture;
static u16 *half, *quarter;

void thumbnail_init(void) {
    half = texture_reserve(&texture, view.width / 2, view.height / 2, GX_TF_RGB565);
    quarter = texture_reserve(&texture, view.width / 4, view.height / 4, GX_TF_RGB565);
}

static int place(int x, int y, int width) {
    return (y / TILE * width + x / TILE * TILE + y % TILE) * TILE + x % TILE;
}

/* With green moved out of the way, the three channels are summed at once. */
static u16 mean(const u16 *texels) {
    const u32 apart = 0x07e0f81f, two_each = 0x00401002;
    u32 sum = two_each;
    for (int i = 0; i < 4; i++)
        sum += texels[i / 2 * TILE + i % 2] * 0x10001U & apart;
    sum = sum >> 2 & apart;
    return sum | sum >> 16;
}

void thumbnail_take(void) {
    int width = view.width / 4, height = view.height / 4;
    texture_copy(half, 2 * width, 2 * height, GX_TF_RGB565, true, false);
    GXDrawDone();
    DCInvalidateRange(half, sizeof *half * 4 * width * height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            quarter[place(x, y, width)] = mean(half + place(2 * x, 2 * y, 2 * width));
    DCFlushRange(quarter, sizeof *quarter * width * height);
    GXInvalidateTexAll();
}

void thumbnail_use(void) {
    material_use(MATERIAL_PICTURE);
    GXLoadTexObj(&texture, GX_TEXMAP0);
}
