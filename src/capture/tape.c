#include "capture/tape.h"

#include "capture/splice.h"
#include "frame/images.h"

#include <math.h>

/* A stretch ends after so many pictures, or so many frames that drew. */
enum { STRETCH_PICTURES = 8, STRETCH_FRAMES = 60 };

/* Frames, and what each target that they name held before the first. */
typedef struct Stretch {
    ARRAY(Frame *) frames;
    Map starts;
    unsigned pictures;
} Stretch;

/* The newer stretch is the end of the older, and takes its place when it is long enough. */
struct Tape {
    Stretch older, newer;
    FrameImage *picture;
    unsigned retraces;
    bool has_turned;
};

typedef struct Reading {
    const FrameReader *reader;
    Map *into;
    Error *error;
} Reading;

/* Blending or scaling may have left a depth just outside its range. */
static void clamp_depths(FrameImage *image) {
    for (size_t at = 0; image->kind == FRAME_IMAGE_DEPTH && at < image->size; at += sizeof(float)) {
        float depth;
        memcpy(&depth, image->pixels + at, sizeof depth);
        depth = fminf(fmaxf(depth, 0), 1);
        memcpy(image->pixels + at, &depth, sizeof depth);
    }
}

static bool read_start(void *context, FrameImage *target) {
    const Reading *reading = context;
    if (map_get(reading->into, target->id))
        return true;
    FrameImage *start = frame_target_with_pixels(target->kind, target->width, target->height);
    map_put(reading->into, target->id, start);
    if (!reading->reader->read(reading->reader->context, target, start->pixels, reading->error))
        return false;
    clamp_depths(start);
    return true;
}

static void clear(Stretch *stretch) {
    array_each(frame, &stretch->frames) {
        frame_destroy(*frame);
    }
    free((void *)stretch->frames.items);
    splice_targets_clear(&stretch->starts);
    *stretch = (Stretch){0};
}

Tape *tape_create(void) {
    frame_want_notes(true);
    return alloc_zeroed(1, sizeof(Tape));
}

void tape_destroy(Tape *tape) {
    if (!tape)
        return;
    frame_want_notes(false);
    clear(&tape->older);
    clear(&tape->newer);
    frame_image_release(tape->picture);
    free(tape);
}

static bool extend(Stretch *stretch, const Frame *frame, const FrameReader *shown, Error *error) {
    if (!splice_each_target(frame, read_start, &(Reading){shown, &stretch->starts, error}))
        return false;
    if (!frame->draws.count)
        return true;
    array_push(&stretch->frames, frame_retain(frame));
    stretch->pictures += frame->draws.items[frame->draws.count - 1].role == FRAME_ROLE_SCAN_OUT;
    return true;
}

bool tape_add(Tape *tape, const Frame *frame, const FrameReader *shown, Error *error) {
    if (tape->newer.pictures == STRETCH_PICTURES || tape->newer.frames.count == STRETCH_FRAMES) {
        clear(&tape->older);
        tape->older = tape->newer;
        tape->newer = (Stretch){0};
        tape->has_turned = true;
    }
    tape->retraces++;
    frame_image_release(tape->picture);
    tape->picture = frame_image_retain(frame->picture);
    return extend(&tape->newer, frame, shown, error) &&
           (!tape->has_turned || extend(&tape->older, frame, shown, error));
}

bool tape_is_full(const Tape *tape) {
    return tape->has_turned || tape->retraces >= STRETCH_FRAMES;
}

/* Cutting */

typedef struct Range {
    size_t first, end;
} Range;

static bool is_scan_out(const SpliceDraws *draws, size_t index) {
    return draws->items[index].draw->role == FRAME_ROLE_SCAN_OUT;
}

/* The draws of the last scan-out that ends by `end`; empty if there is none. */
static Range scan_out_before(const SpliceDraws *draws, size_t end) {
    while (end && !is_scan_out(draws, end - 1))
        end--;
    size_t first = end;
    while (first && is_scan_out(draws, first - 1) &&
           draws->items[first - 1].frame == draws->items[end - 1].frame)
        first--;
    return (Range){first, end};
}

/* Where the drawing of what a scan-out shows ended; 0 if that was before the first draw. */
static size_t end_of_drawing(const SpliceDraws *draws, Range scan) {
    for (size_t end = scan.first; end; end--)
        for (size_t i = scan.first; i < scan.end; i++)
            if (splice_reads(draws->items[i].draw, draws->items[end - 1].pass->color))
                return end;
    return 0;
}

/* A picture's drawing begins where that of the one before ended. */
static Range drawing_of(const SpliceDraws *draws, Range scan) {
    Range range = {.end = end_of_drawing(draws, scan)};
    do {
        scan = scan_out_before(draws, scan.first);
        range.first = end_of_drawing(draws, scan);
    } while (range.first && range.first >= range.end);
    return range;
}

static Frame *splice_picture(const SpliceDraws *all, Range drawing, Range scan, Map *targets,
                             FrameImage *picture) {
    SpliceDraws kept = {0};
    for (size_t i = drawing.first; i < all->count; i++)
        if (is_scan_out(all, i) ? i >= scan.first : i < drawing.end)
            array_push(&kept, all->items[i]);
    Frame *frame = splice(kept.items, kept.count, targets, picture);
    free(kept.items);
    return frame;
}

/* The same frame, with targets that start as the reader has them now. */
static Frame *restart(const Frame *frame, const FrameReader *reader, Error *error) {
    Map starts = {0};
    SpliceDraws draws = {0};
    splice_list(&draws, frame);
    bool read = splice_each_target(frame, read_start, &(Reading){reader, &starts, error});
    Frame *restarted = read ? splice(draws.items, draws.count, &starts, frame->picture) : NULL;
    splice_targets_clear(&starts);
    free(draws.items);
    return restarted;
}

Frame *tape_cut(const Tape *tape, const FrameReader *exact, Error *error) {
    const Stretch *stretch = tape->has_turned ? &tape->older : &tape->newer;
    SpliceDraws all = {0};
    array_each(frame, &stretch->frames) {
        splice_list(&all, *frame);
    }
    Range scan = scan_out_before(&all, all.count);
    Range drawing = scan.end ? drawing_of(&all, scan) : (Range){0, all.count};
    Map starts = stretch->starts; /* It has every target, so nothing is added. */
    Frame *before = splice(all.items, drawing.first, &starts, NULL);
    Frame *picture = splice_picture(&all, drawing, scan, &starts, tape->picture);
    Frame *cut =
        exact->replay(exact->context, before, error) ? restart(picture, exact, error) : NULL;
    frame_destroy(before);
    frame_destroy(picture);
    free(all.items);
    return cut;
}
