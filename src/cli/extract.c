/* ferry extract: writes what a disc, an archive, an asset, a save state or a capture holds into a
 * folder. */
#include "formats/disc/extract.h"

#include "base/file.h"
#include "base/log.h"
#include "capture/extract.h"
#include "cli/inputs.h"
#include "cli/outputs.h"
#include "cli/signals.h"
#include "console/playback.h"
#include "content/extract.h"
#include "formats/png.h"
#include "formats/states/snapshot.h"
#include "render/reader.h"

enum { OPTION_OUTPUT, OPTION_ALL };

static const Option options[] = {
    [OPTION_OUTPUT] = {"output", "DIR", "where to put them; -o is the same"},
    [OPTION_ALL] = {"all", NULL, "go on into each archive, and write each asset as ordinary files"},
};

/* Takes the bytes. None are no file. */
static bool write_part(const char *path, const char *folder, const char *name, Bytes bytes,
                       Error *error) {
    char *output = alloc_printf("%s/%s", folder, name);
    bool done = !bytes.size || (outputs_check((const char *[]){output}, 1, &path, 1, error) &&
                                file_write(output, bytes, error));
    free(output);
    file_free(&bytes);
    return done;
}

static bool extract_state(const char *path, const char *folder, Error *error) {
    static const char *const names[] = {"ram.bin", "ram2.bin", "scratchpad.bin", "vram.bin"};
    Snapshot state;
    bool done = snapshot_open(path, &state, error) && file_make_folder(folder, error);
    Bytes memories[] = {state.ram, state.ram2, state.scratchpad, state.vram}, png;
    for (size_t i = 0; done && i < COUNT_OF(names); i++)
        done = write_part(path, folder, names[i], snapshot_copy(&state, memories[i]), error);
    Picture frame;
    if (done && snapshot_picture(&state, &frame, &(Error){0})) {
        done = png_encode(frame.pixels, frame.width, frame.height, &png, error) &&
               write_part(path, folder, "frame.png", png, error);
        free(frame.pixels);
    }
    snapshot_close(&state);
    return done;
}

static bool extract_capture(const char *path, const char *folder, Error *error) {
    Playback *playback = playback_open(path, error);
    if (!playback)
        return false;
    FrameReader *exact = render_reader_create();
    bool done = playback->capture.frame
                    ? capture_extract(&playback->capture, exact, folder, error)
                    : error_set(error, ERROR_UNSUPPORTED,
                                "%s: make a capture of the log first, with 'ferry convert'", path);
    render_reader_destroy(exact);
    playback_close(playback);
    return done;
}

static bool extract_any_asset(Asset *asset, const char *folder, bool descends, Progress *progress,
                              Error *error) {
    Stage stage;
    Extraction job = {&stage, descends, progress, .interrupted = signals_catch()};
    bool done = stage_begin_whole(&stage, folder, error) && extract_asset(asset, &job, error) &&
                stage_commit(&stage, false, error);
    stage_end(&stage);
    progress_finish(progress);
    if (done && job.failures)
        log_notice("%ju files could not be opened, and were only copied", (uintmax_t)job.failures);
    return done;
}

static bool extract(const Arguments *arguments, Asset *asset, const char *path, const char *folder,
                    Error *error) {
    bool descends = arguments_value(arguments, OPTION_ALL);
    Progress progress = {.label = "Extracting"};
    if (path && snapshot_recognise(path))
        return extract_state(path, folder, error);
    if (path && playback_recognise(path))
        return extract_capture(path, folder, error);
    if (descends && !asset->path && !asset_open(arguments->operand, asset, error))
        return false;
    if (!path || descends || asset->format == &asset_n64_rom)
        return extract_any_asset(asset, folder, descends, &progress, error);
    bool done = disc_extract(path, folder, &progress, signals_catch(), error);
    progress_finish(&progress);
    return done;
}

static bool run(const Arguments *arguments, Error *error) {
    const char *path, *folder = arguments_value(arguments, OPTION_OUTPUT);
    if (!folder)
        return error_set(error, ERROR_USAGE, "extract needs a folder to write to: -o DIR");
    Asset asset;
    bool done = inputs_open(arguments->operand, &asset, &path, error) &&
                extract(arguments, &asset, path, folder, error);
    asset_close(&asset);
    return done;
}

const Command command_extract = {
    .name = "extract",
    .operand = "FILE",
    .summary = "Writes out a disc, to DIR/files and DIR/sys; an archive's files; an asset, as "
               "ordinary files; a save state's memory and frame; or a capture's textures.",
    .example = {"game.rvz -o game --all", "write out all that is on a disc, as ordinary files"},
    .needs_operand = true,
    .descends = true,
    .options = options,
    .option_count = COUNT_OF(options),
    .letter = 'o',
    .run = run,
};
