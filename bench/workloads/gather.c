/* Streams a waving surface through the gather pipe: a million vertices every 64 passes. */
#include "workload.h"

#include <dolphin/gx.h>
#include <dolphin/os.h>

enum { STRIPS = 64, COLUMNS = 128, FIFO_SIZE = 1 << 20 };

const unsigned workload_passes = 256;

static float wave[STRIPS + COLUMNS];

void workload_prepare(void) {
    GXInit(OSAllocFromArenaLo(FIFO_SIZE, 32), FIFO_SIZE);
    GXSetNumChans(1);
    GXSetVtxDesc(GX_VA_POS, GX_DIRECT);
    GXSetVtxDesc(GX_VA_CLR0, GX_DIRECT);
    GXSetVtxDesc(GX_VA_TEX0, GX_DIRECT);
    GXSetVtxAttrFmt(GX_VTXFMT0, GX_VA_POS, GX_POS_XYZ, GX_F32, 0);
    GXSetVtxAttrFmt(GX_VTXFMT0, GX_VA_CLR0, GX_CLR_RGBA, GX_RGBA8, 0);
    GXSetVtxAttrFmt(GX_VTXFMT0, GX_VA_TEX0, GX_TEX_ST, GX_S16, 7);
}

static uint32_t send_strip(int strip) {
    uint32_t colour = random_next();
    float x = 0, z = (float)strip;
    GXBegin(GX_TRIANGLESTRIP, GX_VTXFMT0, 2 * COLUMNS);
    for (int column = 0; column < COLUMNS; column++) {
        GXPosition3f32(x, wave[strip + column], z);
        GXColor1u32(colour);
        GXTexCoord2s16(column, strip);
        GXPosition3f32(x, wave[strip + column + 1], z + 1);
        GXColor1u32(colour);
        GXTexCoord2s16(column, strip + 1);
        colour += 0x01020300;
        x += 0.5f;
    }
    GXEnd();
    return colour;
}

uint32_t workload_pass(void) {
    for (unsigned i = 0; i < COUNT(wave); i++)
        wave[i] = 0.9f * wave[i] + 0.1f * random_signed();
    uint32_t sum = 0;
    for (int strip = 0; strip < STRIPS; strip++)
        sum = digest(sum, send_strip(strip));
    /* This returns only if the graphics processor has parsed all of the stream. */
    GXDrawDone();
    return digest_float(sum, wave[0]);
}
