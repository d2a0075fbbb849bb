/* ELF files, as the programs that consoles load. */
#pragma once

#include "base/buffer.h"
#include "formats/executable.h"

/* Whether it is an ELF file for a processor, in either byte order. */
bool program_is_elf(Bytes file, unsigned machine);

typedef struct Program {
    uint32_t address, entry;
    ByteBuffer image;
} Program;

/* What a little-endian ELF file loads, as one run of at most `limit` bytes. Free the image. */
bool program_flatten(Bytes elf, size_t limit, Program *program, Error *error);

/* Into an empty buffer. */
bool program_make_dol(const Executable *program, ByteBuffer *dol, Error *error);
