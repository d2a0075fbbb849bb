/* What play has learned, for standalone builds: the C of every unit that was wanted, which suits
 * any host. Each program and each microcode has a folder of it. A failure to keep some is passed
 * over. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

#define LEARNED_GENERAL ".general"
#define LEARNED_OPTIMISED ".fast"
#define LEARNED_USE ".used" /* After the key of a microcode. */

/* Below `root`, or with NULL in the cache. The caller frees it. */
char *learned_folder(const char *root, uint64_t key);

void learned_add(const char *folder, Bytes text, bool optimises);
void learned_note_use(uint64_t program, uint64_t microcode);

/* The caller frees the data. */
bool learned_read(const char *path, Bytes *text, Error *error);
