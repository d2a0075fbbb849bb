#include "player/workshop.h"

#include "base/file.h"
#include "base/log.h"
#include "capture/tape.h"
#include "packs/dump.h"
#include "packs/pack.h"
#include "render/reader.h"

#include <unistd.h>

struct Workshop {
    WorkshopOptions options;
    Pack *pack;
    PackDump *dump;
    Tape *tape;
    bool asked; /* By the user, who gets a capture once the tape is full. */
};

static void open_pack(Workshop *workshop) {
    const Settings *settings = workshop->options.settings;
    const char *id = workshop->options.game->id;
    char *usual = file_home_path(FILE_HOME_DATA, "textures");
    const char *root = *settings->textures_folder ? settings->textures_folder : usual;
    workshop->pack = pack_open(&(PackOptions){root, id, (size_t)settings->textures_memory_mib << 20,
                                              .waits = !workshop->options.real_time});
    if (workshop->pack)
        log_notice("using a texture pack of %zu pictures from %s",
                   pack_counts(workshop->pack).files, root);
    else if (root != usual)
        log_notice("%s has no texture pack for this game; one would go in %s/%s", root, root, id);
    free(usual);
}

static bool open_dump(Workshop *workshop, Error *error) {
    char *folder = alloc_printf("%s/%s", workshop->options.settings->textures_dump,
                                workshop->options.game->id);
    workshop->dump = pack_dump_open(folder, error);
    free(folder);
    return workshop->dump;
}

Workshop *workshop_create(const WorkshopOptions *options, Error *error) {
    Workshop *workshop = alloc_zeroed(1, sizeof *workshop);
    workshop->options = *options;
    if (*options->settings->textures_dump && !open_dump(workshop, error)) {
        workshop_destroy(workshop);
        return NULL;
    }
    if (options->settings->textures_load)
        open_pack(workshop);
    if (options->captures)
        workshop->tape = tape_create();
    return workshop;
}

void workshop_destroy(Workshop *workshop) {
    if (!workshop)
        return;
    tape_destroy(workshop->tape);
    pack_dump_close(workshop->dump);
    pack_close(workshop->pack);
    free(workshop);
}

bool workshop_capture(Workshop *workshop, const char *path, Error *error) {
    FrameReader *exact = render_reader_create();
    Capture capture = {.frame = tape_cut(workshop->tape, exact, error)};
    render_reader_destroy(exact);
    snprintf(capture.console, sizeof capture.console, "%s", workshop->options.game->console);
    snprintf(capture.id, sizeof capture.id, "%s", workshop->options.game->id);
    Bytes file = {0};
    bool done =
        ((capture.frame && capture_pack(&capture, &file, error)) || error_prefix(error, path)) &&
        file_write(path, file, error);
    file_free(&file);
    frame_destroy(capture.frame);
    return done;
}

/* The caller frees it. */
static char *unused_path(const char *folder, const char *id) {
    for (unsigned number = 1;; number++) {
        char *path = alloc_printf("%s/%s-%u.capture", folder, id, number);
        if (access(path, F_OK) != 0)
            return path;
        free(path);
    }
}

/* A capture that fails is no reason to end the game. */
static void answer(Workshop *workshop, Presenter *presenter) {
    char *folder = file_home_path(FILE_HOME_DATA, "captures");
    char *path = unused_path(folder, workshop->options.game->id);
    Error error;
    bool done = file_make_folder(folder, &error) && workshop_capture(workshop, path, &error);
    const char *notice = done ? "frame captured" : "frame not captured";
    log_notice("%s: %s", notice, done ? path : error.message);
    if (presenter->tell)
        presenter->tell(presenter, notice);
    free(path);
    free(folder);
    workshop->asked = false;
    if (!workshop->options.captures) {
        tape_destroy(workshop->tape);
        workshop->tape = NULL;
    }
}

static bool read_shown(void *renderer, FrameImage *target, uint8_t *pixels, Error *error) {
    return render_read_image(renderer, target, pixels, error);
}

bool workshop_add_frame(Workshop *workshop, Presenter *presenter, const Frame *frame,
                        Error *error) {
    if (workshop->dump)
        pack_dump_frame(workshop->dump, frame);
    if (workshop->pack)
        pack_apply(workshop->pack, frame);
    workshop->asked |= atomic_exchange(&presenter->wants_capture, false);
    if (workshop->asked && !workshop->tape)
        workshop->tape = tape_create();
    FrameReader shown = {.read = read_shown, .context = presenter->renderer};
    if (workshop->tape && !tape_add(workshop->tape, frame, &shown, error))
        return false;
    if (workshop->asked && tape_is_full(workshop->tape))
        answer(workshop, presenter);
    return true;
}

bool workshop_needs_all(const Workshop *workshop) {
    return workshop && workshop->tape;
}
