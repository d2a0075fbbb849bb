/* ferry init: starts a port. */
#include "cli/command.h"
#include "port/port.h"

enum { OPTION_OUTPUT, OPTION_ADD };

static const Option options[] = {
    [OPTION_OUTPUT] = {"output", "DIR", "the port's folder, and not the current one"},
    [OPTION_ADD] = {"add", NULL, "add this region or revision to the port that is there"},
};

static bool run(const Arguments *arguments, Error *error) {
    const char *folder = arguments_value(arguments, OPTION_OUTPUT), *game = arguments->operand;
    folder = folder ? folder : ".";
    if (arguments_value(arguments, OPTION_ADD))
        return port_add_game(game, folder, error);
    if (port_recognise(folder))
        return error_set(error, ERROR_USAGE,
                         "%s is a port already; --add gives it another region or revision", folder);
    if (!port_create(game, folder, error))
        return false;
    printf("Wrote port.ini and patches/example.c. To play: ferry play '%s'\n", folder);
    return true;
}

const Command command_init = {
    .name = "init",
    .operand = "GAME",
    .summary = "Starts a port of a game: a port.ini with a VR profile, and an example patch.",
    .needs_operand = true,
    .options = options,
    .option_count = COUNT_OF(options),
    .letter = 'o',
    .run = run,
};
