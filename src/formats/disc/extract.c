/* All is written into a hidden folder, and moved into place when it is whole. Threads take windows
 * of the volume in turn, so that each block is unpacked once however the files fall. */
#include "formats/disc/extract.h"

#include "base/file.h"
#include "base/order.h"
#include "base/parallel.h"
#include "base/stage.h"
#include "base/text.h"
#include "formats/disc/folder.h"
#include "formats/disc/layout.h"
#include "formats/disc/names.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    WINDOW_SIZE = 4 << 20,
    BUFFER_SIZE = 256 << 10,
    THREAD_LIMIT = 8,
    BLOCKS_AT_ONCE_LIMIT = 256 << 20, /* Fewer threads serve an image with huge blocks. */
};

/* What appears in the folder; a GameCube disc has only the first two. */
static const char *const results[] = {"files", "sys", "disc", "ticket.bin", "tmd.bin", "cert.bin"};

typedef struct Output {
    DiscExtent extent;
    char *path;
} Output;

typedef struct Extraction {
    const char *image, *folder;
    Stage stage;
    Disc *disc;
    DiscVolume *volume;
    size_t result_count;
    ARRAY(Output) outputs; /* By offset. */
    uint64_t total;
    Progress *progress;
    const atomic_bool *interrupted;

    pthread_mutex_t lock; /* Guards the rest, and the progress. */
    size_t unfinished;    /* The first output that reaches past the cursor. */
    uint64_t cursor, done;
    bool failed;
    Error *error;
} Extraction;

typedef struct Window {
    size_t first_output;
    uint64_t start, end, written;
} Window;

/* Names a path in the stage as it would have been named in the end. */
static bool failed_on(const Extraction *job, const char *path, Error *error) {
    const char *name = path + strlen(job->stage.hidden);
    if (errno == EEXIST)
        error_format(error, ERROR_DAMAGED, "%s: the file table lists %s twice", job->image,
                     name + 1);
    else
        error_format(error, ERROR_SYSTEM, "%s%s: %s", job->folder, name, strerror(errno));
    text_blank_controls(error->message);
    return false;
}

static bool is_interrupted(const Extraction *job, Error *error) {
    return job->interrupted && *job->interrupted &&
           !error_set(error, ERROR_SYSTEM, "interrupted; nothing was extracted");
}

/* Takes over the path. */
static bool add_output(Extraction *job, char *path, DiscExtent extent) {
    array_push(&job->outputs, (Output){extent, path});
    job->total += extent.size;
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return (file >= 0 && close(file) == 0) || failed_on(job, path, job->error);
}

static bool add_folder(const Extraction *job, char *path) {
    bool done = mkdir(path, 0777) == 0 || failed_on(job, path, job->error);
    free(path);
    return done;
}

static char *staged(const Extraction *job, const char *name) {
    return alloc_printf("%s/%s", job->stage.hidden, name);
}

static bool add_files(Extraction *job) {
    const DiscContents *contents = disc_volume_contents(job->volume);
    char *root = staged(job, "files");
    bool done = true;
    for (size_t i = 0; done && i < contents->files.count; i++) {
        const DiscFile *file = &contents->files.items[i];
        char *path = disc_file_path(contents, disc_info(job->disc)->region, i, root, job->error);
        done = !path             ? error_prefix(job->error, job->image)
               : file->is_folder ? add_folder(job, path)
                                 : add_output(job, path, file->extent);
        done = done && !is_interrupted(job, job->error);
    }
    free(root);
    return done;
}

static bool add_system_files(Extraction *job) {
    const DiscContents *contents = disc_volume_contents(job->volume);
    const DiscExtent extents[] = {
        [DISC_PART_HEADER] = {0, DISC_HEADER_SIZE},
        [DISC_PART_BI2] = {DISC_BI2, DISC_BI2_SIZE},
        [DISC_PART_APPLOADER] = contents->apploader,
        [DISC_PART_DOL] = contents->dol,
        [DISC_PART_FST] = contents->fst,
    };
    bool done = add_folder(job, staged(job, "sys"));
    for (DiscPart part = 0; done && part < COUNT_OF(extents); part++)
        done = add_output(job, staged(job, disc_part_name(part)), extents[part]);
    return done;
}

