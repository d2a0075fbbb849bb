/* The address of a name, from an ELF file or a list of symbols. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* A list has lines as nm prints them, "80003100 T main", or as decompilations keep them,
 * "main = 0x80003100;" or "main = .text:0x80003100;". `path` is for messages. */
bool symbols_find(Bytes file, const char *path, const char *name, uint32_t *address, Error *error);
