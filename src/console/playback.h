/* Pictures that are played in place of a game: one of ferry's captures, or a FIFO log. */
#pragma once

#include "capture/capture.h"
#include "console/console.h"
#include "formats/fifo_log.h"

struct Playback {
    ConsoleInfo info;
    Bytes file;
    FifoLog log;      /* It has frames, */
    Capture capture;  /* or else this has one, */
    size_t last_draw; /* which is played up to here. */
};

bool playback_recognise(const char *path);
/* The message names the path. */
Playback *playback_open(const char *path, Error *error);
/* NULL is allowed. */
void playback_close(Playback *playback);

/* In retraces. After those it starts again. */
static inline size_t playback_length(const Playback *playback) {
    return playback->capture.frame ? 1 : playback->log.frames.count;
}

/* Sets `last_draw` from what the user typed. */
bool playback_choose_draw(Playback *playback, const char *text, Error *error);
