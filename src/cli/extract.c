/* ferry extract: writes a disc's files, a save state's memory or a capture's pictures into a
 * folder. */
#include "formats/disc/extract.h"

#include "base/file.h"
#include "base/state.h"
#include "capture/extract.h"
#include "cli/command.h"
#include "cli/outputs.h"
#include "cli/signals.h"
#include "console/playback.h"
#include "formats/state_file.h"
#include "render/reader.h"

enum { OPTION_OUTPUT };

static const Option options[] = {
    [OPTION_OUTPUT] = {"output", "DIR", "where to put them; -o is the same"},
};

static bool extract_state(const char *path, const char *folder, Error *error) {
    static const char *const memories[] = {"ram", "ram2"};
    StateFile state;
    if (!state_file_read(path, &state, error))
        return false;
    bool done = state_find(state.records, "ram").size
                    ? file_make_folder(folder, error)
                    : error_set(error, ERROR_DAMAGED, "%s: the state holds no memory", path);
    for (size_t i = 0; done && i < COUNT_OF(memories); i++) {
        Bytes memory = state_find(state.records, memories[i]);
        char *output = alloc_printf("%s/%s.bin", folder, memories[i]);
        done = !memory.size || (outputs_check((const char *[]){output}, 1, &path, 1, error) &&
                                file_write(output, memory, error));
        free(output);
    }
    file_free(&state.records);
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

static bool run(const Arguments *arguments, Error *error) {
    const char *folder = arguments_value(arguments, OPTION_OUTPUT);
    if (!folder)
        return error_set(error, ERROR_USAGE, "extract needs a folder to write to: -o DIR");
    if (state_file_recognise(arguments->operand))
        return extract_state(arguments->operand, folder, error);
    if (playback_recognise(arguments->operand))
        return extract_capture(arguments->operand, folder, error);
    Progress progress = {.label = "Extracting"};
    bool done = disc_extract(arguments->operand, folder, &progress, signals_catch(), error);
    progress_finish(&progress);
    return done;
}

const Command command_extract = {
    .name = "extract",
    .operand = "FILE",
    .summary = "Writes a disc's files to DIR/files, and its program and header to DIR/sys; a "
               "save state's memory to DIR/ram.bin; or a capture's textures and copies.",
    .needs_operand = true,
    .options = options,
    .option_count = COUNT_OF(options),
    .letter = 'o',
    .run = run,
};
