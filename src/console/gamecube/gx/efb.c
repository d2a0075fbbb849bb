/* The EFB's formats, and the CPU's window on it. */
#include "console/gamecube/gx/recorder.h"

#include <string.h>

enum {
    EFB_BASE = 0x08000000,
    EFB_SIZE = 0x00800000,
    EFB_X = FIELD(2, 10),
    EFB_Y = FIELD(12, 10),
    EFB_IS_DEPTH = FIELD(22, 1),
    EFB_PIXELS = GX_EFB_WIDTH * GX_EFB_HEIGHT,

    ALPHA_READ_FF = 1, /* Zero reads as zero, */
    ALPHA_READ_TRUE = 2,
};

/* The bits stay as they are, so the colours change. What no display copy has used is left out: as
 * no clear reaches it either, it would make every frame depend on the one before. */
void gx_efb_set_format(Gx *gx, unsigned format) {
    GxRegisters *r = &gx->registers;
    if (gx_bp(gx, BP_PIXEL, PIXEL_FORMAT) != PIXEL_DEPTH)
        r->color_format = gx_bp(gx, BP_PIXEL, PIXEL_FORMAT);
    if (gx->recorder && format != r->color_format && MAX(format, r->color_format) == PIXEL_RGBA6)
        gx_record_regroup(gx, format == PIXEL_RGBA6 ? REGROUP_TO_SIXES : REGROUP_TO_EIGHTS,
                          r->shown[0] ?: GX_EFB_WIDTH,
                          MIN(r->shown[1] ?: GX_EFB_HEIGHT, GX_EFB_HEIGHT));
}

static bool is_inside(uint32_t offset) {
    return field_get(offset, EFB_X) < GX_EFB_WIDTH && field_get(offset, EFB_Y) < GX_EFB_HEIGHT;
}

static size_t index_of(uint32_t offset) {
    return field_get(offset, EFB_Y) * GX_EFB_WIDTH + field_get(offset, EFB_X);
}

/* One read-back serves until something is drawn, or a pixel that the CPU wrote is wanted. Past the
 * work that a frame may take, the last one has to do. */
static const uint8_t *read_pixel(Gx *gx, bool is_depth, size_t index) {
    GxRecorder *recorder = gx->recorder;
    if (!recorder)
        return frame_history_read(NULL, NULL);
    GxSnapshot *snapshot = &recorder->snapshots[is_depth];
    uint64_t position = frame_history_position(recorder->history);
    if (!snapshot->pixels || ((snapshot->position != position || snapshot->poked[index]) &&
                              gx_may_record(gx, 4 * EFB_PIXELS))) {
        free(snapshot->pixels);
        free(snapshot->poked);
        uint8_t *pixels =
            frame_history_read(recorder->history, is_depth ? recorder->depth : recorder->color);
        *snapshot = (GxSnapshot){pixels, position, pixels ? alloc_zeroed(EFB_PIXELS, 1) : NULL};
    }
    return snapshot->pixels ? snapshot->pixels + 4 * index : NULL;
}

static uint32_t narrow(uint8_t value, unsigned bits) {
    value &= 0xFF00 >> bits;
    return value | value >> bits;
}

static uint32_t read_color(const Gx *gx, const uint8_t *rgba) {
    unsigned format = gx_bp(gx, BP_PIXEL, PIXEL_FORMAT), mode = gx->registers.pe[PE_ALPHA_READ] & 3;
    unsigned green = format == PIXEL_RGBA6 || format == PIXEL_RGB565 ? 6 : 8;
    unsigned others = format == PIXEL_RGB565 ? 5 : green;
    uint32_t alpha = format == PIXEL_RGBA6 ? narrow(rgba[3], 6) : 0xFF;
    if (mode < ALPHA_READ_TRUE)
        alpha = mode == ALPHA_READ_FF ? 0xFF : 0;
    return alpha << 24 | narrow(rgba[0], others) << 16 | narrow(rgba[1], green) << 8 |
           narrow(rgba[2], others);
}

/* Sixteen bits are a count of the depth's leading ones, and then the bits after the first zero. */
static uint32_t compress_depth(uint32_t depth, unsigned format) {
    static const struct {
        uint8_t most_ones, bits;
    } formats[] = {{0, 16}, {3, 14}, {7, 13}, {12, 12}};
    unsigned most = formats[format].most_ones, bits = formats[format].bits;
    unsigned ones = MIN((unsigned)__builtin_clz(~(depth << 8)), most);
    return ones << bits | (depth >> (24 - bits - MIN(ones + 1, most)) & ((1U << bits) - 1));
}

static uint32_t read_depth(const Gx *gx, const uint8_t *pixel) {
    float unit;
    memcpy(&unit, pixel, sizeof unit);
    uint32_t depth = MIN((uint32_t)(unit * GX_DEPTH_RANGE), GX_DEPTH_RANGE - 1U);
    return gx_bp(gx, BP_PIXEL, PIXEL_FORMAT) == PIXEL_RGB565
               ? compress_depth(depth, gx_bp(gx, BP_PIXEL, PIXEL_DEPTH_FORMAT))
               : depth;
}

uint32_t gx_efb_read(Gx *gx, uint32_t offset) {
    bool is_depth = field_get(offset, EFB_IS_DEPTH);
    const uint8_t *pixel = is_inside(offset) ? read_pixel(gx, is_depth, index_of(offset)) : NULL;
    return pixel ? (is_depth ? read_depth : read_color)(gx, pixel) : 0;
}

static uint32_t premultiplied(uint32_t argb) {
    uint32_t weight = (argb >> 24) + (argb >> 31);
    return (argb & 0xFF000000) | ((argb & 0xFF00FF) * weight >> 8 & 0xFF00FF) |
           ((argb & 0xFF00) * weight >> 8 & 0xFF00);
}

/* A colour is ARGB. Each kind of write goes through its own half of the pixel engine. */
void gx_efb_write(Gx *gx, uint32_t offset, uint32_t value) {
    GxRecorder *recorder = gx->recorder;
    if (!recorder || !is_inside(offset))
        return;
    const uint16_t *pe = gx->registers.pe;
    bool is_depth = field_get(offset, EFB_IS_DEPTH);
    if (!is_depth && gx_premultiplies(pe[PE_BLEND]))
        value = premultiplied(value);
    uint64_t before = frame_history_position(recorder->history);
    gx_record_pixel(
        gx, field_get(offset, EFB_X), field_get(offset, EFB_Y), is_depth ? 0 : value,
        is_depth ? value : 0,
        gx_pixel_state(gx, is_depth ? pe[PE_DEPTH] : 0, is_depth ? 0 : pe[PE_BLEND], 0));
    for (unsigned i = 0; i < COUNT_OF(recorder->snapshots); i++) {
        GxSnapshot *snapshot = &recorder->snapshots[i];
        if (snapshot->pixels && snapshot->position == before) {
            snapshot->position = frame_history_position(recorder->history);
            snapshot->poked[index_of(offset)] |= i == is_depth;
        }
    }
}

static uint32_t peek(void *context, uint32_t offset, unsigned size) {
    return gx_efb_read(context, offset) >> (8 * (4 - size - offset % 4) & 31);
}

static void poke(void *context, uint32_t offset, unsigned size, uint32_t value) {
    (void)size;
    gx_efb_write(context, offset, value);
}

void gx_efb_map(Gx *gx) {
    machine_map_device(gx->machine, (MachineDevice){EFB_BASE, EFB_SIZE, peek, poke, gx});
}
