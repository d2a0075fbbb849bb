/* ferry pack: prepares content for a target, and makes what it boots. */
#include "content/pack/pack.h"

#include "base/log.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/signals.h"

extern const char apploader_image[];
extern const size_t apploader_image_size;

enum {
    OPTION_OUTPUT,
    OPTION_TARGET,
    OPTION_ONLY,
    OPTION_EXCLUDE,
    OPTION_KEEP,
    OPTION_REQUIRE,
    OPTION_UNCOMPRESSED,
    OPTION_DOWNSCALE,
    OPTION_MOVIE_DOWNSCALE,
    OPTION_SOUND_RATE,
    OPTION_SMALL,
    OPTION_STAMP,
    OPTION_EXECUTABLE,
    OPTION_BOOT,
    OPTION_ADD,
    OPTION_ICON,
    OPTION_NAME,
    OPTION_TITLE,
    OPTION_ID,
    OPTION_SAVE,
    OPTION_DRAGONFS,
    OPTION_FORCE,
};

static const Option options[] = {
    [OPTION_OUTPUT] = {"output", "DIR", "gets the Content folder and the images; -o is the same"},
    [OPTION_TARGET] = {"target", "NAME", "one of the profiles below"},
    [OPTION_ONLY] = {"only", "PATTERN", "take only these files or folders; may be repeated"},
    [OPTION_EXCLUDE] = {"exclude", "PATTERN", "leave these out; may be repeated"},
    [OPTION_KEEP] = {"keep", "PATTERN", "do not convert these; may be repeated"},
    [OPTION_REQUIRE] = {"require", "PATTERN", "warn if no file matches; may be repeated"},
    [OPTION_UNCOMPRESSED] = {"uncompressed", "PATTERN",
                             "no CMPR or BC1 for these textures; may be repeated"},
    [OPTION_DOWNSCALE] = {"downscale", "N", "divide the sides of textures by N"},
    [OPTION_MOVIE_DOWNSCALE] = {"movie-downscale", "N", "the same for movies"},
    [OPTION_SOUND_RATE] = {"sound-rate", "HZ", "the highest rate of sounds and music"},
    [OPTION_SMALL] = {"small", "KIB", "the largest file for the pack: 64 by default, 0 for none"},
    [OPTION_STAMP] = {"stamp", "SECONDS",
                      "when the content last changed, by which the kit knows it is stale"},
    [OPTION_EXECUTABLE] = {"executable", "FILE", "the program, with which to make what boots"},
    [OPTION_BOOT] = {"boot", "FILE", "boot code: an IPL3, IP.BIN, licence sectors or apploader"},
    [OPTION_ADD] = {"add", "FILE", "a file to go beside the program; may be repeated"},
    [OPTION_ICON] = {"icon", "PNG", "for the console's menu and for saves"},
    [OPTION_NAME] = {"name", "NAME", "of images and folders; the executable's by default"},
    [OPTION_TITLE] = {"title", "TEXT", "for the console's menu and for saves"},
    [OPTION_ID] = {"id", "ID", "the title's id; made from the name by default"},
    [OPTION_SAVE] = {"save", "TYPE",
                     "n64: none, eeprom4k, eeprom16k, sram256k, sram768k, sram1m or flashram"},
    [OPTION_DRAGONFS] = {"dragonfs", "KIND", "n64: 2.0, 2.0-indexed or 2.1, as the program reads"},
    [OPTION_FORCE] = {"force", NULL,
                      "replace outputs that pack did not make, or that were changed"},
};

static void print_profiles(void) {
    puts("\nTarget     Textures      Sounds        Music         Movies");
    for (const Profile *each = profiles; each->name; each++) {
        printf("%-10s %-7s %-5u %-7s %-5u %-7s %-5u ", each->name, each->textures.codec->ending,
               each->textures.largest_side, each->sounds.format->endings, each->sounds.rate,
               each->music.format->endings, each->music.rate);
        if (each->movies.codec)
            printf("%s %ux%u\n", each->movies.codec->ending, each->movies.width,
                   each->movies.height);
        else
            puts("copied");
    }
}

