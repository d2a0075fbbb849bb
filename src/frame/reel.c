/* A shot ends with the last pass into a target that a scan-out shows, so no device has to say where
 * its game's pictures end, and each is shown at the retrace at which the console shows it. */
#include "frame/shot.h"

/* Passes that no scan-out has claimed after this many frames are replayed as they are. */
enum { MOST_WAITING = 16 };

static bool is_scan_out(const Frame *frame, const FramePass *pass) {
    return pass->draw_count && frame->draws.items[pass->first_draw].role == FRAME_ROLE_SCAN_OUT;
}

static FramePiece piece_of(const Frame *frame, uint32_t first, uint32_t end) {
    return (FramePiece){frame_retain(frame), first, .pass_count = end - first};
}

static void wait_with(FrameReel *reel, const Frame *frame, uint32_t first, uint32_t end) {
    if (first < end)
        array_push(&reel->waiting, piece_of(frame, first, end));
}

/* With no `target`, whether it shows any at all. */
static bool shows(const FramePiece *scan_out, const FrameImage *target) {
    const Frame *frame = scan_out->frame;
    const FramePass *first = &frame->passes.items[scan_out->first_pass];
    const FramePass *last = first + scan_out->pass_count - 1;
    for (uint32_t i = first->first_draw; i < last->first_draw + last->draw_count; i++)
        for (unsigned slot = 0; slot < FRAME_TEXTURES; slot++) {
            const FrameImage *texture = frame->draws.items[i].material.textures[slot];
            if (texture && (target ? texture == target : texture->kind != FRAME_IMAGE_PIXELS))
                return true;
        }
    return false;
}

/* How many of the waiting pieces the scan-out needs, and how many passes of the last of them. */
static size_t count_shown(const FrameReel *reel, const FramePiece *scan_out, uint32_t *passes) {
    for (size_t count = reel->waiting.count; count; count--) {
        const FramePiece *piece = &reel->waiting.items[count - 1];
        for (*passes = piece->pass_count; *passes; --*passes)
            if (shows(scan_out, piece->frame->passes.items[piece->first_pass + *passes - 1].color))
                return count;
    }
    return 0;
}

static void take_waiting(FrameReel *reel, FrameShot *shot, size_t count, uint32_t passes) {
    FramePiece *waiting = reel->waiting.items, *last = &waiting[count - 1];
    for (size_t i = 0; i + 1 < count; i++)
        array_push(&shot->pieces, waiting[i]);
    array_push(&shot->pieces, piece_of(last->frame, last->first_pass, last->first_pass + passes));
    last->first_pass += passes;
    last->pass_count -= passes;
    if (last->pass_count)
        count--;
    else
        frame_destroy(last->frame);
    reel->waiting.count -= count;
    memmove(waiting, waiting + count, reel->waiting.count * sizeof *waiting);
}

static void list_draws(FrameShot *shot, unsigned index) {
    const FramePiece *piece = &shot->pieces.items[index];
    const Frame *frame = piece->frame;
    size_t next = 0;
    for (uint32_t i = 0; i < piece->pass_count; i++) {
        const FramePass *pass = &frame->passes.items[piece->first_pass + i];
        for (uint32_t at = pass->first_draw; at < pass->first_draw + pass->draw_count; at++) {
            FrameShotDraw draw = {&frame->draws.items[at], pass, index, .kind = FRAME_KIND_EFFECT,
                                  .first_matrix = shot->matrices.count};
            for (; next < frame->matrices.count && frame->matrices.items[next].draw <= at; next++) {
                const FrameMatrix *matrix = &frame->matrices.items[next];
                if (matrix->draw != at)
                    continue;
                mat4s now = frame_matrix_load(frame->parameters.items + matrix->offset, 3);
                array_push(&shot->matrices, (FrameShotMatrix){now, now, matrix->key,
                                                              shot->draws.count, matrix->offset});
                draw.matrix_count++;
            }
            array_push(&shot->draws, draw);
        }
    }
}

static void destroy_shot(FrameShot *shot) {
    if (!shot)
        return;
    array_each(piece, &shot->pieces) {
        frame_destroy(piece->frame);
    }
    free(shot->pieces.items);
    free(shot->draws.items);
    free(shot->matrices.items);
    free(shot->lights.items);
    free(shot->cameras.items);
    free(shot);
}

/* Of `count` waiting pieces, the last with so many passes. With no `picture` nothing shows it, so
 * it is not studied. */
static void begin_shot(FrameReel *reel, size_t count, uint32_t passes, const FrameImage *picture) {
    FrameShot *shot = alloc_zeroed(1, sizeof *shot);
    shot->serial = reel->shot ? reel->shot->serial + 1 : 1;
    shot->retraces = reel->age;
    shot->cut = true;
    shot->motion = glms_mat4_identity();
    if (count)
        take_waiting(reel, shot, count, passes);
    for (unsigned i = 0; i < shot->pieces.count; i++)
        list_draws(shot, i);
    if (picture) {
        frame_shot_classify(shot, picture, reel->rules);
        frame_shot_match(shot, reel->shot, reel->deforms);
        frame_shot_find_lights(shot, reel->shot);
    }
    destroy_shot(reel->before);
    reel->before = reel->shot;
    reel->shot = shot;
    reel->age = 0;
}

/* It is the shot's last piece. */
static void set_scan_out(FrameShot *shot, FramePiece scan_out) {
    if (shot->has_scan_out) {
        frame_destroy(shot->pieces.items[--shot->pieces.count].frame);
        while (shot->draws.count &&
               shot->draws.items[shot->draws.count - 1].piece == shot->pieces.count)
            shot->matrices.count -= shot->draws.items[--shot->draws.count].matrix_count;
    }
    shot->has_scan_out = true;
    array_push(&shot->pieces, scan_out);
    list_draws(shot, shot->pieces.count - 1);
}

static FrameNews add_scan_out(FrameReel *reel, FramePiece scan_out) {
    uint32_t passes = 0;
    size_t count = count_shown(reel, &scan_out, &passes);
    bool repeats = !count && reel->shot && shows(&scan_out, NULL);
    if (!repeats)
        begin_shot(reel, count, passes, scan_out.frame->picture);
    set_scan_out(reel->shot, scan_out);
    return repeats ? FRAME_NEWS_SCAN_OUT : FRAME_NEWS_SHOT;
}

FrameNews frame_reel_add(FrameReel *reel, const Frame *frame) {
    uint32_t first = 0, end = frame->passes.count;
    while (first < end && !is_scan_out(frame, &frame->passes.items[first]))
        first++;
    while (end > first && !is_scan_out(frame, &frame->passes.items[end - 1]))
        end--;
    FrameNews news = FRAME_NEWS_NONE;
    reel->age++;
    wait_with(reel, frame, 0, first);
    if (first < end)
        news = add_scan_out(reel, piece_of(frame, first, end));
    wait_with(reel, frame, end, frame->passes.count);
    if (reel->waiting.count > MOST_WAITING && news != FRAME_NEWS_SHOT)
        news = frame_reel_flush(reel);
    return news;
}

FrameNews frame_reel_flush(FrameReel *reel) {
    size_t count = reel->waiting.count;
    begin_shot(reel, count, count ? reel->waiting.items[count - 1].pass_count : 0, NULL);
    return FRAME_NEWS_SHOT;
}

void frame_reel_clear(FrameReel *reel) {
    array_each(piece, &reel->waiting) {
        frame_destroy(piece->frame);
    }
    free(reel->waiting.items);
    destroy_shot(reel->shot);
    destroy_shot(reel->before);
    *reel = (FrameReel){.rules = reel->rules};
}
