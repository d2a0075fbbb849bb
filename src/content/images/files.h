/* The files that are to be on a medium: a listing whose members are in memory, in a content tree on
 * the host, or kept from an older image, where their `place` still says where they lie. */
#pragma once

#include "formats/listing.h"

#define FILES_FOLDER "Content"
#define FILES_PACK "files.pak"

enum { FILES_KEPT = 1 }; /* In a member's flags. */

/* A folder of the host's, listed. It must not move. */
typedef struct Tree {
    Asset folder;
    Listing listing;
} Tree;

/* Messages name the path. Call tree_close even after a failure. */
bool tree_open(const char *path, Tree *tree, Error *error);
void tree_close(Tree *tree);

/* By its path in any letter case, or NULL. */
const Member *files_find(const Listing *listing, const char *path);

/* Adds all that an image has outside a folder, which is "" for the root. */
bool files_keep(Listing *files, const Listing *old, const char *folder, Error *error);
/* Adds all of a listing, which must outlive `files`, in a folder. Only one may lack its bytes. */
bool files_graft(Listing *files, const Listing *tree, const char *folder, Error *error);
/* Takes the bytes. */
bool files_add(Listing *files, const char *path, Bytes bytes, Error *error);

/* Gets a member's bytes, and fails if they are no longer as many as were listed. */
bool files_load(const Listing *files, const Member *member, Asset *asset, Error *error);
/* Copies some of an asset's bytes, without keeping a mapped file in memory. */
void files_put_part(const Asset *asset, Bytes part, FILE *stream);
bool files_put(const Listing *files, const Member *member, FILE *stream, Error *error);

/* The paths of the files in a folder and in its pack, as the keys of a new object. */
json_t *files_paths(const Listing *listing, const char *folder);
/* A new list of those in `before` that `after` lacks. With `is_folded`, names count as the same if
 * ISO 9660's own alphabet makes them so. */
json_t *files_removed(json_t *before, json_t *after, bool is_folded);
/* A character in that alphabet. */
char files_fold(char letter);
