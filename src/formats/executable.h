/* A GameCube or Wii program, read from a DOL or an ELF file and checked: every range lies in the
 * console's RAM, no two segments overlap, and the entry point is in one of them. */
#pragma once

#include "base/alloc.h"
#include "base/error.h"
#include "formats/format.h"

enum { EXECUTABLE_SIZE_LIMIT = 256 << 20 }; /* Of the file, debugging information included. */

/* Addresses are effective ones, where a program finds cached RAM: from 0x80000000. */
typedef struct ExecutableRange {
    uint32_t address, size;
} ExecutableRange;

typedef struct ExecutableSegment {
    uint32_t address;
    Bytes bytes;
} ExecutableSegment;

typedef struct ExecutableSymbol {
    uint32_t address, size;
    const char *name; /* Printable ASCII with no spaces, but not always a C identifier. */
} ExecutableSymbol;

/* Segments and names point into the file's bytes, which must outlive this. */
typedef struct Executable {
    Format format;
    bool is_wii;
    uint32_t entry;
    ARRAY(ExecutableSegment) segments; /* By address, as are `code` and `functions`. */
    ARRAY(ExecutableRange) bss;        /* Zeroed first: it may overlap the segments. */
    ARRAY(ExecutableRange) code;       /* The whole words that hold instructions. */
    ARRAY(ExecutableSymbol) functions; /* Empty unless the file has symbols. */
} Executable;

/* After a failure there is nothing to free. The message does not name the file. */
bool executable_parse(Bytes file, Executable *executable, Error *error);
void executable_free(Executable *executable);

/* The function that holds an address, or NULL. */
const ExecutableSymbol *executable_function_at(const Executable *executable, uint32_t address);

/* For the two parsers: a part of the file, or an error that says `what` is cut off. */
bool executable_slice(Bytes file, uint64_t offset, uint64_t size, const char *what, Bytes *slice,
                      Error *error);
