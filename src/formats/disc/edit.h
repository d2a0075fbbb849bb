/* Changes to the files of a disc's game, which leave the image as it is. What has changed lies
 * after the last file, with a new file table, and all else stays in its place. */
#pragma once

#include "base/buffer.h"
#include "formats/disc/image.h"

typedef struct DiscEdit DiscEdit;

/* A file or a folder. */
typedef struct DiscNode DiscNode;
struct DiscNode {
    char *name; /* In the disc's encoding. */
    bool is_folder;
    ARRAY(DiscNode *) children;
    DiscExtent extent;
    char *path;         /* If it has changed: a host's file of `extent.size` bytes, */
    uint8_t *bytes;     /* or these. */
    const char *editor; /* For the caller, to note who changed it. */
};

DiscEdit *disc_edit_begin(Disc *disc, Error *error);
/* NULL is allowed. */
void disc_edit_end(DiscEdit *edit);
/* Once for a disc. Volumes that are opened later have the changes. */
bool disc_edit_commit(DiscEdit *edit, Error *error);

/* Paths and names are UTF-8, in any letter case. NULL if there is none. */
DiscNode *disc_edit_program(DiscEdit *edit);
DiscNode *disc_edit_find(DiscEdit *edit, const char *path);
DiscNode *disc_edit_find_name(DiscEdit *edit, const char *name);
/* The file at a path, which is made, empty, if it is not there. */
DiscNode *disc_edit_create(DiscEdit *edit, const char *path, Error *error);

/* Appends what a file now holds. */
bool disc_edit_read(DiscEdit *edit, const DiscNode *file, ByteBuffer *to, Error *error);
void disc_edit_set_path(DiscNode *file, const char *path, uint32_t size);
/* Takes the buffer. */
void disc_edit_set_bytes(DiscNode *file, ByteBuffer bytes);

/* For discs and volumes: makes an image of the volume at a partition's offset show the changes, if
 * that has any; and frees them. */
void disc_changes_show(DiscChanges *changes, uint64_t partition, DiscImage *volume);
void disc_changes_free(DiscChanges *changes);
