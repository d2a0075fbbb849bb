/* The bounding box. It is worked out only when the guest reads it, by replaying the draws since it
 * was set into a mask. Pixels count once they pass the alpha test, whatever their depth. */
#include "console/gamecube/gx/recorder.h"
#include "frame/images.h"

#include <string.h>

enum { LEFT, RIGHT, TOP, BOTTOM, FRAMES_KEPT = 3, MASK_SIZE = 4 * GX_EFB_WIDTH * GX_EFB_HEIGHT };

/* A program that has never set the box does not use it. */
static bool is_in_use(const Gx *gx) {
    const uint16_t *box = &gx->registers.pe[PE_BOUNDS];
    return box[LEFT] | box[RIGHT] | box[TOP] | box[BOTTOM];
}

/* Pixels are drawn in squares of four. */
static void widen(Gx *gx, int32_t x, int32_t y) {
    uint16_t *box = &gx->registers.pe[PE_BOUNDS];
    box[LEFT] = MIN(box[LEFT], x & ~1);
    box[RIGHT] = MAX(box[RIGHT], x | 1);
    box[TOP] = MIN(box[TOP], y & ~1);
    box[BOTTOM] = MAX(box[BOTTOM], y | 1);
}

/* The game's own draws from an index on, as a frame that shares their vertices. */
static Frame drawn_from(const Frame *frame, size_t first_index) {
    Frame part = frame_without_draws(frame);
    array_each(draw, &frame->draws) {
        FrameDraw rest = frame_draw_from(draw, first_index);
        if (rest.index_count && gx_is_games(&rest) && rest.material.state.cull != FRAME_CULL_ALL)
            array_push(&part.draws, rest);
    }
    return part;
}

/* The mask starts as ones, and any pixel that is drawn becomes zero. */
static void draw_mask(Gx *gx, const Frame *frame, size_t first_index, FrameImage **mask) {
    Frame part = drawn_from(frame, first_index);
    if (part.draws.count && gx_may_record(gx, MASK_SIZE + frame->vertices.count)) {
        if (!*mask) {
            *mask = frame_target_with_pixels(FRAME_IMAGE_COLOR, GX_EFB_WIDTH, GX_EFB_HEIGHT);
            memset((*mask)->pixels, 0xFF, MASK_SIZE);
        }
        array_each(draw, &part.draws) {
            FrameState *state = &draw->material.state;
            *state = (FrameState){.cull = state->cull, .blend = FRAME_BLEND_ADD};
        }
        array_push(&part.passes, (FramePass){*mask, .draw_count = part.draws.count});
        frame_history_replay(gx->recorder->history, &part);
    }
    free(part.passes.items);
    free(part.draws.items);
}

static void widen_by_mask(Gx *gx, FrameImage *mask) {
    uint8_t *pixels = frame_history_read(gx->recorder->history, mask);
    for (int32_t y = 0; pixels && y < GX_EFB_HEIGHT; y++) {
        const uint8_t *row = pixels + 4 * GX_EFB_WIDTH * y;
        const uint8_t *first = memchr(row, 0, 4 * GX_EFB_WIDTH);
        if (first) {
            widen(gx, (first - row) / 4, y);
            widen(gx, ((const uint8_t *)memrchr(row, 0, 4 * GX_EFB_WIDTH) - row) / 4, y);
        }
    }
    free(pixels);
}

void gx_bounds_update(Gx *gx) {
    GxRecorder *recorder = gx->recorder;
    if (!is_in_use(gx))
        return;
    if (!recorder) {
        frame_history_read(NULL, NULL);
        return;
    }
    GxBounds *bounds = &recorder->bounds;
    FrameImage *mask = NULL;
    for (size_t i = 0; i <= bounds->frames.count; i++)
        draw_mask(gx, i < bounds->frames.count ? bounds->frames.items[i] : recorder->frames.frame,
                  i ? 0 : bounds->first_index, &mask);
    if (mask)
        widen_by_mask(gx, mask);
    frame_image_release(mask);
    gx_bounds_restart(recorder);
}

void gx_bounds_restart(GxRecorder *recorder) {
    GxBounds *bounds = &recorder->bounds;
    while (bounds->frames.count)
        frame_destroy(bounds->frames.items[--bounds->frames.count]);
    bounds->first_index = recorder->frames.frame->indices.count;
}

/* A draw that has waited too long to be asked about counts with its whole scissor box. */
static void give_up_oldest(Gx *gx) {
    GxBounds *bounds = &gx->recorder->bounds;
    Frame **frames = bounds->frames.items, part = drawn_from(*frames, bounds->first_index);
    array_each(draw, &part.draws) {
        FrameRect box = draw->view.scissor;
        widen(gx, box.x, box.y);
        widen(gx, box.x + box.width - 1, box.y + box.height - 1);
    }
    free(part.draws.items);
    frame_destroy(*frames);
    memmove((void *)frames, (const void *)(frames + 1), --bounds->frames.count * sizeof(Frame *));
    bounds->first_index = 0;
}

void gx_bounds_end_frame(Gx *gx) {
    GxBounds *bounds = &gx->recorder->bounds;
    if (!is_in_use(gx) || !gx->reader) {
        bounds->first_index = 0;
        return;
    }
    array_push(&bounds->frames, frame_retain(gx->recorder->frames.frame));
    if (bounds->frames.count > FRAMES_KEPT)
        give_up_oldest(gx);
}
