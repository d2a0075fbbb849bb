/* The files of an extracted disc, found on the host and put in the order of a file table. */
#pragma once

#include "formats/disc.h"

typedef struct DiscTreeEntry {
    char *path, *name; /* On the host; and on the disc, in its encoding. */
    bool is_folder;
    uint32_t parent;
    uint64_t size;
} DiscTreeEntry;

/* Zero is an empty tree. */
typedef struct DiscTree {
    ARRAY(DiscTreeEntry) entries; /* The first is the root. */
    size_t names_size;            /* With their closing zeros. */
} DiscTree;

/* `root` is a path with no links in it, and the files are at that with `below` added. Fails on a
 * link that leads out of it. */
bool disc_tree_scan(DiscTree *tree, const char *root, const char *below, DiscRegion region,
                    Error *error);
void disc_tree_free(DiscTree *tree);

/* Finds the size of a file below `root`, or that it is a folder. Messages name the path. */
bool disc_tree_inspect(const char *root, const char *path, bool *is_folder, uint64_t *size,
                       Error *error);