static bool read_numbers(const Arguments *arguments, PackRequest *request, Error *error) {
    unsigned small = PACK_SMALL_SIZE >> 10;
    const struct {
        size_t option;
        unsigned least, most, *value;
    } numbers[] = {{OPTION_DOWNSCALE, 1, 16, &request->downscale},
                   {OPTION_MOVIE_DOWNSCALE, 1, 16, &request->movie_downscale},
                   {OPTION_SOUND_RATE, 4000, 48000, &request->sound_rate},
                   {OPTION_SMALL, 0, 65536, &small},
                   {OPTION_STAMP, 0, UINT32_MAX, &request->stamp}};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (!arguments_number(arguments, &command_pack, numbers[i].option, numbers[i].least,
                              numbers[i].most, numbers[i].value, error))
            return false;
    request->small_size = (size_t)small << 10;
    return true;
}

static void print_report(const json_t *report, const char *folder) {
    tree_each(path, report, "removed") text_print_line("removed %s", json_string_value(path));
    tree_each(output, report, "outputs") printf("wrote %s/%s\n", folder, json_string_value(output));
    tree_each(budget, report, "budgets") {
        double used = tree_real(budget, "used"), capacity = tree_real(budget, "capacity");
        printf("%-13s %8.2f MiB", tree_text(budget, "name"), used / 0x1p20);
        if (capacity > 0)
            printf(" of %7.1f (%.0f%%)", capacity / 0x1p20, 100 * used / capacity);
        puts(capacity > 0 && used > capacity ? ": it does not all fit at once" : "");
    }
    tree_each(warning, report, "warnings") {
        char *line = alloc_printf("%s", json_string_value(warning));
        text_blank_controls(line);
        log_notice("warning: %s", line);
        free(line);
    }
}

static bool run(const Arguments *arguments, Error *error) {
    Progress progress = {.label = "Packing"};
    PackRequest request = {
        .tree = arguments->operand,
        .out = arguments_value(arguments, OPTION_OUTPUT),
        .profile = profile_named(arguments_value(arguments, OPTION_TARGET), error),
        .downscale = 1,
        .movie_downscale = 1,
        .executable = arguments_value(arguments, OPTION_EXECUTABLE),
        .boot = arguments_value(arguments, OPTION_BOOT),
        .icon = arguments_value(arguments, OPTION_ICON),
        .name = arguments_value(arguments, OPTION_NAME),
        .title = arguments_value(arguments, OPTION_TITLE),
        .id = arguments_value(arguments, OPTION_ID),
        .save = arguments_value(arguments, OPTION_SAVE),
        .dragonfs = arguments_value(arguments, OPTION_DRAGONFS),
        .apploader = {(const uint8_t *)apploader_image, apploader_image_size},
        .replaces = arguments_value(arguments, OPTION_FORCE),
        .progress = &progress,
        .stop = signals_catch(),
    };
    if (!request.profile || !read_numbers(arguments, &request, error))
        return false;
    if (!request.out || !*request.out)
        return error_set(error, ERROR_USAGE, "pack needs a folder to write to: -o DIR");
    Texts *lists[COUNT_OF(options)] = {[OPTION_ONLY] = &request.only,
                                       [OPTION_EXCLUDE] = &request.excluded,
                                       [OPTION_KEEP] = &request.kept,
                                       [OPTION_REQUIRE] = &request.required,
                                       [OPTION_UNCOMPRESSED] = &request.uncompressed,
                                       [OPTION_ADD] = &request.added};
    array_each(given, &arguments->options) {
        if (lists[given->option])
            array_push(lists[given->option], given->value);
    }
    json_t *report;
    bool done = pack_tree(&request, &report, error);
    progress_finish(&progress);
    if (done)
        print_report(report, request.out);
    json_decref(report);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        free(lists[i] ? lists[i]->items : NULL);
    return done;
}

static const char *word(size_t option, size_t index) {
    return option == OPTION_TARGET ? profiles[index].name : NULL;
}

const Command command_pack = {
    .name = "pack",
    .operand = "TREE",
    .summary = "Prepares a folder of content for a console and, given a program, makes what the "
               "console boots.",
    .example = {"assets --target gamecube --executable game.dol -o out", "make a GameCube disc"},
    .needs_operand = true,
    .descends = true,
    .options = options,
    .option_count = COUNT_OF(options),
    .inputs = 1 << OPTION_BOOT | 1 << OPTION_ICON,
    .letter = 'o',
    .print_more_help = print_profiles,
    .word = word,
    .run = run,
};
