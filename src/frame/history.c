#include "frame/history.h"

#include "base/log.h"
#include "base/map.h"
#include "frame/region.h"

#include <fenv.h>
#include <math.h>
#include <string.h>

enum { DRAW_COVERS = 1, DRAW_FORGOTTEN = 2 };

typedef struct Entry {
    Frame *frame;
    ARRAY(uint8_t) marks; /* For each draw. */
    size_t replayed;      /* How many of the frame's indices have been. */
    size_t size;
} Entry;

struct FrameHistory {
    const FrameRecorder *recorder;
    const FrameReader *reader; /* NULL once it has failed. */
    FrameTargetTest *in_use;
    void *context;
    ARRAY(Entry) finished; /* Oldest first. */
    Entry open;
    uint64_t indices; /* In all the frames before the open one. */
};

static struct {
    atomic_uint_fast64_t reads, blank_reads, draws_replayed;
} counts;

FrameHistoryCounts frame_history_counts(void) {
    return (FrameHistoryCounts){counts.reads, counts.blank_reads, counts.draws_replayed};
}

FrameHistory *frame_history_create(const FrameRecorder *recorder, FrameTargetTest *in_use,
                                   void *context) {
    FrameHistory *history = alloc_zeroed(1, sizeof *history);
    *history = (FrameHistory){recorder, .in_use = in_use, .context = context};
    return history;
}

void frame_history_set_reader(FrameHistory *history, const FrameReader *reader) {
    history->reader = reader;
}

static void drop(FrameHistory *history, size_t index) {
    Entry *entry = &history->finished.items[index];
    frame_destroy(entry->frame);
    free(entry->marks.items);
    memmove(entry, entry + 1, (--history->finished.count - index) * sizeof *entry);
}

void frame_history_destroy(FrameHistory *history) {
    while (history->finished.count)
        drop(history, 0);
    free(history->finished.items);
    free(history->open.marks.items);
    free(history);
}

static Entry *open_entry(FrameHistory *history) {
    Entry *entry = &history->open;
    entry->frame = history->recorder->frame;
    while (entry->marks.count < entry->frame->draws.count)
        array_push(&entry->marks, 0);
    return entry;
}

void frame_history_covered(FrameHistory *history) {
    Entry *entry = open_entry(history);
    entry->marks.items[entry->marks.count - 1] |= DRAW_COVERS;
}

uint64_t frame_history_position(const FrameHistory *history) {
    return history->indices + history->recorder->frame->indices.count;
}

static bool is_waiting(const Entry *entry, size_t index) {
    const FrameDraw *draw = &entry->frame->draws.items[index];
    return !(entry->marks.items[index] & DRAW_FORGOTTEN) && draw->role != FRAME_ROLE_SCAN_OUT &&
           draw->first_index + draw->index_count > entry->replayed;
}

/* Forgetting. From the newest draw back, each target has the pixels that something later needs. */

typedef struct Needed {
    FrameRegion values, alphas; /* The values are colours or depths. */
} Needed;

typedef struct Search {
    const FrameHistory *history;
    Map needed; /* By FrameImage.id */
} Search;

static void need_all(Needed *needed, const FrameImage *target) {
    needed->values = needed->alphas =
        (FrameRegion){{{0, 0, (int32_t)target->width, (int32_t)target->height}}, 1};
}

static Needed *needed_of(Search *search, const FrameImage *target) {
    Needed *needed = map_get(&search->needed, target->id);
    if (!needed) {
        needed = alloc_zeroed(1, sizeof *needed);
        map_put(&search->needed, target->id, needed);
        if (search->history->in_use(search->history->context, target))
            need_all(needed, target);
    }
    return needed;
}

static FrameRect reach_of(const FrameView *view) {
    int32_t x = (int32_t)floorf(view->x), y = (int32_t)floorf(view->y);
    FrameRect viewport = {x, y, (int32_t)ceilf(view->x + view->width) - x,
                          (int32_t)ceilf(view->y + view->height) - y};
    return frame_rect_common(viewport, view->scissor);
}

static bool reads_alpha(const FrameState *state) {
    return MAX(state->source_factor, state->target_factor) >= FRAME_FACTOR_TARGET_ALPHA;
}

/* Whether the draw is needed; if so, what it reads is too, and what it covers no longer is. */
static bool visit_draw(Search *search, const FrameDraw *draw, bool covers, Needed *color,
                       Needed *depth) {
    const FrameState *state = &draw->material.state;
    FrameRect reach = reach_of(&draw->view);
    FrameRegion *const written[] = {state->keep_color ? NULL : &color->values,
                                    state->keep_alpha ? NULL : &color->alphas,
                                    state->depth_write && depth ? &depth->values : NULL};
    bool tests = depth && state->depth_compare != FRAME_COMPARE_ALWAYS, needed = false;
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        needed |= written[i] && frame_region_meets(written[i], reach);
        if (written[i] && covers && !tests && state->blend == FRAME_BLEND_NONE)
            frame_region_remove(written[i], reach);
    }
    if (!needed)
        return false;
    if (tests)
        frame_region_add(&depth->values, reach);
    if (reads_alpha(state))
        frame_region_add(&color->alphas, reach);
    for (unsigned slot = 0; slot < FRAME_TEXTURES; slot++) {
        const FrameImage *texture = draw->material.textures[slot];
        if (texture && texture->kind != FRAME_IMAGE_PIXELS)
            need_all(needed_of(search, texture), texture);
    }
    return true;
}

