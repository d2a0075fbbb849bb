/* Which file holds which texture, by Dolphin's rules. docs/textures.md gives them. */
#pragma once

#include "base/map.h"

/* Zero is empty. */
typedef struct PackIndex {
    Map files; /* By the hash of the texture's name. */
} PackIndex;

typedef struct PackFile {
    char *name; /* Without its ending, or the "_arb" that marks mipmaps as drawn by an artist. */
    char *path;
} PackFile;

/* Lists the pictures in those folders under `root` that are for the game. */
PackIndex pack_index_build(const char *root, const char *id);
void pack_index_free(PackIndex *index);

/* The file of this name or, failing that, of one with `$` for a hash. NULL if there is none. */
const PackFile *pack_index_find(const PackIndex *index, const char *name);
/* The file that holds a later level of another's texture, or NULL. */
const PackFile *pack_index_level(const PackIndex *index, const PackFile *first, unsigned level);
