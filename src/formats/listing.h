/* The files and folders in a container: what a reader finds, and what a writer is given. */
#pragma once

#include "base/map.h"
#include "formats/asset.h"

enum {
    LISTING_MOST_MEMBERS = 1 << 18,
    LISTING_DEPTH_LIMIT = 64, /* Of folders. */
    LISTING_LONGEST_PATH = 1024,
};

typedef struct Member {
    char *name;
    char *path; /* From the root, and unique: a second file of one name gets "~2" after its stem. */
    bool is_folder;
    Bytes bytes;     /* The data is NULL until it is loaded, where the listing has a `load`. */
    uint64_t place;  /* For that function. */
    bool has_number; /* The next two are a RARC's. */
    uint16_t number, flags;
    uint32_t parent, first, last, next; /* Indices, with zero for no child or sibling. */
    uint32_t depth, namesakes;
} Member;

/* Zero is an empty listing. The first member is the root, and a folder comes before its files. */
struct Listing {
    ARRAY(Member) members;
    char *root;         /* The name that the container gives its root, if any. */
    const Asset *asset; /* What it lists, if anything. */
    bool (*load)(const Listing *listing, const Member *member, Asset *asset, Error *error);
    void *state; /* The loader's. */
    void (*close)(void *state);
    ARRAY(void *) blocks; /* Freed with it. */
    ARRAY(Asset) loaded;
    Map by_path;
};

/* Of an archive, a disc or a folder, or of the textures in a file. The asset must be unpacked, and
 * outlive the listing. Call listing_close even after a failure. */
bool listing_open(const Asset *asset, Listing *listing, Error *error);
void listing_close(Listing *listing);
bool listing_can_open(const AssetFormat *format);

/* The member's own asset, which may borrow from the listing. Close it even after a failure.
 * Several threads may load at once. */
bool listing_load(const Listing *listing, const Member *member, Asset *asset, Error *error);
/* Gives every member its bytes, as a writer needs them. */
bool listing_load_all(Listing *listing, Error *error);

/* Adds a member to the folder at an index, and returns the member's; zero for a name that is not
 * plain, or past a limit. Only the member's own fields count, and its bytes are borrowed. */
uint32_t listing_add(Listing *listing, uint32_t parent, const char *name, Member member,
                     Error *error);
/* The same by a path from the root, whose folders are added if need be. */
uint32_t listing_add_path(Listing *listing, const char *path, Member member, Error *error);

/* By its exact path, or NULL. */
const Member *listing_find(const Listing *listing, const char *path);
/* The file that a path names up to a colon or its end, in any letter case if need be. */
const Member *listing_find_start(const Listing *listing, const char **path, Error *error);

/* Adds to `result` the members of `listing`: first those that `model` has too, with its order and
 * its numbers. */
bool listing_arrange(const Listing *listing, const Listing *model, Listing *result, Error *error);

/* The index of a folder's first member, or zero. */
static inline uint32_t listing_first(const Listing *listing, uint32_t folder) {
    return listing->members.count ? listing->members.items[folder].first : 0;
}

#define listing_each_in(index, listing, folder)                                                    \
    for (uint32_t index = listing_first(listing, folder); index;                                   \
         (index) = (listing)->members.items[index].next)

/* For archives whose names are Shift JIS, in a table of strings. */
uint32_t listing_add_stored(Listing *listing, uint32_t parent, Bytes names, size_t offset,
                            Member member, Error *error);
bool listing_store_name(const char *name, ByteBuffer *names, Error *error);
/* The bytes of a member that lies in its container. */
bool listing_slice(Bytes container, uint64_t offset, uint64_t size, Member *member, Error *error);
