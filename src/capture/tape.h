/* Keeps a run's latest frames, so that the picture on the TV can be captured.
 *
 * A game draws a picture over one retrace or several, and shows it at a later one. The tape finds
 * the draws that belong to it, and works out what the targets held before the first of them. */
#pragma once

#include "capture/capture.h"
#include "frame/history.h"

typedef struct Tape Tape;

/* While a tape exists, devices write notes on their draws. */
Tape *tape_create(void);
/* NULL is allowed. */
void tape_destroy(Tape *tape);

/* Takes every frame in order, just before `shown` replays it; only its `read` is used. */
bool tape_add(Tape *tape, const Frame *frame, const FrameReader *shown, Error *error);

/* Whether it has run long enough to hold all of the picture's draws, with their notes. */
bool tape_is_full(const Tape *tape);

/* The latest picture, as Capture.frame. `exact` is a renderer that has no other use. */
Frame *tape_cut(const Tape *tape, const FrameReader *exact, Error *error);
