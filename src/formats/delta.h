/* Patches that make one file from another: IPS, BPS, and VCDIFF as xdelta3 writes it. */
#pragma once

#include "base/buffer.h"
#include "formats/disc/image.h"

#include <stdio.h>

typedef struct DeltaSource {
    uint64_t size;
    DiscReader *read;
    void *context;
} DeltaSource;

/* Set `limit`, and `file` if the result is to go to one; otherwise it is left in `held`. The caller
 * frees that in any case. */
typedef struct DeltaTarget {
    uint64_t limit;
    FILE *file;       /* Open for reading too. */
    uint64_t flushed; /* How much is in the file, */
    ByteBuffer held;  /* and what follows that. */
    uint32_t crc;     /* Of what is in the file. */
} DeltaTarget;

bool delta_recognise(Bytes patch);
/* The message names neither file. */
bool delta_apply(Bytes patch, DeltaSource source, DeltaTarget *target, Error *error);
/* A source in memory, which must outlive it. */
DeltaSource delta_source(Bytes bytes);

/* For the formats */

typedef struct Delta {
    Reader patch;
    DeltaSource source;
    DeltaTarget *target;
    Error *error;
} Delta;

static inline uint64_t delta_size(const Delta *delta) {
    return delta->target->flushed + delta->target->held.count;
}

bool delta_damaged(const Delta *delta);
bool delta_mismatch(const Delta *delta);
/* Each of these adds to what is held. A copy from the target may overlap what it adds. */
bool delta_add(const Delta *delta, Bytes bytes);
bool delta_copy_source(const Delta *delta, uint64_t from, uint64_t size);
bool delta_copy_target(const Delta *delta, uint64_t from, uint64_t size);
/* Moves what is held to the file, if there is one and that is worth doing. */
bool delta_flush(const Delta *delta);

bool vcdiff_apply(Delta *delta);
