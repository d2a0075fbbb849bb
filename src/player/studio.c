#include "player/studio.h"

#include "base/file.h"
#include "base/log.h"
#include "capture/tape.h"
#include "packs/dump.h"
#include "packs/pack.h"
#include "render/reader.h"

#include <unistd.h>

struct Studio {
    StudioOptions options;
    Pack *pack;
    PackDump *dump;
    Tape *tape;
    bool asked; /* By the user, who gets a capture once the tape is full. */
};

static void open_pack(Studio *studio) {
    const Settings *settings = studio->options.settings;
    const char *id = studio->options.game->id;
    char *usual = file_home_path(FILE_HOME_DATA, "textures");
    const char *root = *settings->textures_folder ? settings->textures_folder : usual;
    studio->pack = pack_open(&(PackOptions){root, id, (size_t)settings->textures_memory_mib << 20,
                                            .waits = !studio->options.real_time});
    if (studio->pack)
        log_notice("using a texture pack of %zu pictures from %s", pack_counts(studio->pack).files,
                   root);
    else if (root != usual)
        log_notice("%s has no texture pack for this game; one would go in %s/%s", root, root, id);
    free(usual);
}

static bool open_dump(Studio *studio, Error *error) {
    char *folder =
        alloc_printf("%s/%s", studio->options.settings->textures_dump, studio->options.game->id);
    studio->dump = pack_dump_open(folder, error);
    free(folder);
    return studio->dump;
}

Studio *studio_create(const StudioOptions *options, Error *error) {
    Studio *studio = alloc_zeroed(1, sizeof *studio);
    studio->options = *options;
    if (*options->settings->textures_dump && !open_dump(studio, error)) {
        studio_destroy(studio);
        return NULL;
    }
    if (options->settings->textures_load)
        open_pack(studio);
    if (options->captures)
        studio->tape = tape_create();
    return studio;
}

void studio_destroy(Studio *studio) {
    if (!studio)
        return;
    tape_destroy(studio->tape);
    pack_dump_close(studio->dump);
    pack_close(studio->pack);
    free(studio);
}

bool studio_capture(Studio *studio, const char *path, Error *error) {
    FrameReader *exact = render_reader_create();
    Capture capture = {.frame = tape_cut(studio->tape, exact, error)};
    render_reader_destroy(exact);
    snprintf(capture.console, sizeof capture.console, "%s", studio->options.game->console);
    snprintf(capture.id, sizeof capture.id, "%s", studio->options.game->id);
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
static void answer(Studio *studio, Presenter *presenter) {
    char *folder = file_home_path(FILE_HOME_DATA, "captures");
    char *path = unused_path(folder, studio->options.game->id);
    Error error;
    bool done = file_make_folder(folder, &error) && studio_capture(studio, path, &error);
    const char *notice = done ? "frame captured" : "frame not captured";
    log_notice("%s: %s", notice, done ? path : error.message);
    if (presenter->tell)
        presenter->tell(presenter, notice);
    free(path);
    free(folder);
    studio->asked = false;
    if (!studio->options.captures) {
        tape_destroy(studio->tape);
        studio->tape = NULL;
    }
}

static bool read_shown(void *renderer, FrameImage *target, uint8_t *pixels, Error *error) {
    return render_read_image(renderer, target, pixels, error);
}

bool studio_add_frame(Studio *studio, Presenter *presenter, const Frame *frame, Error *error) {
    if (studio->dump)
        pack_dump_frame(studio->dump, frame);
    if (studio->pack)
        pack_apply(studio->pack, frame);
    studio->asked |= atomic_exchange(&presenter->wants_capture, false);
    if (studio->asked && !studio->tape)
        studio->tape = tape_create();
    FrameReader shown = {.read = read_shown, .context = presenter->renderer};
    if (studio->tape && !tape_add(studio->tape, frame, &shown, error))
        return false;
    if (studio->asked && tape_is_full(studio->tape))
        answer(studio, presenter);
    return true;
}
