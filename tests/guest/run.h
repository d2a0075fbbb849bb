/* Runs one of the guest test programs on a console, with or without the recompiler. */
#pragma once

#include "recomp/recomp.h"
#include "support/testing.h"

typedef struct RunOptions {
    const char *file; /* In the folder of built programs. */
    uint32_t argument;
    bool interpret;
    RecompMode mode; /* Unless `interpret`. */
    uint64_t seed;
    unsigned frames; /* 0 is more than any program needs to finish. */
} RunOptions;

typedef struct Run {
    char text[4096];
    Error error; /* Of the frame that failed, if one did. */
    bool finished;
    MachineStats machine;
    RecompStats recomp;
} Run;

Run run_program(RunOptions options);

/* A cmocka set-up function that empties the cache of native code. */
int run_forget_native_code(void **state);
