/* The player's way in: the games in the user's folders, and all that goes with each. */
#pragma once

#include "port/port.h"
#include "present/settings.h"

#include <stdatomic.h>

typedef struct LauncherOptions LauncherOptions;
struct LauncherOptions {
    PortRequest demo;
    const char *vr;         /* NULL to leave it to the settings, empty or "simulated". */
    PortWords assignments;  /* Of settings, for this run. */
    unsigned warmup_frames; /* Played unseen to compile a game; 0 for half a minute. */
    const Error *notice;    /* To show at first, or NULL. */
    const atomic_bool *interrupted;
    /* Plays a game with its choices until it ends, while the launcher has no window. The demo's
     * path is empty, and `state` may be NULL. */
    bool (*play)(const LauncherOptions *options, const char *path, const char *state, Error *error);
};

/* Until the user quits. Fails with ERROR_USAGE and no message if there is nowhere to show it. */
bool launcher_run(const LauncherOptions *options, Error *error);
