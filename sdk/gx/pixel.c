/* Depth, blending, and the copy of the finished picture to main memory. */
#include "gx/private.h"

#define DEPTH_ENABLE FIELD(0, 1)
#define DEPTH_COMPARE FIELD(1, 3)
#define DEPTH_UPDATE FIELD(4, 1)
#define BLEND_ENABLE FIELD(0, 1)
#define BLEND_LOGIC FIELD(1, 1)
#define BLEND_DITHER FIELD(2, 1)
#define BLEND_COLOR_UPDATE FIELD(3, 1)
#define BLEND_ALPHA_UPDATE FIELD(4, 1)
#define BLEND_DESTINATION FIELD(5, 3)
#define BLEND_SOURCE FIELD(8, 3)
#define BLEND_SUBTRACT FIELD(11, 1)
#define BLEND_OPERATION FIELD(12, 4)
#define CONTROL_FORMATS FIELD(0, 6)
#define CONTROL_EARLY_DEPTH FIELD(6, 1)
#define COPY_X FIELD(0, 10)
#define COPY_Y FIELD(10, 10)
#define COPY_CLAMP FIELD(0, 2)
#define COPY_SCALE FIELD(10, 1)
#define COPY_CLEAR FIELD(11, 1)
#define COPY_TO_DISPLAY FIELD(14, 1)

enum { UNIT_STEP = 256, PIXEL_CENTRE = 6 };

void GXSetZMode(GXBool enable, GXCompare compare, GXBool update) {
    gx_write_bp(BP_DEPTH, field(DEPTH_ENABLE, enable) | field(DEPTH_COMPARE, compare) |
                              field(DEPTH_UPDATE, update));
}

void GXSetZCompLoc(GXBool before_texturing) {
    gx_set_bp(BP_PIXEL_CONTROL, CONTROL_EARLY_DEPTH, before_texturing);
}

void GXSetPixelFmt(GXPixelFmt format, GXZFmt16 depth_format) {
    gx_set_bp(BP_PIXEL_CONTROL, CONTROL_FORMATS, depth_format << 3 | format);
}

void GXSetBlendMode(GXBlendMode mode, GXBlendFactor source, GXBlendFactor destination,
                    GXLogicOp op) {
    u32 kept = gx_state.bp[BP_BLEND] & (BLEND_DITHER | BLEND_COLOR_UPDATE | BLEND_ALPHA_UPDATE);
    gx_write_bp(BP_BLEND,
                kept | field(BLEND_ENABLE, mode == GX_BM_BLEND || mode == GX_BM_SUBTRACT) |
                    field(BLEND_LOGIC, mode == GX_BM_LOGIC) |
                    field(BLEND_SUBTRACT, mode == GX_BM_SUBTRACT) | field(BLEND_SOURCE, source) |
                    field(BLEND_DESTINATION, destination) | field(BLEND_OPERATION, op));
}

void GXSetColorUpdate(GXBool enable) {
    gx_set_bp(BP_BLEND, BLEND_COLOR_UPDATE, enable);
}

void GXSetAlphaUpdate(GXBool enable) {
    gx_set_bp(BP_BLEND, BLEND_ALPHA_UPDATE, enable);
}

void GXSetDither(GXBool enable) {
    gx_set_bp(BP_BLEND, BLEND_DITHER, enable);
}

void GXSetDstAlpha(GXBool enable, u8 alpha) {
    gx_write_bp(BP_DESTINATION_ALPHA, enable << 8 | alpha);
}

void GXSetCopyClear(GXColor color, u32 depth) {
    gx_write_bp(BP_CLEAR, color.a << 8 | color.r);
    gx_write_bp(BP_CLEAR + 1, color.g << 8 | color.b);
    gx_write_bp(BP_CLEAR + 2, depth & GX_MAX_Z24);
}

void GXSetCopyFilter(GXBool multisample, const u8 pattern[12][2], GXBool filter,
                     const u8 weights[7]) {
    u32 words[4] = {0};
    for (int i = 0; i < 24; i++)
        words[i / 6] |=
            field(FIELD(i % 6 * 4, 4), multisample ? pattern[i / 2][i % 2] : PIXEL_CENTRE);
    for (int i = 0; i < 4; i++)
        gx_write_bp(BP_SAMPLES + i, words[i]);

    /* The middle three weights are those of the line itself, and all seven add up to 64. */
    static const u8 unfiltered[7] = {0, 0, 21, 22, 21, 0, 0};
    words[0] = words[1] = 0;
    for (int i = 0; i < 7; i++)
        words[i / 4] |= field(FIELD(i % 4 * 6, 6), (filter ? weights : unfiltered)[i]);
    gx_write_bp(BP_FILTER, words[0]);
    gx_write_bp(BP_FILTER + 1, words[1]);
}

void GXSetDispCopySrc(u16 left, u16 top, u16 width, u16 height) {
    gx_write_bp(BP_COPY_CORNER, field(COPY_X, left) | field(COPY_Y, top));
    gx_write_bp(BP_COPY_SIZE, field(COPY_X, width - 1) | field(COPY_Y, height - 1));
}

/* The number of lines follows from the source and the scale. */
void GXSetDispCopyDst(u16 width, u16 height) {
    (void)height;
    gx_write_bp(BP_COPY_STRIDE, width * VI_DISPLAY_PIX_SZ / 32);
}

u32 GXSetDispCopyYScale(f32 scale) {
    u32 step = (u32)(UNIT_STEP / scale);
    gx_write_bp(BP_COPY_STEP, step);
    return 1 + field_get(gx_state.bp[BP_COPY_SIZE], COPY_Y) * UNIT_STEP / step;
}

void GXCopyDisp(void *buffer, GXBool clear) {
    /* A clear goes through the depth test and the blender, so both must let it pass. */
    u32 depth = gx_state.bp[BP_DEPTH], blend = gx_state.bp[BP_BLEND];
    gx_write_bp(BP_DEPTH, depth | DEPTH_ENABLE | field(DEPTH_COMPARE, GX_ALWAYS));
    gx_write_bp(BP_BLEND, blend & ~(BLEND_ENABLE | BLEND_LOGIC));
    gx_write_bp(BP_COPY_ADDRESS, OSCachedToPhysical(buffer) / 32);
    gx_write_bp(BP_COPY, COPY_TO_DISPLAY | COPY_CLAMP | field(COPY_CLEAR, clear) |
                             field(COPY_SCALE, gx_state.bp[BP_COPY_STEP] != UNIT_STEP));
    gx_write_bp(BP_DEPTH, depth);
    gx_write_bp(BP_BLEND, blend);
}
