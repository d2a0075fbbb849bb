/* Cooks a whole tree on several threads. The mark has a record for each file: a stamp of its
 * source, a stamp of what was written, and what was left in it uncooked. */
#include "base/file.h"
#include "base/parallel.h"
#include "base/scratch.h"
#include "content/cook.h"
#include "formats/listing.h"

#include <dirent.h>
#include <inttypes.h>
#include <libgen.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

/* It rises with any change to what cooking makes of a file. */
#define RECIPE "1"

typedef struct Kitchen {
    const char *folder;
    const CookOptions *options;
    Listing listing;
    json_t *before;       /* The last run's records, by path. */
    json_t **records;     /* This run's, by member. */
    pthread_mutex_t lock; /* For the rest. */
    uint64_t passed, total;
    CookReport *report;
} Kitchen;

/* NULL if there is no such file. */
static json_t *stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return NULL;
    return json_sprintf(RECIPE " %jd %jd.%09ld", (intmax_t)status.st_size,
                        (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

static bool is_as_recorded(const char *path, const json_t *record) {
    json_t *stamp = stamp_of(path);
    bool is_same = json_equal(stamp, json_object_get(record, "output"));
    json_decref(stamp);
    return is_same;
}

static bool holds(const char *path, Bytes bytes) {
    Bytes found = {0};
    Error ignored;
    bool is_same = file_read(path, bytes.size, &found, &ignored) && found.size == bytes.size &&
                   (!bytes.size || memcmp(found.data, bytes.data, bytes.size) == 0);
    file_free(&found);
    return is_same;
}

static bool store(const Kitchen *kitchen, const char *path, const json_t *old, Bytes bytes,
                  Error *error) {
    if (holds(path, bytes))
        return true;
    if (!kitchen->options->replaces && access(path, F_OK) == 0 && !is_as_recorded(path, old))
        return error_set(error, ERROR_SYSTEM, "%s is not as cook left it; --force replaces it",
                         path);
    return file_write_among_many(path, bytes, error);
}

/* A host's file is known by its size and time, and any other by its bytes. */
static json_t *stamp_source(Kitchen *kitchen, const Member *member, Asset *asset, Error *error) {
    if (kitchen->listing.asset->format != &asset_folder)
        return listing_load(&kitchen->listing, member, asset, error)
                   ? json_sprintf(RECIPE " %016" PRIx64,
                                  XXH3_64bits(asset->bytes.data, asset->bytes.size))
                   : NULL;
    char *path = alloc_printf("%s/%s", kitchen->listing.asset->path, member->path);
    json_t *stamp = stamp_of(path);
    if (!stamp)
        error_from_errno(error, path);
    free(path);
    return stamp;
}

static const json_t *old_record(const Kitchen *kitchen, const Member *member) {
    json_t *key = asset_json_text(member->path);
    const json_t *record = json_object_get(kitchen->before, json_string_value(key));
    json_decref(key);
    return record;
}

/* Returns the count that the file adds to, or NULL on failure. */
static size_t *cook_member(Kitchen *kitchen, size_t index, const char *path, Error *error) {
    const Member *member = &kitchen->listing.members.items[index];
    const json_t *old = old_record(kitchen, member);
    Asset asset = {0};
    json_t *stamp = stamp_source(kitchen, member, &asset, error);
    size_t *count = NULL;
    if (json_equal(stamp, json_object_get(old, "source")) && is_as_recorded(path, old)) {
        kitchen->records[index] = json_deep_copy(old);
        count = &kitchen->report->unchanged;
    } else if (stamp && (asset.path || listing_load(&kitchen->listing, member, &asset, error))) {
        json_t *left = json_array();
        Bytes cooked = cook_asset(&asset, member->path, left);
        if (store(kitchen, path, old, cooked.data ? cooked : asset.bytes, error)) {
            kitchen->records[index] =
                json_pack("{sO so* sO}", "source", stamp, "output", stamp_of(path), "left", left);
            count = cooked.data ? &kitchen->report->cooked : &kitchen->report->copied;
        }
        json_decref(left);
        file_free(&cooked);
    }
    json_decref(stamp);
    asset_close(&asset);
    return count;
}

static bool cook_file(void *context, size_t index, unsigned slot, Error *error) {
    (void)slot;
    Kitchen *kitchen = context;
    const CookOptions *options = kitchen->options;
    const Member *member = &kitchen->listing.members.items[index];
    if (options->interrupted && *options->interrupted)
        return error_set(error, ERROR_SYSTEM, "interrupted; the next run goes on from here");
    if (member->is_folder)
        return true;
    char *path = alloc_printf("%s/%s", kitchen->folder, member->path);
    size_t *count = cook_member(kitchen, index, path, error);
    free(path);
    pthread_mutex_lock(&kitchen->lock);
    if (count)
        ++*count;
    if (options->progress && kitchen->total)
        progress_update(options->progress, kitchen->passed += member->bytes.size, kitchen->total);
    pthread_mutex_unlock(&kitchen->lock);
    return count;
}

static bool make_folders(const Kitchen *kitchen, Error *error) {
    bool done = true;
    array_each(member, &kitchen->listing.members) {
        char *path = alloc_printf("%s/%s", kitchen->folder, member->path);
        done = done && (!member->is_folder || file_make_folder(path, error));
        free(path);
    }
    return done;
}

/* What an earlier run made from a file that has gone goes too, unless it was changed since. */
static void remove_stale(Kitchen *kitchen) {
    const char *name;
    json_t *record;
    void *next;
    json_object_foreach_safe(kitchen->before, next, name, record) {
        const Member *member = listing_find(&kitchen->listing, name);
        char *path = alloc_printf("%s/%s", kitchen->folder, name);
        if ((!member || member->is_folder) && stage_is_inside(name) &&
            is_as_recorded(path, record) && unlink(path) == 0) {
            json_array_append_new(kitchen->report->removed, json_string(name));
            while (strlen(dirname(path)) > strlen(kitchen->folder) && rmdir(path) == 0) {
            }
            json_object_del(kitchen->before, name);
        }
        free(path);
    }
}

static bool write_mark(const Kitchen *kitchen, const char *path, bool is_complete, Error *error) {
    json_t *mark = json_pack("{ss sb sO}", "byte_order", "little", "complete", is_complete, "files",
                             kitchen->before);
    char *text = json_dumps(mark, JSON_INDENT(1) | JSON_SORT_KEYS);
    bool done = file_write(path, bytes_of_text(text), error);
    free(text);
    json_decref(mark);
    return done;
}

static bool read_mark(Kitchen *kitchen, const char *path, Error *error) {
    json_t *mark = json_load_file(path, 0, NULL), *files = json_object_get(mark, "files");
    kitchen->before = json_is_object(files) ? json_incref(files) : json_object();
    json_decref(mark);
    DIR *folder = mark || kitchen->options->replaces ? NULL : opendir(kitchen->folder);
    bool is_empty = true;
    for (const struct dirent *entry; folder && is_empty && (entry = readdir(folder));)
        is_empty = !stage_is_plain_name(entry->d_name) || scratch_is_name(entry->d_name);
    if (folder)
        closedir(folder);
    return is_empty ||
           error_set(error, ERROR_SYSTEM, "%s has files that cook did not make; name a new folder",
                     kitchen->folder);
}

static bool check_places(const Kitchen *kitchen, const char *source, Error *error) {
    if (listing_find(&kitchen->listing, COOK_MARK))
        return error_set(error, ERROR_FOREIGN, "%s is cooked already", source);
    bool existed = access(kitchen->folder, F_OK) == 0;
    if (!file_make_folder(kitchen->folder, error))
        return false;
    if (!file_is_within(kitchen->folder, source) && !file_is_within(source, kitchen->folder))
        return true;
    if (!existed)
        rmdir(kitchen->folder);
    return error_set(error, ERROR_USAGE, "%s and %s must lie apart, with neither inside the other",
                     source, kitchen->folder);
}

static bool cook_files(Kitchen *kitchen, Error *error) {
    const Listing *listing = &kitchen->listing;
    kitchen->records = alloc_zeroed(listing->members.count, sizeof(json_t *));
    array_each(member, &listing->members) kitchen->total += member->bytes.size;
    parallel_set_limit(kitchen->options->jobs);
    bool done = make_folders(kitchen, error) &&
                parallel_each(listing->members.count, cook_file, NULL, kitchen, error);
    for (size_t i = 0; i < listing->members.count; i++)
        if (kitchen->records[i]) {
            json_t *key = asset_json_text(listing->members.items[i].path);
            json_array_extend(kitchen->report->left, json_object_get(kitchen->records[i], "left"));
            json_object_set_new(kitchen->before, json_string_value(key), kitchen->records[i]);
            json_decref(key);
        }
    free(kitchen->records);
    return done;
}

bool cook_tree(const char *source, const char *folder, const CookOptions *options,
               CookReport *report, Error *error) {
    *report = (CookReport){.left = json_array(), .removed = json_array()};
    Kitchen kitchen = {folder, options, .lock = PTHREAD_MUTEX_INITIALIZER, .report = report};
    char *mark = alloc_printf("%s/" COOK_MARK, folder);
    Asset asset;
    bool done = asset_open(source, &asset, error) &&
                ((asset_unpack(&asset, error) && listing_open(&asset, &kitchen.listing, error)) ||
                 asset_blame(&asset, error)) &&
                check_places(&kitchen, source, error) && read_mark(&kitchen, mark, error) &&
                write_mark(&kitchen, mark, false, error);
    if (done) {
        Error late;
        remove_stale(&kitchen);
        done = cook_files(&kitchen, error);
        Error *next = done ? error : &late;
        bool has_new = report->cooked || report->copied;
        done &= (!has_new || file_sync_all(folder, next)) && write_mark(&kitchen, mark, done, next);
    }
    json_decref(kitchen.before);
    listing_close(&kitchen.listing);
    asset_close(&asset);
    free(mark);
    return done;
}

bool cook_is_marked(const char *path) {
    return file_is_in(path, COOK_MARK);
}

/* Times are not compared, as a copy of the tree has others. */
static bool check_record(const char *folder, const char *name, const json_t *record, Error *error) {
    const char *stamp = json_string_value(json_object_get(record, "output"));
    char *path = alloc_printf("%s/%s", folder, name);
    const char *flaw = access(path, F_OK) != 0 ? "is missing"
                       : !stamp || strncmp(stamp, RECIPE " ", sizeof RECIPE) != 0
                           ? "was cooked by another version of ferry"
                           : NULL;
    free(path);
    return !flaw || error_set(error, ERROR_DAMAGED, "%s is stale: %s %s; run ferry cook again",
                              folder, name, flaw);
}

bool cook_check_tree(const char *folder, Error *error) {
    char *path = alloc_printf("%s/" COOK_MARK, folder);
    json_t *mark = json_load_file(path, 0, NULL), *record;
    bool done = json_is_true(json_object_get(mark, "complete")) ||
                error_set(error, ERROR_DAMAGED,
                          "%s is stale: its cooking did not finish; run ferry cook again", folder);
    const char *name;
    json_object_foreach(json_object_get(mark, "files"), name, record) {
        done = done && check_record(folder, name, record, error);
    }
    json_decref(mark);
    free(path);
    return done;
}
