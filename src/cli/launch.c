/* ferry with no command: the launcher, which runs ferry play for each game. */
#include "cli/launch.h"

#include "cli/play.h"
#include "cli/run.h"
#include "cli/signals.h"
#include "launcher/launcher.h"

enum { OPTION_VR, OPTION_SET, OPTION_OPEN };

static const Option options[] = {
    [OPTION_VR] = {"vr", "[=simulated]", "open it in a headset, or in a simulated one"},
    [OPTION_SET] = {"set", "KEY=VALUE", "change a setting for this run; may be repeated"},
    [OPTION_OPEN] = {"open", NULL,
                     "play GAME at once; only if that fails does it open, to say why"},
};

typedef ARRAY(char *) Words;

static void add_option(Words *words, const char *name, const char *value) {
    array_push(words, alloc_printf("--%s%s%s", name, *value ? "=" : "", value));
}

static bool play(const LauncherOptions *launcher, const char *path, const char *state,
                 Error *error) {
    Words words = {0};
    array_push(&words, alloc_printf("%s", command_play.name));
    add_option(&words, "chosen", "on");
    if (launcher->vr)
        add_option(&words, "vr", launcher->vr);
    if (state)
        add_option(&words, "load-state", state);
    array_each(assignment, &launcher->assignments) add_option(&words, "set", *assignment);
    add_option(&words, "", "");
    if (*path)
        array_push(&words, alloc_printf("%s", path));
    bool done = run_command(&command_play, (int)words.count, words.items, error);
    array_each(word, &words) free(*word);
    free((void *)words.items);
    return done;
}

/* A desktop or Steam has no terminal in which a failure could be read. It may be the headset's. */
static bool open_game(LauncherOptions *launcher, const char *path, Error *error) {
    if (play(launcher, path, NULL, error))
        return true;
    Error ignored;
    launcher->notice = error;
    if (!launcher_run(launcher, &ignored) && launcher->vr) {
        launcher->vr = NULL;
        launcher_run(launcher, &ignored);
    }
    return false;
}

static bool launch(const Arguments *arguments, Error *error) {
    const char *vr = arguments_value(arguments, OPTION_VR);
    if (vr && *vr && strcmp(vr, "simulated") != 0)
        return error_set(error, ERROR_USAGE, "write --vr or --vr=simulated, not --vr=%s", vr);
    LauncherOptions launcher = {play_demo(), vr, .interrupted = signals_catch(), .play = play};
    array_each(given, &arguments->options) {
        if (given->option == OPTION_SET)
            array_push(&launcher.assignments, given->value);
    }
    bool done = arguments->operand ? open_game(&launcher, arguments->operand, error)
                                   : launcher_run(&launcher, error);
    free((void *)launcher.assignments.items);
    return done;
}

const Command command_launch = {
    .name = "ferry",
    .operand = "GAME",
    .example = {"--vr", "choose a game in the headset"},
    .summary = "Opens the launcher, with your games.",
    .is_program = true,
    .descends = true,
    .options = options,
    .option_count = COUNT_OF(options),
    .run = launch,
};