static bool write_wii_files(const Extraction *job) {
    const DiscContents *contents = disc_volume_contents(job->volume);
    uint8_t region[WII_REGION_SIZE];
    const Bytes parts[DISC_PARTS] = {
        [DISC_PART_WII_HEADER] = {disc_info(job->disc)->header, WII_HEADER_SIZE},
        [DISC_PART_WII_REGION] = {region, sizeof region},
        [DISC_PART_TICKET] = contents->ticket,
        [DISC_PART_TMD] = contents->tmd,
        [DISC_PART_CERTIFICATES] = contents->certificates,
    };
    bool done = add_folder(job, staged(job, "disc")) &&
                disc_read(job->disc, WII_REGION, region, sizeof region, job->error);
    for (DiscPart part = DISC_PART_WII_HEADER; done && part < DISC_PARTS; part++) {
        char *path = staged(job, disc_part_name(part));
        done = file_write(path, parts[part], job->error);
        free(path);
    }
    return done;
}

static bool check_room(const Extraction *job) {
    /* Files may share their data, but no real disc does so many times over. */
    if (job->total > 4 * disc_info(job->disc)->capacity)
        return error_set(job->error, ERROR_DAMAGED,
                         "%s: the file table lists far more than the disc can hold", job->image);
    struct statvfs status;
    if (statvfs(job->stage.hidden, &status) == 0 && status.f_blocks &&
        job->total / status.f_frsize > status.f_bavail)
        return error_set(job->error, ERROR_SYSTEM, "%s: there is no room for %" PRIu64 " MB",
                         job->folder, job->total / 1000000);
    return true;
}

static bool write_all(int file, const uint8_t *data, size_t size, uint64_t offset) {
    for (ssize_t wrote; size > 0; data += wrote, size -= wrote, offset += wrote) {
        wrote = pwrite(file, data, size, (off_t)offset);
        if (wrote < 0)
            return false;
    }
    return true;
}

static bool copy_range(const Extraction *job, DiscVolume *volume, const Output *output,
                       uint64_t start, uint64_t end, Error *error) {
    int file = open(output->path, O_WRONLY | O_CLOEXEC);
    if (file < 0)
        return failed_on(job, output->path, error);
    uint8_t *buffer = alloc_resize(NULL, BUFFER_SIZE, 1);
    bool done = true;
    for (uint64_t at = start; done && at < end; at += BUFFER_SIZE) {
        size_t size = MIN(end - at, (uint64_t)BUFFER_SIZE);
        done = disc_volume_read(volume, at, buffer, size, error) &&
               (write_all(file, buffer, size, at - output->extent.offset) ||
                failed_on(job, output->path, error));
    }
    free(buffer);
    return close(file) == 0 || !done ? done : failed_on(job, output->path, error);
}

static bool copy_window(const Extraction *job, DiscVolume *volume, Window *window, Error *error) {
    for (size_t i = window->first_output; i < job->outputs.count; i++) {
        const Output *output = &job->outputs.items[i];
        if (output->extent.offset >= window->end)
            break;
        uint64_t start = MAX(window->start, output->extent.offset);
        uint64_t end = MIN(window->end, output->extent.offset + output->extent.size);
        if (start >= end)
            continue;
        if (is_interrupted(job, error) || !copy_range(job, volume, output, start, end, error))
            return false;
        window->written += end - start;
    }
    return true;
}

/* Counts the window that was just written, and replaces it with the next, if there is one. */
static bool take_window(Extraction *job, const DiscVolume *volume, Window *window) {
    pthread_mutex_lock(&job->lock);
    job->done += window->written;
    if (job->progress)
        progress_update(job->progress, job->done, job->total);
    bool found = false;
    while (!found && !job->failed && job->unfinished < job->outputs.count) {
        DiscExtent extent = job->outputs.items[job->unfinished].extent;
        uint64_t start = MAX(job->cursor, extent.offset);
        found = start < extent.offset + extent.size;
        if (found) {
            job->cursor = disc_volume_block_end(volume, start + WINDOW_SIZE - 1);
            *window = (Window){job->unfinished, start, job->cursor, 0};
        } else {
            job->unfinished++;
        }
    }
    pthread_mutex_unlock(&job->lock);
    return found;
}

