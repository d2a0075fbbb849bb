/* ferry extract: writes a disc's files into a folder. */
#include "formats/disc/extract.h"

#include "cli/command.h"
#include "cli/signals.h"

enum { OPTION_OUTPUT };

static const Option options[] = {
    [OPTION_OUTPUT] = {"output", "DIR", "where to put them; -o is the same"},
};

static bool run(const Arguments *arguments, Error *error) {
    const char *folder = arguments_value(arguments, OPTION_OUTPUT);
    if (!folder)
        return error_set(error, ERROR_USAGE, "extract needs a folder to write to: -o DIR");
    Progress progress = {.label = "Extracting"};
    bool done = disc_extract(arguments->operand, folder, &progress, signals_catch(), error);
    progress_finish(&progress);
    return done;
}

const Command command_extract = {
    .name = "extract",
    .operand = "FILE",
    .summary = "Writes a disc's files to DIR/files, and its program and header to DIR/sys.",
    .needs_operand = true,
    .options = options,
    .option_count = COUNT_OF(options),
    .letter = 'o',
    .run = run,
};
