#include "base/spare.h"

#include "base/alloc.h"
#include "base/file.h"
#include "base/log.h"

#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

char *spare_folder(unsigned place) {
    const char *places[SPARE_PLACES] = {getenv("TMPDIR"), "/var/tmp", "/tmp", "/dev/shm"};
    if (!places[place] || *places[place] != '/')
        return NULL;
    char *folder = alloc_printf("%s/ferry-%u", places[place], geteuid());
    struct stat status;
    mkdir(folder, S_IRWXU);
    if (!lstat(folder, &status) && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
        !(status.st_mode & (S_IRWXG | S_IRWXO)) && !access(folder, W_OK))
        return folder;
    free(folder);
    return NULL;
}

static struct {
    char *folders[SPARE_PLACES];
    bool is_used[SPARE_PLACES], has_lost;
} rescues;

static char *make_rescue_folder(unsigned place) {
    char *spare = spare_folder(place), date[32];
    if (!spare)
        return NULL;
    strftime(date, sizeof date, "%Y-%m-%d", localtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    char *folder = alloc_printf("%s/unsaved-%s-XXXXXX", spare, date);
    free(spare);
    if (mkdtemp(folder))
        return folder;
    free(folder);
    return NULL;
}

/* The way back up, with "..", must not lead out of the run's folder. */
static bool copy_to(const char *folder, const char *path, Bytes bytes) {
    for (const char *up; (up = strstr(path, "../"));)
        path = up + strlen("../");
    path += *path == '/';
    bool done = file_write_in(folder, path, bytes, &(Error){0});
    if (done)
        log_notice("a save that could not be written is copied to %s/%s", folder, path);
    return done;
}

void spare_rescue(const char *path, Bytes bytes) {
    for (unsigned place = 0; place < SPARE_PLACES; place++) {
        char **folder = &rescues.folders[place];
        *folder = *folder ? *folder : make_rescue_folder(place);
        if (*folder && copy_to(*folder, path, bytes)) {
            rescues.is_used[place] = true;
            return;
        }
    }
    rescues.has_lost = true;
}

bool spare_check_rescues(Error *error) {
    bool is_well = !rescues.has_lost ||
                   error_set(error, ERROR_SYSTEM, "the game's last save could be written nowhere");
    for (unsigned place = 0; place < SPARE_PLACES; place++) {
        char *folder = rescues.folders[place];
        if (is_well && rescues.is_used[place])
            is_well = error_set(error, ERROR_SYSTEM,
                                "the game's last save is not in its place; copy it there from %s",
                                folder);
        if (folder && !rescues.is_used[place])
            file_remove_tree(folder);
        free(folder);
    }
    memset(&rescues, 0, sizeof rescues);
    return is_well;
}
