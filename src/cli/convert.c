/* ferry convert: turns one file into another kind, which the new name's ending gives. */
#include "cli/command.h"
#include "cli/outputs.h"
#include "formats/format.h"
#include "formats/png.h"

#include <stdio.h>
#include <unistd.h>

/* Each is also one of play's. */
static const Option options[] = {
    {"draw", "N", "draw a capture only up to this draw"},
    {"frames", "N", "take a FIFO log's Nth frame, not its last"},
    {"set", "KEY=VALUE", "change a setting, such as an enhancement; may be repeated"},
};

typedef struct Conversion {
    Format from;
    const char *ending;
    bool (*run)(const Arguments *arguments, const char *option, Error *error);
    const char *option; /* For those that are played: the one of play's that names the output. */
} Conversion;

static void give(Arguments *arguments, const char *name, const char *value) {
    for (size_t i = 0; i < command_play.option_count; i++)
        if (!strcmp(command_play.options[i].name, name))
            array_push(&arguments->options, (Given){i, value});
}

static bool play(const Arguments *arguments, const char *option, Error *error) {
    Arguments played = {.operand = arguments->operand};
    give(&played, "headless", "");
    give(&played, option, arguments->output);
    array_each(given, &arguments->options) {
        give(&played, options[given->option].name, given->value);
    }
    bool done = command_play.run(&played, error);
    free(played.options.items);
    return done;
}

static bool decode(const Arguments *arguments, const char *option, Error *error) {
    (void)option;
    if (arguments->options.count)
        return error_set(error, ERROR_USAGE, "--%s has no meaning for a texture",
                         options[arguments->options.items[0].option].name);
    Picture picture;
    if (!outputs_check(&arguments->output, 1, &arguments->operand, 1, error) ||
        !picture_read(arguments->operand, &picture, error))
        return false;
    bool done = png_write(arguments->output, picture.pixels, picture.width, picture.height, error);
    free(picture.pixels);
    return done;
}

static const Conversion conversions[] = {
    {FORMAT_CAPTURE, ".png", play, "screenshot"},
    {FORMAT_FIFO_LOG, ".png", play, "screenshot"},
    {FORMAT_FIFO_LOG, ".capture", play, "capture"},
    {FORMAT_DDS, ".png", decode, NULL},
};

static bool run(const Arguments *arguments, Error *error) {
    const char *path = arguments->operand, *ending = strrchr(arguments->output, '.');
    Format format;
    if (access(path, R_OK) != 0)
        return error_from_errno(error, path);
    if (!format_identify_path(path, &format))
        return error_set(error, ERROR_FOREIGN, "%s is not a plain file", path);
    for (size_t i = 0; ending && i < COUNT_OF(conversions); i++)
        if (conversions[i].from == format && !strcasecmp(ending, conversions[i].ending))
            return conversions[i].run(arguments, conversions[i].option, error);
    return error_set(error, ERROR_UNSUPPORTED,
                     "%s is %s, and cannot become %s; see 'ferry convert --help'", path,
                     format_description(format), arguments->output);
}

static void print_more_help(void) {
    puts("\nConversions:");
    for (size_t i = 0; i < COUNT_OF(conversions); i++)
        printf("  %s to %s\n", format_description(conversions[i].from), conversions[i].ending);
}

const Command command_convert = {
    .name = "convert",
    .operand = "IN",
    .output = "OUT",
    .summary = "Turns a file into the kind that the new name's ending says.",
    .needs_operand = true,
    .options = options,
    .option_count = COUNT_OF(options),
    .print_more_help = print_more_help,
    .run = run,
};
