#include "packs/dump.h"

#include "base/file.h"
#include "base/log.h"
#include "base/map.h"
#include "formats/png.h"
#include "packs/named.h"
#include "packs/worker.h"

#include <unistd.h>

/* A film makes new textures faster than they can be written, and has to wait. */
enum { MOST_WAITING = 256, MOST_REMEMBERED = 1 << 16 };

struct PackDump {
    char *folder;
    PackWorker *worker;
    Map seen; /* By FrameImage.id */
};

typedef struct Job {
    const char *folder;
    FrameImage *texture;
} Job;

PackDump *pack_dump_open(const char *folder, Error *error) {
    if (!file_make_folder(folder, error))
        return NULL;
    PackDump *dump = alloc_zeroed(1, sizeof *dump);
    *dump = (PackDump){alloc_printf("%s", folder), .worker = pack_worker_create()};
    return dump;
}

void pack_dump_close(PackDump *dump) {
    if (!dump)
        return;
    pack_worker_destroy(dump->worker);
    map_clear(&dump->seen, NULL);
    free(dump->folder);
    free(dump);
}

static bool write_levels(const FrameImage *image, const char *folder, const char *name,
                         bool replaces, Error *error) {
    const uint8_t *pixels = image->pixels;
    bool done = true;
    for (uint32_t level = 0; done && level < image->levels; level++) {
        uint32_t width = frame_level_size(image->width, level);
        uint32_t height = frame_level_size(image->height, level);
        char *path = level ? alloc_printf("%s/%s_mip%u.png", folder, name, level)
                           : alloc_printf("%s/%s.png", folder, name);
        if (replaces || access(path, F_OK) != 0)
            done = png_write(path, pixels, width, height, error);
        free(path);
        pixels += (size_t)4 * width * height;
    }
    return done;
}

bool pack_dump_image(const FrameImage *image, const char *folder, const char *name, Error *error) {
    return write_levels(image, folder, name, true, error);
}

/* A file that is there may have been painted over. */
static void run_job(void *context) {
    Job *job = context;
    Error error;
    if (!write_levels(job->texture, job->folder, job->texture->name, false, &error))
        log_once(LOG_NOTICE, "%s; not every texture is dumped", error.message);
    frame_image_release(job->texture);
    free(job);
}

static void add(void *context, FrameImage *texture) {
    PackDump *dump = context;
    if (map_get(&dump->seen, texture->id))
        return;
    if (dump->seen.count == MOST_REMEMBERED)
        map_clear(&dump->seen, NULL);
    map_put(&dump->seen, texture->id, dump);
    Job *job = alloc_zeroed(1, sizeof *job);
    *job = (Job){dump->folder, frame_image_retain(texture)};
    pack_worker_wait(dump->worker, MOST_WAITING);
    pack_worker_add(dump->worker, run_job, job);
}

void pack_dump_frame(PackDump *dump, const Frame *frame) {
    pack_each_named(frame, add, dump);
}
