/* Native code made ahead of time, for a standalone build: general code for every function that can
 * be found, and all that play has learned. Each unit is cached as soon as it is compiled, so a
 * build that is stopped or repeated does only what is new. */
#pragma once

#include "base/stage.h"
#include "machine/native.h"

#include <stdatomic.h>

typedef struct Ahead Ahead;

typedef struct AheadStats {
    uint64_t functions, instructions;  /* That were found. */
    unsigned units, learned, compiled; /* The last were not in the cache. */
} AheadStats;

/* `image` is as in RecompOptions, and `flags` as in CompilerOptions. The machine does not run
 * again.
 */
Ahead *ahead_create(Machine *machine, Bytes image, const char *flags,
                    const atomic_bool *interrupted);
void ahead_destroy(Ahead *ahead);

/* Whatever looks like a function in these effective addresses. With a `label`, shows progress. */
bool ahead_add_code(Ahead *ahead, MachineRange range, const char *label, Error *error);
/* `root` is as for learned_folder. */
bool ahead_add_learned(Ahead *ahead, const char *root, Error *error);

/* Waits for the compiler, and writes all that has been added since the last call as one folder of a
 * RecompPackage. */
bool ahead_deliver(Ahead *ahead, const Stage *stage, const char *folder, Error *error);
AheadStats ahead_stats(const Ahead *ahead);
