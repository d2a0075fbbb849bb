/* Runs guest/subject.c. Its builds are in the scratch folder as gamecube.iso, wii.iso and n64.z64,
 * each with an ELF file beside it. */
#pragma once

#include "support/shell.h"

#define PLAY "ferry play --headless --cpu interpreter --video none --frames 40 "

/* Defines `at GAME NAME`, which prints a symbol's address without its first two digits. */
#define WITH_AT "at() { llvm-nm-19 $1.elf | sed -n \"s/^.*80\\(......\\) . $2$/\\1/p\"; };"

static inline int subject_start(void **state) {
    shell_start(state);
    shell("for f in gamecube.iso gamecube.elf wii.iso wii.elf n64.z64 n64.elf;"
          "do cp \"$FERRY_FOLDER/tests/ports/subject_$f\" $f; done");
    return 0;
}
