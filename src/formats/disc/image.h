/* What a container offers: the bytes of the disc that it holds. Use it through formats/disc.h.
 * Messages do not name the image. */
#pragma once

#include "formats/disc.h"

/* Reads what lies within the size of whatever `source` is. */
typedef bool DiscReader(void *source, uint64_t offset, uint8_t *to, size_t size, Error *error);
typedef uint64_t DiscBlockEnd(const void *source, uint64_t offset);

typedef struct DiscImage {
    const char *container;
    uint64_t size;
    void *source;
    DiscReader *read;
    void (*close)(void *source);
    /* For a container that unpacks a block at a time: where the one that holds `offset` ends. */
    DiscBlockEnd *block_end;
    /* For a container that holds Wii partitions decrypted and without their hashes: the source that
     * `read_plain` takes for the partition whose data starts at `offset`, or NULL. */
    void *(*find_plain)(void *source, uint64_t offset, uint64_t *size);
    DiscReader *read_plain;
    DiscBlockEnd *plain_block_end;
} DiscImage;

/* Zeros lie past its end. */
bool disc_image_read(const DiscImage *image, uint64_t offset, void *to, size_t size, Error *error);

/* A host file, or the numbered parts of one that was split to fit on a FAT32 drive. */
typedef struct DiscStorePart {
    int descriptor;
    uint64_t size;
} DiscStorePart;

typedef struct DiscStore {
    ARRAY(DiscStorePart) parts;
    uint64_t size;
} DiscStore;

bool disc_store_open(DiscStore *store, const char *path, Error *error);
/* Appends this one file. Zero is an empty store. */
bool disc_store_add(DiscStore *store, const char *path, Error *error);
void disc_store_close(DiscStore *store);
/* Fails, saying that the file is cut off, unless it holds this range. */
bool disc_store_holds(const DiscStore *store, uint64_t offset, uint64_t size, Error *error);
DiscReader disc_store_read;

/* Fills in `image`, which is to be closed even after a failure if it has a `close`. The store
 * outlives the image. */
typedef bool DiscOpener(DiscStore *store, DiscImage *image, Error *error);
DiscOpener disc_ciso_open, disc_gcz_open, disc_wbfs_open, disc_wdf_open, disc_wia_open,
    disc_rvz_open;

/* Whether the path is an extracted disc, or holds one as the tools that extract them leave it. */
bool disc_folder_recognise(const char *path);
bool disc_folder_open(const char *path, const DiscLabel *label, DiscImage *image, Error *error);

/* The capacity of the smallest kind of disc that an image of this size could have come from. */
uint64_t disc_capacity(bool is_wii, uint64_t size);

typedef struct DiscChanges DiscChanges;

struct Disc {
    char *path;
    DiscStore store;
    DiscImage image;
    DiscInfo info;
    DiscChanges *changes; /* See edit.h. */
};
