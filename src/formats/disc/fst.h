/* The file table: entries of three words in the order of a walk through the tree, then the names.
 */
#pragma once

#include "base/buffer.h"
#include "formats/disc.h"

/* Sets the table's extent and the program's offset from `contents->header`. */
void disc_fst_locate(DiscContents *contents, bool is_wii);

/* The table of files that are in its order, with the root first. The caller frees the items. */
ByteBuffer disc_fst_build(const DiscFile *files, size_t count, bool is_wii);

/* Fills in `contents->files`, whose names point into `table`. An empty table has only a root. */
bool disc_fst_parse(Bytes table, bool is_wii, DiscContents *contents, Error *error);
