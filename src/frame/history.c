#include "frame/history.h"

#include "base/log.h"
#include "base/map.h"

#include <fenv.h>
#include <string.h>

enum { DRAW_FORGOTTEN = 1, FRAMES_COUNTED = 4 };

typedef struct Entry {
    Frame *frame;
    ARRAY(uint8_t) marks; /* For each draw. */
    size_t replayed;      /* How many of the frame's indices have been. */
    size_t uncounted;     /* How many come before those whose pixels are counted, */
    bool counts;          /* if any are. */
    size_t size;
} Entry;

struct FrameHistory {
    const FrameRecorder *recorder;
    const FrameReader *reader;
    unsigned frames_to_rest; /* A reader that has failed gets another chance after these. */
    FrameTargetTest *in_use;
    void *context;
    ARRAY(Entry) finished; /* Oldest first. */
    Entry open;
    uint64_t indices; /* In all the frames before the open one. */
    uint64_t pixels;
    unsigned frames_to_count;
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
    Frame *frame = history->recorder->frame;
    frame->draws.items[frame->draws.count - 1].covers = true;
}

uint64_t frame_history_position(const FrameHistory *history) {
    return history->indices + history->recorder->frame->indices.count;
}

static bool is_waiting(const Entry *entry, size_t index) {
    const FrameDraw *draw = &entry->frame->draws.items[index];
    return !(entry->marks.items[index] & DRAW_FORGOTTEN) && draw->role != FRAME_ROLE_SCAN_OUT &&
           draw->first_index + draw->index_count > entry->replayed;
}

static bool is_counted(const Entry *entry, const FrameDraw *draw) {
    return entry->counts && draw->first_index + draw->index_count > entry->uncounted &&
           draw->role != FRAME_ROLE_CLEAR && draw->role != FRAME_ROLE_COPY;
}

/* Forgetting */

/* Returns whether any draw is left. The latest may yet grow, so it is never forgotten. */
static bool visit_entry(FrameNeeds *needs, Entry *entry, bool is_open) {
    const Frame *frame = entry->frame;
    bool any = false;
    for (size_t p = frame->passes.count; p--;) {
        const FramePass *pass = &frame->passes.items[p];
        for (size_t i = pass->first_draw + pass->draw_count; i-- > pass->first_draw;) {
            if (!is_waiting(entry, i))
                continue;
            const FrameDraw *draw = &frame->draws.items[i];
            if (frame_needs_visit(needs, pass, draw, is_counted(entry, draw)))
                any = true;
            else if (!is_open || i + 1 < frame->draws.count)
                entry->marks.items[i] |= DRAW_FORGOTTEN;
        }
    }
    return any;
}

static void forget_unneeded(FrameHistory *history, Entry *open) {
    FrameNeeds needs = {history->in_use, .context = history->context};
    if (open)
        visit_entry(&needs, open, true);
    for (size_t i = history->finished.count; i--;)
        if (!visit_entry(&needs, &history->finished.items[i], false))
            drop(history, i);
    frame_needs_release(&needs);
}

/* Replaying */

/* A frame to replay, and perhaps to count; or else a target to read. */
typedef struct Request {
    const Frame *frame;
    bool counts;
    FrameImage *target;
    uint8_t *pixels;
} Request;

static bool can_read(const FrameHistory *history) {
    return history && history->reader && !history->frames_to_rest;
}

