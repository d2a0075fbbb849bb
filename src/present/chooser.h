/* A window in which the user finds a file, with the keys, the mouse or a gamepad, or by dropping it
 * there. */
#pragma once

#include "base/error.h"

typedef struct ChooserOptions {
    const char *title, *question;
    bool (*lists)(const char *name);
    /* A refusal is shown, and the user goes on. */
    bool (*accepts)(const void *context, const char *path, Error *error);
    /* Looks for the file unaided, when the user asks. The chooser frees the path. */
    char *(*search)(const void *context);
    const void *context;
} ChooserOptions;

/* The caller frees the path. NULL if the user gave up or there is no display. */
char *chooser_run(const ChooserOptions *options);
