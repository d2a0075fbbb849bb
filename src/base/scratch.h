/* Hidden files and folders for work in progress. Each is locked while its maker lives, and they
 * have the same few names in every folder, so whoever next works there finds and deletes what a
 * killed ferry has left. Safe to call from any thread. Failures set errno. */
#pragma once

#include <stdbool.h>

#define SCRATCH_PREFIX ".ferry-writing-"

/* These yield a path, for scratch_end, or NULL. */
char *scratch_folder(const char *parent);
/* The same under a name of the caller's, which gets a number after it. */
char *scratch_named_folder(const char *parent, const char *prefix);
/* An empty file, in the folder of `neighbour`. The descriptor is the caller's to close. */
char *scratch_file(const char *neighbour, int *descriptor);

/* Renames it, and so keeps it. */
bool scratch_place(const char *scratch, const char *target);
/* Deletes it, unless it was placed, and frees the path, which may be NULL. */
void scratch_end(char *scratch);

/* Deletes all that this process has, before it ends abruptly. */
void scratch_abandon(void);

/* Whether a listing should pass over an entry of this name. */
bool scratch_is_name(const char *name);