static void fail(Extraction *job, const Error *error) {
    pthread_mutex_lock(&job->lock);
    if (!job->failed)
        *job->error = *error;
    job->failed = true;
    pthread_mutex_unlock(&job->lock);
}

static void copy_windows(Extraction *job, DiscVolume *volume) {
    Error error;
    for (Window window = {0}; take_window(job, volume, &window);)
        if (!copy_window(job, volume, &window, &error))
            fail(job, &error);
}

static bool has_windows(Extraction *job) {
    pthread_mutex_lock(&job->lock);
    bool has = !job->failed && job->unfinished < job->outputs.count;
    pthread_mutex_unlock(&job->lock);
    return has;
}

/* A round is one reader of the image. Those for which there was no core find nothing left. */
static bool copy_share(void *context, size_t index, unsigned slot, Error *error) {
    (void)slot;
    Extraction *job = context;
    if (!index) {
        copy_windows(job, job->volume);
    } else if (has_windows(job)) {
        Disc *disc = disc_open(job->image, error);
        DiscVolume *volume = disc ? disc_open_game(disc, error) : NULL;
        if (volume)
            copy_windows(job, volume);
        else
            fail(job, error);
        disc_volume_close(volume);
        disc_close(disc);
    }
    return true;
}

static size_t reader_count(const Extraction *job) {
    /* A folder may have changed by the time that another thread has laid it out. */
    if (strcmp(disc_info(job->disc)->container, "folder") == 0)
        return 1;
    uint64_t second = disc_volume_block_end(job->volume, 0);
    uint64_t block_size = disc_volume_block_end(job->volume, second) - second;
    size_t count = MAX(BLOCKS_AT_ONCE_LIMIT / block_size, 1U);
    return MIN(MIN(count, job->total / WINDOW_SIZE + 1), (size_t)THREAD_LIMIT);
}

static bool copy_outputs(Extraction *job) {
    qsort(job->outputs.items, job->outputs.count, sizeof(Output), order_by_u64);
    parallel_each(reader_count(job), copy_share, NULL, job, NULL);
    return !job->failed;
}

static bool check_vacant(const Extraction *job) {
    bool vacant = true;
    for (size_t i = 0; vacant && i < job->result_count; i++) {
        char *path = alloc_printf("%s/%s", job->folder, results[i]);
        struct stat status;
        if (lstat(path, &status) == 0)
            vacant = error_set(job->error, ERROR_SYSTEM,
                               "%s is already there; move it, or name another folder", path);
        free(path);
    }
    return vacant;
}

static bool extract_through_stage(Extraction *job) {
    bool done = stage_begin_whole(&job->stage, job->folder, job->error) && add_files(job) &&
                add_system_files(job) && check_room(job) &&
                (!disc_info(job->disc)->is_wii || write_wii_files(job)) && copy_outputs(job) &&
                stage_commit(&job->stage, false, job->error);
    stage_end(&job->stage);
    return done;
}

bool disc_extract(const char *image, const char *folder, Progress *progress,
                  const atomic_bool *interrupted, Error *error) {
    Extraction job = {.image = image,
                      .folder = folder,
                      .disc = disc_open(image, error),
                      .progress = progress,
                      .interrupted = interrupted,
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .error = error};
    job.volume = job.disc ? disc_open_game(job.disc, error) : NULL;
    job.result_count = job.volume && disc_info(job.disc)->is_wii ? COUNT_OF(results) : 2;
    bool done = job.volume && check_vacant(&job) && extract_through_stage(&job);
    array_each(output, &job.outputs) free(output->path);
    free(job.outputs.items);
    disc_volume_close(job.volume);
    disc_close(job.disc);
    return done;
}
