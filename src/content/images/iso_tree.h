/* ISO 9660's directories and path tables, by its own names and by Joliet's. */
#pragma once

#include "formats/listing.h"

typedef enum IsoNames { ISO_PLAIN, ISO_JOLIET, ISO_HIERARCHIES } IsoNames;

typedef struct IsoNode {
    const Member *member;
    bool has_whole_sectors; /* Of a stream, with subheaders of its own. */
    struct {
        ByteBuffer name;      /* With no version. */
        uint32_t block, size; /* A file's are the same in both. */
        size_t first, count;  /* Its children, in the hierarchy's order. */
        uint32_t path_number;
    } in[ISO_HIERARCHIES];
} IsoNode;

typedef struct IsoTree {
    IsoNode *nodes; /* One for each member. */
    size_t count;
    uint32_t *order[ISO_HIERARCHIES]; /* Level by level, and by name in each folder. */
    bool is_xa;
} IsoTree;

/* Gives everything its names. Kept files take theirs from `plain`, the old image's listing; others
 * get up to 30 characters, or 8 and 3. Call iso_tree_free even after a failure. */
bool iso_tree_create(IsoTree *tree, const Listing *files, const Listing *plain, bool are_short,
                     Error *error);
void iso_tree_free(IsoTree *tree);

/* Their sizes do not depend on the nodes' blocks and sizes. */
void iso_tree_put_folder(const IsoTree *tree, IsoNames names, uint32_t index, ByteBuffer *out);
void iso_tree_put_paths(const IsoTree *tree, IsoNames names, bool is_big, ByteBuffer *out);

enum { ISO_ROOT_RECORD_SIZE = 34 };
void iso_tree_put_root(const IsoTree *tree, IsoNames names, uint8_t *record);

/* A number in both byte orders. */
void iso_store_both(uint8_t *at, uint32_t value, unsigned width);