/* The guest's rounding mode, which is the host's while it runs, must not reach the driver. */
static bool ask_reader(FrameHistory *history, Request request) {
    const FrameReader *reader = history->reader;
    if (!can_read(history))
        return false;
    fenv_t guests;
    fegetenv(&guests);
    fesetenv(FE_DFL_ENV);
    Error error;
    if (!(request.target   ? reader->read(reader->context, request.target, request.pixels, &error)
          : request.counts ? reader->count(reader->context, request.frame, &history->pixels, &error)
                           : reader->replay(reader->context, request.frame, &error))) {
        enum { FRAMES_OF_REST = 300 };
        log_once(LOG_NOTICE, "for now, the game reads its pictures back as zeros: %s",
                 error.message);
        history->frames_to_rest = FRAMES_OF_REST;
    }
    fesetenv(&guests);
    return can_read(history);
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

/* Draws that wait to go to the reader together, all counted or none. */
typedef struct Part {
    Frame frame;
    bool counts;
} Part;

static void send_part(FrameHistory *history, Part *part) {
    if (part->frame.draws.count &&
        ask_reader(history, (Request){&part->frame, .counts = part->counts}))
        counts.draws_replayed += part->frame.draws.count;
    part->frame.draws.count = part->frame.passes.count = 0;
}

static void add_to_part(FrameHistory *history, Part *part, const FramePass *pass, FrameDraw draw,
                        bool counted) {
    Frame *frame = &part->frame;
    if (!draw.index_count)
        return;
    if (counted != part->counts)
        send_part(history, part);
    part->counts = counted;
    const FramePass *last =
        frame->passes.count ? &frame->passes.items[frame->passes.count - 1] : NULL;
    if (!last || last->color != pass->color || last->depth != pass->depth)
        array_push(&frame->passes, (FramePass){pass->color, pass->depth, frame->draws.count, 0});
    frame->passes.items[frame->passes.count - 1].draw_count++;
    array_push(&frame->draws, draw);
}

static void replay_entry(FrameHistory *history, Entry *entry) {
    const Frame *frame = entry->frame;
    Part part = {.frame = frame_without_draws(frame)};
    array_each(pass, &frame->passes) {
        for (size_t i = pass->first_draw; i < pass->first_draw + pass->draw_count; i++) {
            if (!is_waiting(entry, i))
                continue;
            FrameDraw draw = frame_draw_from(&frame->draws.items[i], entry->replayed),
                      counted = {0};
            if (is_counted(entry, &draw))
                counted = frame_draw_from(&draw, entry->uncounted);
            draw.index_count -= counted.index_count;
            add_to_part(history, &part, pass, draw, false);
            add_to_part(history, &part, pass, counted, true);
        }
    }
    send_part(history, &part);
    entry->replayed = frame->indices.count;
    free(part.frame.passes.items);
    free(part.frame.draws.items);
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

static void stop_counting(FrameHistory *history) {
    array_each(entry, &history->finished) {
        entry->counts = false;
    }
}

void frame_history_end_frame(FrameHistory *history) {
    Entry entry = *open_entry(history);
    history->indices += entry.frame->indices.count;
    history->frames_to_count -= history->frames_to_count != 0;
    history->open = (Entry){.counts = history->frames_to_count};
    history->frames_to_rest -= history->frames_to_rest != 0;
    if (!can_read(history)) {
        free(entry.marks.items);
        return;
    }
    frame_retain(entry.frame);
    array_push(&history->finished, entry);
    if (entry.counts && !history->open.counts)
        stop_counting(history);
    forget_unneeded(history, NULL);
    while (is_too_long(history))
        replay_oldest(history);
}

uint8_t *frame_history_read(FrameHistory *history, FrameImage *target) {
    if (can_read(history)) {
        uint8_t *pixels = alloc_zeroed((size_t)target->width * target->height, 4);
        catch_up(history);
        if (ask_reader(history, (Request){.target = target, .pixels = pixels})) {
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
    ask_reader(history, (Request){.frame = frame});
}

void frame_history_start_count(FrameHistory *history) {
    stop_counting(history);
    history->open.counts = true;
    history->open.uncounted = history->recorder->frame->indices.count;
    history->frames_to_count = FRAMES_COUNTED;
    history->pixels = 0;
}

uint64_t frame_history_count(FrameHistory *history) {
    if (!can_read(history)) {
        counts.blank_reads++;
        return 0;
    }
    if (history->open.counts) {
        uint64_t before = counts.draws_replayed;
        catch_up(history);
        counts.reads += counts.draws_replayed != before;
    }
    return history->pixels;
}
