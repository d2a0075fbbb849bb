#include "console/save_file.h"

#include "base/alloc.h"
#include "base/file.h"
#include "base/spare.h"
#include "console/save_alerts.h"

#include <unistd.h>
#include <xxhash.h>

enum { QUIET_FRAMES = 60, RETRY_FRAMES = 300, MOST_FRAMES = 1800 };

bool save_file_open(SaveFile *file, const char *folder, const char *name, size_t limit,
                    Error *error) {
    if (!folder)
        return true;
    file->path = alloc_printf("%s/%s", folder, name);
    Bytes bytes = {0};
    file->is_stored = access(file->path, F_OK) == 0;
    if (file->is_stored && !file_read(file->path, limit, &bytes, error))
        return false;
    file->data = (uint8_t *)bytes.data;
    file->size = bytes.size;
    file->stored = XXH3_64bits(bytes.data, bytes.size);
    return true;
}

/* If a second ferry or the user has replaced the file meanwhile, both versions must survive. */
static void avoid_conflict(SaveFile *file) {
    Bytes found = {0};
    Error error;
    if (access(file->path, F_OK) == 0 &&
        !(file->is_stored && file_read(file->path, file->size, &found, &error) &&
          XXH3_64bits(found.data, found.size) == file->stored)) {
        char *other = alloc_printf("%s.%08x", file->path, arc4random());
        save_alert_conflict("%s was changed by something else; this run saves to %s", file->path,
                            other);
        free(file->path);
        file->path = other;
    }
    file_free(&found);
}

bool save_file_write(SaveFile *file, Error *error) {
    file->wait = file->waited = 0;
    uint64_t hash = XXH3_64bits(file->data, file->size);
    if (!file->path || (file->is_stored && hash == file->stored))
        return true;
    int lock;
    bool done = file_lock(file->path, &lock, error);
    if (done)
        avoid_conflict(file);
    done = done && file_write_keeping(file->path, (Bytes){file->data, file->size}, error);
    file_unlock(lock);
    if (done) {
        file->is_stored = true;
        file->stored = hash;
    }
    return done;
}

void save_file_changed(SaveFile *file) {
    file->was_changed = true;
    file->wait = QUIET_FRAMES;
}

static bool write_and_tell(SaveFile *file) {
    Error error;
    bool done = save_file_write(file, &error);
    save_alert_outcome(&file->is_failing, done ? NULL : &error);
    return done;
}

void save_file_tick(SaveFile *file) {
    if (!file->wait)
        return;
    file->wait--;
    file->waited++;
    if ((!file->wait || file->waited == MOST_FRAMES) && !write_and_tell(file))
        file->wait = RETRY_FRAMES;
}

void save_file_close(SaveFile *file) {
    if (file->wait && !write_and_tell(file))
        spare_rescue(file->path, (Bytes){file->data, file->size});
    free(file->data);
    free(file->path);
    *file = (SaveFile){0};
}
