/* Makes a standalone build. */
#pragma once

#include "base/stage.h"
#include "port/port.h"
#include "recomp/ahead.h"
#include "standalone/package.h"

typedef struct BuildOptions {
    PortRequest request;
    const char *folder;
    const Target *target;
    const char
        *runtime; /* For a foreign target: tools/build-arm64's folder. NULL is the usual one. */
    PortWords learned; /* Further folders of what was learned in play. */
    const atomic_bool *interrupted;
} BuildOptions;

/* The folder may be new, empty, or an earlier build. A failure leaves it as it was. */
bool standalone_build(const BuildOptions *options, AheadStats *stats, Error *error);

/* For build.c */

/* runtime.c: copies a ferry program, and the libraries that it needs from below `root`. */
bool standalone_add_runtime(const Stage *stage, const char *program, const char *root,
                            const Target *target, Error *error);
bool standalone_copy(const Stage *stage, const char *from, const char *to, Error *error);

/* contents.c: writes the port of what is at `path`. */
bool standalone_add_port(const Stage *stage, const char *path, const Port *port, Error *error);

/* modules.c: compiles those on a disc. */
bool standalone_add_modules(Ahead *ahead, Machine *machine, Disc *disc, Error *error);
