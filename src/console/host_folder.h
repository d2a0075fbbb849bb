/* A folder of the host's that follows a guest's file system. Files are replaced atomically, and
 * what is replaced or removed goes to a second folder. Links are neither listed nor followed, so
 * nothing outside the two is ever touched, unless to rescue what cannot be stored there. */
#pragma once

#include "base/alloc.h"
#include "base/bytes.h"
#include "base/error.h"
#include "base/map.h"

typedef struct HostEntry {
    char *path; /* From the folder, as in "saves/one.dat". */
    bool is_folder;
    bool leave; /* In an update: whatever the host has at this path stays. */
    uint64_t size;
    uint64_t version; /* A file is written when this changes. Zero in a listing. */
    size_t source;    /* For the owner's use. */
} HostEntry;

/* A folder comes before what it holds. */
typedef ARRAY(HostEntry) HostEntries;
void host_entries_free(HostEntries *entries);

typedef struct HostFolder {
    char *root, *previous;
    bool keeps_first;    /* Keep the version that was listed, not the one before the latest. */
    HostEntries entries; /* What the guest's side is known to have there. */
    Map files;           /* What the host is known to have, by path. */
    bool is_failing, is_ending;
    uint64_t changes;
    unsigned quiet_frames, frames; /* Since the last change, and since it was last due. */
} HostFolder;

/* Whether the guest can have a file of this name. `depth` is zero in the folder itself. */
typedef bool HostFilter(const char *name, unsigned depth);

/* Lists `root` in the order of its names; one that cannot be reached is empty. Fails past `limit`
 * entries. Close the folder even after a failure. */
bool host_folder_open(HostFolder *folder, const char *root, const char *previous,
                      HostFilter *filter, size_t limit, Error *error);
void host_folder_close(HostFolder *folder);

/* Where the version of a file that was listed is now, with `keeps_first`. The caller frees it. */
char *host_folder_original(const HostFolder *folder, const char *path);

/* The owner's way to call host_folder_update, if there is anything to store. */
typedef bool HostStore(void *context, Error *error);

/* Call it each frame with a count of the guest's changes. It stores when they have paused, so that
 * a save made in several steps arrives as one, and again now and then if they never do. A failure
 * is told to the user and tried again, but ERROR_DAMAGED is taken for a change that is half made.
 */
void host_folder_tick(HostFolder *folder, uint64_t changes, HostStore *store, void *context);
/* Stores for the last time. A file that cannot be written is copied elsewhere: see spare_rescue. */
void host_folder_finish(HostFolder *folder, HostStore *store, void *context);

/* Fills `to` with the entry's bytes. */
typedef bool HostFetch(void *context, const HostEntry *entry, uint8_t *to, Error *error);

/* Makes the folder hold `wanted`, which it takes over: first by writing, then by removing. It goes
 * on after a failure, and the next update tries that file again. What something else has written
 * meanwhile goes to the second folder under a name of its own, which nothing replaces. */
bool host_folder_update(HostFolder *folder, HostEntries *wanted, HostFetch *fetch, void *context,
                        Error *error);
