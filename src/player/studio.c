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

Studio *studio_create(const StudioOptions *options, Error *error) {
    Studio *studio = alloc_zeroed(1, sizeof *studio);
    studio->options = *options;
    (void)error;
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

static bool read_shown(void *renderer, FrameImage *target, uint8_t *pixels, Error *error) {
    return render_read_image(renderer, target, pixels, error);
}

bool studio_add_frame(Studio *studio, Presenter *presenter, const Frame *frame, Error *error) {
    FrameReader shown = {.read = read_shown, .context = presenter->renderer};
    if (studio->tape && !tape_add(studio->tape, frame, &shown, error))
        return false;
    return true;
}
