/* What happens to frames on their way to the presenter: a texture pack, dumping and captures. It is
 * used on the thread that draws. */
#pragma once

#include "console/console.h"
#include "present/presenter.h"

typedef struct Studio Studio;

typedef struct StudioOptions {
    const Settings *settings;
    const ConsoleInfo *game;
    bool real_time; /* Then nothing waits for the pack. */
    bool captures;  /* studio_capture will be called. */
} StudioOptions;

Studio *studio_create(const StudioOptions *options, Error *error);
/* NULL is allowed. */
void studio_destroy(Studio *studio);

/* Takes every frame just before the presenter draws it, and serves its wish for a capture. */
bool studio_add_frame(Studio *studio, Presenter *presenter, const Frame *frame, Error *error);

/* Writes a capture of the latest picture. The message names the path. */
bool studio_capture(Studio *studio, const char *path, Error *error);
