#include "console/gamecube/gx/rigging.h"

#include "console/gamecube/gx/recorder.h"

#include <math.h>

enum {
    MATRIX_ROWS = 64,
    LIGHT_WORDS = 16,
    LIGHT_POSITION = 10,
};

static FrameWrap wrap_of(unsigned mode) {
    return mode == WRAP_REPEAT   ? FRAME_WRAP_REPEAT
           : mode == WRAP_MIRROR ? FRAME_WRAP_MIRROR
                                 : FRAME_WRAP_CLAMP;
}

static uint8_t sampler_of(uint32_t filter) {
    return wrap_of(field_get(filter, FILTER_WRAP_S)) |
           wrap_of(field_get(filter, FILTER_WRAP_T)) << FRAME_SAMPLER_T |
           (field_get(filter, FILTER_MAGNIFY) ? FRAME_SAMPLER_MAGNIFY : 0) |
           (field_get(filter, FILTER_MINIFY) ? FRAME_SAMPLER_MINIFY : 0) |
           (field_get(filter, FILTER_LEVELS) == LEVELS_LINEAR ? FRAME_SAMPLER_LEVELS : 0);
}

static uint8_t lights_in_use(const uint32_t *xf) {
    uint8_t lights = 0;
    for (const uint32_t *control = xf + XF_CHANNEL; control < xf + XF_CHANNEL + 4; control++)
        if (field_get(*control, CHANNEL_LIT))
            lights |= field_get(*control, CHANNEL_LIGHTS_LOW) |
                      field_get(*control, CHANNEL_LIGHTS_HIGH) << 4;
    return lights;
}

/* 0 is the position's; each coordinate's follows. */
static unsigned matrix_index(const uint32_t *xf, unsigned which) {
    return field_get(xf[XF_MATRIX_INDEX + which / 5], gx_nth(MATRIX_INDEX, which % 5));
}

static float element(const uint32_t *rows, unsigned row, unsigned column) {
    return gx_float(rows[row % MATRIX_ROWS * 4 + column]);
}

/* Whether a coordinate is the position divided by its distance in front of the camera. A shadow
 * map's is divided by the distance from the light. */
static bool follows_screen(const uint32_t *xf, unsigned coord) {
    uint32_t control = xf[XF_TEXGEN + coord];
    if (field_get(control, TEXGEN_TYPE) != TEXGEN_MATRIX || !field_get(control, TEXGEN_PROJECTED) ||
        field_get(control, TEXGEN_SOURCE) != SOURCE_POSITION)
        return false;
    float post[4] = {0, 0, 1, 0}, apart = 0, size = 0;
    for (unsigned i = 0; i < 4 && xf[XF_DUAL_TEXTURE] & 1; i++)
        post[i] =
            element(xf + XF_POST_MATRICES, field_get(xf[XF_POST + coord], POST_MATRIX) + 2, i);
    for (unsigned column = 0; column < 4; column++) {
        float divisor = column == 3 ? post[3] : 0;
        for (unsigned row = 0; row < 3; row++)
            divisor += post[row] * element(xf, matrix_index(xf, 1 + coord) + row, column);
        float distance = -element(xf, matrix_index(xf, 0) + 2, column);
        apart += fabsf(divisor - distance);
        size += fabsf(distance);
    }
    return apart < size / 256;
}

static uint8_t screen_textures(const Gx *gx, const FrameDraw *draw) {
    uint8_t maps = 0;
    for (unsigned stage = 0; stage <= gx_bp(gx, BP_MODE, MODE_LAST_STAGE); stage++) {
        uint32_t order = gx_bp(gx, BP_ORDER + stage / 2, gx_nth(ORDER, stage % 2));
        const FrameImage *texture = draw->material.textures[field_get(order, ORDER_MAP)];
        if (field_get(order, ORDER_TEXTURED) && texture && texture->kind != FRAME_IMAGE_PIXELS &&
            follows_screen(gx->registers.xf, field_get(order, ORDER_COORD)))
            maps |= 1U << field_get(order, ORDER_MAP);
    }
    return maps;
}

void gx_describe_draw(const Gx *gx, FrameDraw *draw) {
    const uint32_t *xf = gx->registers.xf;
    bool has_copies = false;
    for (unsigned map = 0; map < FRAME_TEXTURES; map++) {
        const FrameImage *texture = draw->material.textures[map];
        draw->material.samplers[map] =
            texture ? sampler_of(gx->registers.bp[gx_map_register(map, MAP_FILTER)]) : 0;
        has_copies |= texture && texture->kind != FRAME_IMAGE_PIXELS;
    }
    draw->rigging = (FrameRigging){
        .matrix_block = BLOCK_MATRICES,
        .light_block = BLOCK_LIGHTS,
        .lights = lights_in_use(xf),
        .screen_textures = has_copies ? screen_textures(gx, draw) : 0,
        .light_offset = (XF_LIGHTS - XF_POST_MATRICES + LIGHT_POSITION) * sizeof *xf,
        .light_stride = LIGHT_WORDS * sizeof *xf,
    };
}

void gx_mark(Gx *gx, uint32_t word) {
    frame_record_mark(&gx->recorder->frames, word);
    gx->changed |= GX_CHANGED_STATE;
}
