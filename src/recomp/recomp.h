/* The recompiler as the player sees it: it gives a machine native code, from the cache at once and
 * from the compiler as the guest shows what it runs. A machine without one is interpreted. */
#pragma once

#include "machine/machine.h"

#include <stdatomic.h>

typedef enum RecompMode {
    RECOMP_BACKGROUND, /* Never waits for the compiler. */
    RECOMP_WAIT,       /* Waits for hot code, and at the end for all the rest that ran. */
    RECOMP_MIXED,      /* As RECOMP_WAIT, and moves between the tiers as `seed` decides. */
} RecompMode;

/* A standalone build's folders of native code: for what was found in the program, and for what was
 * learned in play. */
typedef struct RecompPackage {
    char *found, *learned;
} RecompPackage;

typedef struct RecompOptions {
    RecompMode mode;
    uint64_t seed;
    Bytes image;          /* Stands for the program: its hash names a place in the cache. */
    uint64_t cache_limit; /* In bytes, for all programs together; 0 is the default. */
    bool strict;          /* Native code keeps dead registers exact too, for comparing tiers. */
    const atomic_bool
        *interrupted;   /* Once it is set, nothing waits for the compiler. May be NULL. */
    const char *keep_c; /* A folder that receives the emitted C, or NULL. */
    /* With one, nothing is compiled, and what is missing is only learned. */
    const RecompPackage *package;
} RecompOptions;

typedef struct RecompStats {
    uint64_t units_loaded;   /* From the cache. */
    uint64_t units_compiled; /* In this run, as are the rest. */
    uint64_t units_dropped;  /* Because the guest changed their code. */
    uint64_t functions_compiled;
    uint64_t instructions_compiled;
    uint64_t misses;          /* Entry points that had no native code. */
    double translate_seconds; /* CPU time of analysis and emission. */
    double compiler_seconds;
} RecompStats;

typedef struct Recomp Recomp;

/* Call once the program is loaded. Never fails: what goes wrong costs speed, and is said once. */
Recomp *recomp_create(Machine *machine, const RecompOptions *options);

/* Call when the run is over: remembers what ran, and in the waiting modes compiles it. */
void recomp_finish(Recomp *recomp);
RecompStats recomp_stats(const Recomp *recomp);

/* How many pieces of code wait for the compiler or are in it. On the guest's thread. */
unsigned recomp_backlog(const Recomp *recomp);

/* How the last run of a program left its place in the cache. */
typedef enum RecompProgress { RECOMP_NOTHING, RECOMP_BEHIND, RECOMP_CAUGHT_UP } RecompProgress;
RecompProgress recomp_progress(Bytes image);

/* Call before machine_destroy. */
void recomp_destroy(Recomp *recomp);
