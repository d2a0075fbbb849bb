/* ferry convert: turns one file into another kind, which the new name's ending gives. */
#include "content/convert.h"

#include "base/text.h"
#include "cli/inputs.h"
#include "cli/signals.h"
#include "formats/format.h"
#include "formats/picture.h"

#include <libgen.h>
#include <unistd.h>

enum {
    OPTION_FORCE,
    OPTION_TO,
    OPTION_FROM,
    OPTION_COMPRESS,
    OPTION_LIKE,
    OPTION_WITH,
    OPTION_ENCODING,
    OPTION_SIZE,
    OPTION_LEVELS,
    OPTION_QUALITY,
    OPTION_RATE,
    OPTION_DRAW, /* From here on, each is also one of play's. */
    OPTION_FRAMES,
    OPTION_SET,
};

static const Option options[] = {
    [OPTION_FORCE] = {"force", NULL, "replace files that are there already"},
    [OPTION_TO] = {"to", "FORMAT", "what OUT is to be, where its ending does not say"},
    [OPTION_FROM] = {"from", "FORMAT", "what IN is, where its bytes and its ending do not say"},
    [OPTION_COMPRESS] = {"compress", "FORMAT", "compress OUT with yaz0, yay0 or mio0"},
    [OPTION_LIKE] = {"like", "FILE", "keep this file's format, compression and settings"},
    [OPTION_WITH] = {"with", "FILE",
                     "a model's animation, a movie's sound, a palette, or a table's names"},
    [OPTION_ENCODING] = {"encoding", "NAME",
                         "of texels, such as cmpr; or of samples, adpcm or pcm16"},
    [OPTION_SIZE] = {"size", "WxH", "of bare texels"},
    [OPTION_LEVELS] = {"levels", "N", "the most levels of a texture, with its mipmaps"},
    [OPTION_QUALITY] = {"quality", "N", "of THP's pictures, from 1 to 100; 85 by default"},
    [OPTION_RATE] = {"rate", "N", "an animation's frames a second; 30 by default"},
    [OPTION_DRAW] = {"draw", "N", "draw a capture only up to this draw"},
    [OPTION_FRAMES] = {"frames", "N", "take a FIFO log's Nth frame, not its last"},
    [OPTION_SET] = {"set", "KEY=VALUE",
                    "change a setting, such as an enhancement; may be repeated"},
};

/* What is converted by playing it. */
static const struct {
    Format from;
    const char *ending, *option; /* The one of play's that names the output. */
} played[] = {
    {FORMAT_CAPTURE, ".png", "screenshot"},
    {FORMAT_FIFO_LOG, ".png", "screenshot"},
    {FORMAT_FIFO_LOG, ".capture", "capture"},
};

static void give(Arguments *arguments, const char *name, const char *value) {
    size_t option = command_find_option(&command_play, name, strlen(name));
    if (option < command_play.option_count)
        array_push(&arguments->options, (Given){option, value});
}

static bool play(const Arguments *arguments, const Asset *source, const char *option,
                 Error *error) {
    Arguments playing = {.operand = inputs_path_of(source, error)};
    give(&playing, "headless", "");
    give(&playing, option, arguments->output);
    array_each(given, &arguments->options)
        give(&playing, options[given->option].name, given->value);
    bool done = playing.operand && command_play.run(&playing, error);
    free(playing.options.items);
    return done;
}

static bool parse_format(const Arguments *arguments, size_t option, const AssetFormat **format,
                         Error *error) {
    const char *name = arguments_value(arguments, option);
    *format = name ? asset_format_named(name) : NULL;
    return !name ||
           (*format && *format != &asset_folder &&
            !(*format)->pack == (option != OPTION_COMPRESS)) ||
           error_set(error, ERROR_USAGE, "'%s' is no format for --%s; see 'ferry convert --help'",
                     name, options[option].name);
}

static bool parse_size(const char *text, AssetOptions *chosen, Error *error) {
    const char *cursor = text;
    uint64_t width = 0, height = 0;
    if (text && (!text_take_unsigned(&cursor, &width) || (*cursor | 0x20) != 'x' ||
                 !text_to_unsigned(cursor + 1, &height) || width - 1 >= PICTURE_LARGEST_SIDE ||
                 height - 1 >= PICTURE_LARGEST_SIDE))
        return error_set(error, ERROR_USAGE,
                         "--size is like 64x32, and at most %d a side, not '%s'",
                         PICTURE_LARGEST_SIDE, text);
    chosen->width = width, chosen->height = height;
    return true;
}