/* Returns whether any draw is left. The latest may yet grow, so it is never forgotten. */
static bool visit_entry(Search *search, Entry *entry) {
    const Frame *frame = entry->frame;
    bool any = false;
    for (size_t p = frame->passes.count; p--;) {
        const FramePass *pass = &frame->passes.items[p];
        Needed *color = needed_of(search, pass->color);
        Needed *depth = pass->depth ? needed_of(search, pass->depth) : NULL;
        for (size_t i = pass->first_draw + pass->draw_count; i-- > pass->first_draw;) {
            uint8_t *mark = &entry->marks.items[i];
            if (!is_waiting(entry, i))
                continue;
            if (visit_draw(search, &frame->draws.items[i], *mark & DRAW_COVERS, color, depth))
                any = true;
            else if (entry != &search->history->open || i + 1 < frame->draws.count)
                *mark |= DRAW_FORGOTTEN;
        }
    }
    return any;
}

static void forget_unneeded(FrameHistory *history, Entry *open) {
    Search search = {.history = history};
    if (open)
        visit_entry(&search, open);
    for (size_t i = history->finished.count; i--;)
        if (!visit_entry(&search, &history->finished.items[i]))
            drop(history, i);
    map_clear(&search.needed, free);
}

/* Replaying */

/* Reads `target` if there is one, or else replays `frame`. The guest's rounding mode, which is the
 * host's while it runs, must not reach the driver. */
static bool ask_reader(FrameHistory *history, const Frame *frame, FrameImage *target,
                       uint8_t *pixels) {
    const FrameReader *reader = history->reader;
    if (!reader)
        return false;
    fenv_t guests;
    fegetenv(&guests);
    fesetenv(FE_DFL_ENV);
    Error error;
    if (!(target ? reader->read(reader->context, target, pixels, &error)
                 : reader->replay(reader->context, frame, &error))) {
        log_notice("the game will read its pictures back as zeros: %s", error.message);
        history->reader = NULL;
    }
    fesetenv(&guests);
    return history->reader;
}

Frame frame_without_draws(const Frame *frame) {
    return (Frame){
        .vertices = frame->vertices, .indices = frame->indices, .parameters = frame->parameters};
}

FrameDraw frame_draw_from(const FrameDraw *draw, size_t index) {
    FrameDraw rest = *draw;
    size_t done = MIN(MAX(index, draw->first_index) - draw->first_index, draw->index_count);
    rest.first_index += done;
    rest.index_count -= done;
    return rest;
}

static void replay_entry(FrameHistory *history, Entry *entry) {
    const Frame *frame = entry->frame;
    Frame part = frame_without_draws(frame);
    array_each(pass, &frame->passes) {
        FramePass kept = *pass;
        kept.first_draw = part.draws.count;
        for (size_t i = pass->first_draw; i < pass->first_draw + pass->draw_count; i++)
            if (is_waiting(entry, i))
                array_push(&part.draws, frame_draw_from(&frame->draws.items[i], entry->replayed));
        kept.draw_count = part.draws.count - kept.first_draw;
        if (kept.draw_count)
            array_push(&part.passes, kept);
    }
    entry->replayed = frame->indices.count;
    if (part.draws.count && ask_reader(history, &part, NULL, NULL))
        counts.draws_replayed += part.draws.count;
    free(part.passes.items);
    free(part.draws.items);
}

static void replay_oldest(FrameHistory *history) {
    replay_entry(history, history->finished.items);
    drop(history, 0);
}

static void catch_up(FrameHistory *history) {
    forget_unneeded(history, open_entry(history));
    while (history->finished.count)
        replay_oldest(history);
    replay_entry(history, &history->open);
}

/* Textures count too, since the frame may be all that keeps them. */
static size_t size_of(const Frame *frame) {
    size_t size = frame->vertices.count + frame->indices.count * sizeof(uint32_t) +
                  frame->parameters.count + frame->draws.count * sizeof(FrameDraw);
    Map seen = {0};
    array_each(draw, &frame->draws) {
        for (unsigned slot = 0; slot < FRAME_TEXTURES; slot++) {
            FrameImage *texture = draw->material.textures[slot];
            if (texture && !map_get(&seen, texture->id)) {
                map_put(&seen, texture->id, texture);
                size += texture->size;
            }
        }
    }
    map_clear(&seen, NULL);
    return size;
}

/* The last few frames are always kept, whatever their size: every game needs those. */
static bool is_too_long(FrameHistory *history) {
    enum { ALWAYS_KEPT = 4 };
    size_t size = 0;
    for (size_t i = 0; i + ALWAYS_KEPT < history->finished.count; i++) {
        Entry *entry = &history->finished.items[i];
        if (!entry->size)
            entry->size = size_of(entry->frame);
        size += entry->size;
    }
    return history->finished.count > FRAME_HISTORY_FRAMES || size > FRAME_HISTORY_BYTES;
}

void frame_history_end_frame(FrameHistory *history) {
    Entry entry = *open_entry(history);
    history->indices += entry.frame->indices.count;
    history->open = (Entry){0};
    if (!history->reader || !entry.marks.count) {
        free(entry.marks.items);
        return;
    }
    frame_retain(entry.frame);
    array_push(&history->finished, entry);
    forget_unneeded(history, NULL);
    while (is_too_long(history))
        replay_oldest(history);
}

uint8_t *frame_history_read(FrameHistory *history, FrameImage *target) {
    if (history && history->reader) {
        uint8_t *pixels = alloc_zeroed((size_t)target->width * target->height, 4);
        catch_up(history);
        if (ask_reader(history, NULL, target, pixels)) {
            counts.reads++;
            return pixels;
        }
        free(pixels);
    }
    counts.blank_reads++;
    return NULL;
}

void frame_history_replay(FrameHistory *history, const Frame *frame) {
    catch_up(history);
    ask_reader(history, frame, NULL, NULL);
}
