/* Shell tests that start with a small content tree, `tree`, and a program for each console. */
#pragma once

#include "support/shell.h"

#define CHECK "\"$SOURCE_FOLDER/tests/packing/check.py\" "
#define FFMPEG "ffmpeg -nostdin -y -v error "

/* The repeats give LZ4 something to do. */
#define GREETING(word) word " " word " " word " " word " " word " " word " end"
#define GREET(word) "printf '" GREETING(word) "' >tree/text/greeting.txt;"

static inline int packing_start(void **state) {
    shell_start(state);
    shell("mkdir -p tree/text tree/levels;" GREET(
        "hello") "seq 30000 >'tree/levels/A level with a long name.dat'; echo old "
                 ">tree/text/old.txt;"
                 "for kind in dol elf z64; do cp \"$FERRY_FOLDER\"/tests/packing/greet_*.$kind .; "
                 "done;"
                 "{ printf '\\177ELF\\1\\1\\1'; head -c 11 /dev/zero; printf '\\10\\0'; seq 900; } "
                 ">mips.elf;"
                 "{ printf 'PS-X EXE'; seq 900; } >psx.exe; { printf '\\1\\2\\3'; seq 900; } "
                 ">sh4.bin");
    return 0;
}
