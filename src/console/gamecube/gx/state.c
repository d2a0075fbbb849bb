/* What a save state holds of GX: its registers and, when it records, texture memory and the
 * pictures that only the renderer has. */
#include "console/gamecube/gx/recorder.h"

#include <string.h>

enum {
    BP_BITS = 0xFFFFFF,
    LONGEST_COMMAND = GX_DRAW_HEADER + UINT16_MAX * UINT8_MAX,
    LARGEST_COPY = 1024,
    LONGEST_ROW = 1 << 15,
};

static STATE_TABLE(registers_table, GxRegisters, NULL, STATE_FIELD(GxRegisters, fifo_control),
                   STATE_FIELD(GxRegisters, fifo, .mask = -GX_LINE), STATE_FIELD(GxRegisters, pe),
                   STATE_FIELD(GxRegisters, cp), STATE_FIELD(GxRegisters, xf),
                   STATE_FIELD(GxRegisters, bp, .mask = BP_BITS),
                   STATE_GRID(GxRegisters, tev_colors, .mask = BP_BITS),
                   STATE_FIELD(GxRegisters, raised), STATE_FIELD(GxRegisters, token_pending),
                   STATE_FIELD(GxRegisters, finish_pending),
                   STATE_FIELD(GxRegisters, color_format, .since = 2),
                   STATE_FIELD(GxRegisters, shown, .below = GX_EFB_WIDTH + 1, .since = 2));

STATE_TABLE(gx_scan_out_table, GxScanOut, NULL, STATE_FIELD(GxScanOut, address),
            STATE_FIELD(GxScanOut, fields, .below = 3),
            STATE_FIELD(GxScanOut, stride, .below = LONGEST_ROW), STATE_FIELD(GxScanOut, width),
            STATE_FIELD(GxScanOut, height));

typedef struct SavedCopy {
    GxCopyArea area;
    uint32_t width, height;
    bool to_display, settled;
    uint32_t format; /* Plus one. */
} SavedCopy;

static bool copy_is_valid(const void *object) {
    const SavedCopy *copy = object;
    GxTextureTile tile = copy->to_display ? (GxTextureTile){1, 1, GX_XFB_PIXEL_SIZE, 0}
                                          : gx_texture_tile(copy->format - 1);
    return copy->area.row_size && copy->area.rows && copy->width && copy->height &&
           (!tile.size ||
            (copy->area.row_size == ((copy->width - 1) / tile.width + 1) * tile.size &&
             copy->area.rows == (copy->height - 1) / tile.height + 1));
}

static STATE_TABLE(area_table, GxCopyArea, NULL, STATE_FIELD(GxCopyArea, address),
                   STATE_FIELD(GxCopyArea, stride, .below = LONGEST_ROW),
                   STATE_FIELD(GxCopyArea, row_size, .below = LONGEST_ROW),
                   STATE_FIELD(GxCopyArea, rows, .below = LARGEST_COPY + 1));

static STATE_TABLE(copy_table, SavedCopy, copy_is_valid, STATE_STRUCT(SavedCopy, area, area_table),
                   STATE_FIELD(SavedCopy, width, .below = LARGEST_COPY + 1),
                   STATE_FIELD(SavedCopy, height, .below = LARGEST_COPY + 1),
                   STATE_FIELD(SavedCopy, to_display), STATE_FIELD(SavedCopy, settled, .since = 2),
                   STATE_FIELD(SavedCopy, format, .below = GX_TEXTURE_RGBA8 + 2, .since = 2));

static void copy_state(Gx *gx, State *state, size_t index) {
    GxCopy copy = {0};
    SavedCopy saved = {0};
    if (state_pass(state) == STATE_SAVING) {
        copy = *gx->copies.items[index];
        saved = (SavedCopy){copy.area,       copy.width, copy.height,
                            copy.to_display, copy.bytes, copy.format + 1};
    }
    saved = *(const SavedCopy *)state_struct(state, "copy", &copy_table, &saved);
    state_require(state, "copy.area",
                  machine_ram(gx->machine, saved.area.address, gx_area_size(saved.area)));
    frame_target_state(state, "pixels", gx->recorder->history, FRAME_IMAGE_COLOR, saved.width,
                       saved.height, &copy.image);
    if (state_pass(state) == STATE_LOADING)
        gx_copies_restore(gx,
                          &(GxCopy){saved.area, saved.width, saved.height, saved.to_display,
                                    saved.format - 1, .image = copy.image},
                          saved.settled);
}

static void recorder_state(Gx *gx, State *state) {
    GxRecorder *recorder = gx->recorder;
    state_memory(state, "gx.tmem", gx_tmem(gx), GX_TMEM_ROOM);
    frame_target_state(state, "gx.color", recorder->history, FRAME_IMAGE_COLOR, GX_EFB_WIDTH,
                       GX_EFB_HEIGHT, &recorder->color);
    frame_target_state(state, "gx.depth", recorder->history, FRAME_IMAGE_DEPTH, GX_EFB_WIDTH,
                       GX_EFB_HEIGHT, &recorder->depth);
    size_t count = state_number(state, "gx.copies", gx->copies.count, GX_COPIES_KEPT);
    for (size_t i = 0; i < count && !state_refused(state); i++) {
        state_enter(state, "gx.copies", i);
        copy_state(gx, state, i);
        state_leave(state);
    }
}

/* All that was worked out from the registers or from memory goes. */
static void restart(Gx *gx, Bytes partial, size_t skip) {
    gx->partial.count = 0;
    array_reserve(&gx->partial, partial.size);
    if (partial.size)
        memcpy(gx->partial.items, partial.data, partial.size);
    gx->partial.count = partial.size;
    gx->skip = skip;
    gx->formats_known = 0;
    gx->changed = GX_CHANGED_ALL;
    if (gx->recorder) {
        gx_recorder_destroy(gx->recorder);
        gx->recorder = gx_recorder_create(gx);
    }
}

void gx_prepare_state(Gx *gx, State *state) {
    if (state_pass(state) == STATE_LOADING)
        gx_copies_clear(gx);
    if (state_pass(state) != STATE_SAVING)
        return;
    array_each(copy, &gx->copies) {
        gx_ram(gx, (*copy)->runs.items[0].start, 1);
        gx->settled = 0;
    }
    if (gx->recorder)
        gx_bounds_update(gx);
}

void gx_state(Gx *gx, State *state) {
    const GxRegisters *saved = state_struct(state, "gx", &registers_table, &gx->registers);
    for (unsigned i = 0; i < FIFO_POINTERS; i++)
        state_require(state, "gx.fifo", saved->fifo[i] <= gx->address_mask);
    Bytes partial = state_bytes(state, "gx.partial", (Bytes){gx->partial.items, gx->partial.count},
                                LONGEST_COMMAND);
    size_t skip = state_number(state, "gx.skip", gx->skip, LONGEST_COMMAND);
    if (state_pass(state) == STATE_LOADING)
        restart(gx, partial, skip);
    if (state_number(state, "gx.recorded", gx->recorder != NULL, 1) && gx->recorder)
        recorder_state(gx, state);
}
