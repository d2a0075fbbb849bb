/* A memory that keeps its contents between runs: the guest changes a copy, and the file is replaced
 * once the guest has left that alone for a moment, or now and then if it never does. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* Zero is a closed one. */
typedef struct SaveFile {
    uint8_t *data; /* NULL if there was no file, until the owner allocates it. */
    size_t size;
    char *path;       /* NULL if it is thrown away. */
    bool is_stored;   /* The file is there, */
    uint64_t stored;  /* and this is its hash. */
    bool was_changed; /* Since it was opened. */
    unsigned wait;    /* Frames until it is written; 0 if there is nothing to write. */
    unsigned waited;  /* Frames since the first change that is not written. */
    bool is_failing;
} SaveFile;

/* `folder` may be NULL. Errors name the path. Close it even after a failure. */
bool save_file_open(SaveFile *file, const char *folder, const char *name, size_t limit,
                    Error *error);
/* Writes what is left to write or, failing that, a copy elsewhere: see spare_rescue. */
void save_file_close(SaveFile *file);

void save_file_changed(SaveFile *file);
/* Once a frame. A failure to write is told to the user, and tried again later. */
void save_file_tick(SaveFile *file);
bool save_file_write(SaveFile *file, Error *error);
