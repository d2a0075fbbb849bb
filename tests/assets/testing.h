/* Shell tests that start among the files that samples.sh makes. */
#pragma once

#include "support/shell.h"

static inline int samples_start(void **state) {
    shell_start(state);
    shell("cp -r '" SAMPLES "'/. .");
    return 0;
}

/* The start of a command that has the extracted disc `disc`, with the sample archive on it. */
#define WITH_DISC                                                                                  \
    "mkdir -p disc/sys disc/files; cp echo.dol disc/sys/main.dol; cp tree.szs "                    \
    "disc/files/Stage.arc;"                                                                        \
    "printf 'GFYP01%022d\\302\\063\\237\\075' 0 >disc/sys/boot.bin;"                               \
    "truncate -s 1088 disc/sys/boot.bin; truncate -s 8K disc/sys/bi2.bin;"                         \
    "truncate -s 32 disc/sys/apploader.img; " AUTHOR                                               \
    " image disc game.iso; wit -q copy game.iso game.ciso;"
