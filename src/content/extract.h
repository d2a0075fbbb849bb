/* Writes what an asset holds into a folder. */
#pragma once

#include "base/progress.h"
#include "formats/asset.h"

#include <stdatomic.h>

enum { EXTRACT_MOST_FILES = 1 << 22 };
#define EXTRACT_SIZE_LIMIT (UINT64_C(64) << 30)

/* The pointers may be NULL. */
typedef struct Extraction {
    const Stage *stage;
    /* Goes on into each file: NAME.d has what a container holds, and NAME.png, NAME.wav and so on
     * an asset's ordinary forms. One that fails is reported and passed over. */
    bool descends;
    Progress *progress;
    const atomic_bool *interrupted;
    atomic_uint_least64_t files, bytes, failures; /* So far. */
} Extraction;

/* A container's members, or else the asset's ordinary forms. It unpacks the asset. */
bool extract_asset(Asset *asset, Extraction *job, Error *error);