static bool parse_options(const Arguments *arguments, ConvertRequest *request, Error *error) {
    AssetOptions *chosen = &request->options;
    const char *rate = arguments_value(arguments, OPTION_RATE);
    chosen->encoding = arguments_value(arguments, OPTION_ENCODING);
    if (rate && (!text_to_decimal(rate, &chosen->rate) || chosen->rate < 1 || chosen->rate > 1000))
        return error_set(error, ERROR_USAGE, "--rate is a number from 1 to 1000, not '%s'", rate);
    return parse_format(arguments, OPTION_TO, &request->to, error) &&
           parse_format(arguments, OPTION_FROM, &request->from, error) &&
           parse_format(arguments, OPTION_COMPRESS, &request->compression, error) &&
           parse_size(arguments_value(arguments, OPTION_SIZE), chosen, error) &&
           arguments_number(arguments, &command_convert, OPTION_LEVELS, 1, 15, &chosen->levels,
                            error) &&
           arguments_number(arguments, &command_convert, OPTION_QUALITY, 1, 100, &chosen->quality,
                            error);
}

static bool open_unpacked(const char *path, Asset *asset, Error *error) {
    return asset_open(path, asset, error) &&
           (asset_unpack(asset, error) || asset_blame(asset, error));
}

static bool write_output(Asset *source, ConvertRequest request, bool replaces, Error *error) {
    char *copy = alloc_printf("%s", request.out), *folder = dirname(copy);
    Stage stage = {0};
    request.stage = &stage;
    signals_clean_up_first();
    bool done = (access(folder, W_OK) == 0 || error_from_errno(error, folder)) &&
                stage_begin(&stage, folder, error);
    done = done && convert_file(source, &request, error) && stage_commit(&stage, replaces, error);
    stage_end(&stage);
    free(copy);
    return done;
}

static bool convert(const Arguments *arguments, Asset *source, Error *error) {
    ConvertRequest request = {.out = arguments->output};
    const char *model = arguments_value(arguments, OPTION_LIKE);
    Asset like = {0}, *with = alloc_zeroed(arguments->options.count, sizeof *with);
    request.options = (AssetOptions){.like = model ? &like : NULL, .with = with};
    bool done =
        parse_options(arguments, &request, error) && (!model || open_unpacked(model, &like, error));
    array_each(given, &arguments->options) {
        if (done && given->option == OPTION_WITH)
            done = open_unpacked(given->value, &with[request.options.with_count++], error);
    }
    done = done && write_output(source, request, arguments_value(arguments, OPTION_FORCE), error);
    while (request.options.with_count)
        asset_close(&with[--request.options.with_count]);
    free(with);
    asset_close(&like);
    return done;
}

static bool run_on(const Arguments *arguments, Asset *source, Error *error) {
    const char *ending = strrchr(arguments->output, '.'), *option = NULL;
    for (size_t i = 0; ending && i < COUNT_OF(played); i++)
        if (played[i].from == format_identify(source->bytes) &&
            !strcasecmp(ending, played[i].ending))
            option = played[i].option;
    array_each(given, &arguments->options) {
        if (given->option != OPTION_FORCE && (given->option >= OPTION_DRAW) != !!option)
            return error_set(error, ERROR_USAGE, "--%s has no meaning for %s",
                             options[given->option].name, asset_description(source));
    }
    if (!arguments_value(arguments, OPTION_FORCE) && access(arguments->output, F_OK) == 0)
        return error_set(error, ERROR_SYSTEM, "%s is already there; --force replaces it",
                         arguments->output);
    return option ? play(arguments, source, option, error) : convert(arguments, source, error);
}

static bool run(const Arguments *arguments, Error *error) {
    Asset source;
    bool done = asset_open(arguments->operand, &source, error) && run_on(arguments, &source, error);
    asset_close(&source);
    return done;
}

static void print_more_help(void) {
    puts("\nFormats, their endings, and what they become. Those with a * can be written.");
    for (const AssetFormat *const *each = asset_formats; *each; each++) {
        const AssetFormat *format = *each, *forms[CONVERT_MOST_FORMS];
        convert_ordinary_forms(format, forms);
        printf("%c %-14s %s", convert_can_write(format) ? '*' : ' ', format->name,
               format->description);
        if (format->endings)
            printf(" (%s)", format->endings);
        for (size_t i = 0; forms[i] && !format->is_ordinary; i++)
            printf(i ? " or %s" : ", to %s", forms[i]->endings);
        putchar('\n');
    }
    putchar('\n');
    for (size_t i = 0; i < COUNT_OF(played); i++)
        printf("  %s, to %s\n", format_description(played[i].from), played[i].ending);
}

const Command command_convert = {
    .name = "convert",
    .operand = "IN",
    .output = "OUT",
    .summary =
        "Turns a file into the kind that the new name's ending says, or a folder into an archive.",
    .example = {"Stage.arc:sign.bti sign.png", "take a texture from an archive"},
    .needs_operand = true,
    .descends = true,
    .options = options,
    .option_count = COUNT_OF(options),
    .print_more_help = print_more_help,
    .run = run,
};
