/* What a target holds at the console's own size, for a guest that reads its picture back.
 *
 * The presenter's pictures are enhanced and late, so they are never used. The history keeps the
 * recorded draws that still decide some pixel, forgets the rest, and replays them on a renderer of
 * its own only when it is asked for pixels. */
#pragma once

#include "base/error.h"
#include "frame/needs.h"
#include "frame/recorder.h"

/* A renderer with no enhancements, which the history alone uses. */
typedef struct FrameReader {
    bool (*replay)(void *context, const Frame *frame, Error *error);
    /* The same, and adds the pixels that pass every test to `*pixels`. */
    bool (*count)(void *context, const Frame *frame, uint64_t *pixels, Error *error);
    /* Gives a target's pixels, or its depths as floats, after all that was replayed. */
    bool (*read)(void *context, FrameImage *target, uint8_t *pixels, Error *error);
    void *context;
} FrameReader;

typedef struct FrameHistory FrameHistory;

/* Past either bound the oldest frames are replayed, read or not. Only a picture that builds on the
 * one before, with no clear between, gets that far. */
enum { FRAME_HISTORY_FRAMES = 64, FRAME_HISTORY_BYTES = 128 << 20 };

/* Follows what `recorder` records. */
FrameHistory *frame_history_create(const FrameRecorder *recorder, FrameTargetTest *in_use,
                                   void *context);
void frame_history_destroy(FrameHistory *history);

/* Before the first frame ends. With no reader nothing is kept, and nothing can be read. */
void frame_history_set_reader(FrameHistory *history, const FrameReader *reader);

/* Says that the latest draw sets every pixel of its scissor box, as a clear or a copy does. Unless
 * it blends or tests depth, what lay under it can then be forgotten. */
void frame_history_covered(FrameHistory *history);

/* Call it just before frame_record_finish. */
void frame_history_end_frame(FrameHistory *history);

/* A number that rises with each triangle that is recorded. */
uint64_t frame_history_position(const FrameHistory *history);

/* A target's pixels, or its depths as floats, after all that is recorded; the caller frees them.
 * NULL if there is no history or no reader, or if that has failed, which is logged. */
uint8_t *frame_history_read(FrameHistory *history, FrameImage *target);

/* The pixels that the game's own draws put through every test, from the first call to the second,
 * which may be repeated. Counting keeps every draw, so it lapses a few frames after the start. */
void frame_history_start_count(FrameHistory *history);
uint64_t frame_history_count(FrameHistory *history);

/* For a frame of some of another's draws. It borrows all else: free only its passes and draws. */
Frame frame_without_draws(const Frame *frame);
/* What a draw has from one of its frame's indices on, which may be nothing. */
FrameDraw frame_draw_from(const FrameDraw *draw, size_t index);

/* Replays a frame that is not the guest's, after all that is recorded. */
void frame_history_replay(FrameHistory *history, const Frame *frame);

/* For the whole process. */
typedef struct FrameHistoryCounts {
    uint64_t reads, blank_reads; /* Those that gave pixels, and those that gave none. */
    uint64_t draws_replayed;
} FrameHistoryCounts;

FrameHistoryCounts frame_history_counts(void);
