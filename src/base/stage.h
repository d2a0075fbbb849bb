/* New files for a folder. They are written in a hidden folder inside it and moved into place
 * together, so that a failure leaves the folder as it was. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

#include <stdio.h>

/* Zero is a stage that throws its files away. */
typedef struct Stage {
    char *folder, *hidden;
    char *beside; /* Holds `hidden`, if that is to become the folder. */
    bool made_folder;
    /* These may be set before stage_commit. */
    const char *first; /* The entry that says whose the others are, and so is moved before them. */
    bool replaces_folders;
} Stage;

/* Call stage_end even after a failure. */
bool stage_begin(Stage *stage, const char *folder, Error *error);
/* The same, but a folder that is not there yet appears only with all its files. */
bool stage_begin_whole(Stage *stage, const char *folder, Error *error);
void stage_end(Stage *stage);

/* A name may have folders in it, which are made. One that leads out of the stage is refused, as is
 * one that is used twice. */
FILE *stage_open(const Stage *stage, const char *name, Error *error);
bool stage_write(const Stage *stage, const char *name, Bytes bytes, Error *error);
bool stage_make_folder(const Stage *stage, const char *name, Error *error);
void stage_remove(const Stage *stage, const char *name);
/* Closes a stream, or NULL, and returns whether all was written and `done` is true. */
bool stage_close(FILE *stream, const char *name, bool done, Error *error);

/* Moves nothing if a name is taken, unless by a file and `replace` is set. */
bool stage_commit(Stage *stage, bool replace, Error *error);

/* Whether it names a file in a folder: it is not empty, "." or "..", and has no slash. */
bool stage_is_plain_name(const char *name);
/* Whether each part of a path is such a name. */
bool stage_is_inside(const char *name);
