/* What happens to frames on their way to the presenter: a texture pack, dumping and captures. It is
 * used on the thread that draws. */
#pragma once

#include "console/console.h"
#include "present/presenter.h"

typedef struct Workshop Workshop;

typedef struct WorkshopOptions {
    const Settings *settings;
    const ConsoleInfo *game;
    bool real_time; /* Then nothing waits for the pack. */
    bool captures;  /* workshop_capture will be called. */
} WorkshopOptions;

Workshop *workshop_create(const WorkshopOptions *options, Error *error);
/* NULL is allowed. */
void workshop_destroy(Workshop *workshop);

/* Takes every frame just before the presenter draws it, and serves its wish for a capture. */
bool workshop_add_frame(Workshop *workshop, Presenter *presenter, const Frame *frame, Error *error);

/* Whether frames must be drawn whole and at once, as a capture reads their targets. NULL is
 * allowed. */
bool workshop_needs_all(const Workshop *workshop);

/* Writes a capture of the latest picture. The message names the path. */
bool workshop_capture(Workshop *workshop, const char *path, Error *error);
