/* One program on two machines, interpreted and recompiled, which must agree at every pause. */
#pragma once

#include "machine/rig.h"
#include "recomp/recomp.h"
#include "support/folder.h"

typedef struct Twins {
    Rig *rigs[2]; /* The interpreter's first. */
    Recomp *recomp;
    RecompOptions options;
} Twins;

#define twins_each(rig, twins)                                                                     \
    for (Rig **at = (twins)->rigs, *(rig); at < (twins)->rigs + 2 && ((rig) = *at); at++)

/* The mode is RECOMP_MIXED. Without an image, the source names the place in the cache.
 * FERRY_KEEP_C may name a folder for the emitted C. */
Twins twins_create(const char *source, RecompOptions options);
/* The same for rigs that have their program already. The options need an image. */
Twins twins_join(Rig *rigs[2], RecompOptions options);
void twins_destroy(Twins *twins);

/* Runs both for about so long, with many pauses. At each, all registers are compared if the options
 * are strict, and otherwise those that are always live; memory, devices and time in either case. */
void twins_run(Twins *twins, uint64_t ticks);

/* The share of branches that optimised code has run, which alone does not count them. */
double twins_optimised_share(const Twins *twins);

/* For a longer hunt than the usual seeds, set FERRY_SEEDS to N or to FIRST-LAST. */
typedef struct Seeds {
    uint64_t first, last;
} Seeds;

Seeds test_seeds(void);
