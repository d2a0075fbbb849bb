/* ferry build: makes a folder that plays a game with no ferry and no compiler. */
#include "standalone/build.h"

#include "base/log.h"
#include "cli/command.h"
#include "cli/signals.h"

#include <inttypes.h>

enum { OPTION_OUTPUT, OPTION_TARGET, OPTION_IMAGE, OPTION_TRUST, OPTION_LEARNED, OPTION_RUNTIME };

static const Option options[] = {
    [OPTION_OUTPUT] = {"output", "DIR", "a new folder, or an earlier build"},
    [OPTION_TARGET] = {"target", "NAME",
                       "linux-x86-64, linux-x86-64-v4, linux-arm64 or steam-frame"},
    [OPTION_IMAGE] = {"image", "FILE", "your copy of a port's game"},
    [OPTION_TRUST] = {"trust", NULL, "choose the port's patches, which can do all that you can"},
    [OPTION_LEARNED] = {"learned", "DIR",
                        "another computer's ~/.cache/ferry/learned; may be repeated"},
    [OPTION_RUNTIME] = {"runtime", "DIR", "where 'make arm64' built, if not arm64 beside ferry"},
};

static bool run(const Arguments *arguments, Error *error) {
    BuildOptions build = {.request = {.path = arguments->operand,
                                      .image = arguments_value(arguments, OPTION_IMAGE),
                                      .trusts = arguments_value(arguments, OPTION_TRUST)},
                          .folder = arguments_value(arguments, OPTION_OUTPUT),
                          .target = target_find(arguments_value(arguments, OPTION_TARGET), error),
                          .runtime = arguments_value(arguments, OPTION_RUNTIME),
                          .interrupted = signals_catch()};
    if (!build.target)
        return false;
    if (!build.folder || !*build.folder)
        return error_set(error, ERROR_USAGE, "name the build's folder with -o DIR");
    array_each(given, &arguments->options) {
        if (given->option == OPTION_LEARNED)
            array_push(&build.learned, given->value);
    }
    AheadStats stats;
    bool done = standalone_build(&build, &stats, error);
    free((void *)build.learned.items);
    if (!done)
        return false;
    log_notice("built %s/" PACKAGE_RUNTIME ": %" PRIu64 " functions with %" PRIu64
               " instructions; %u units, %u learned in play, %u compiled now",
               build.folder, stats.functions, stats.instructions, stats.units, stats.learned,
               stats.compiled);
    if (!stats.learned)
        log_notice("nothing is optimised yet: play the game for a while, and build again");
    return true;
}

static const char *word(size_t option, size_t index) {
    return option == OPTION_TARGET ? target_name(index) : NULL;
}

const Command command_build = {
    .name = "build",
    .operand = "GAME",
    .summary = "Makes a folder that plays a game or a port with no ferry and no compiler.",
    .example = {"myport -o mygame --target steam-frame", "build a port for a Steam Frame"},
    .needs_operand = true,
    .options = options,
    .option_count = COUNT_OF(options),
    .letter = 'o',
    .word = word,
    .run = run,
};
