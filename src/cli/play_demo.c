/* What ferry play has and a source port lacks: the demo, and what was chosen in the launcher. */
#include "cli/play.h"

#include "base/log.h"
#include "launcher/choices.h"
#include "standalone/package.h"

extern const char demo_dol[], demo_port[], demo_symbols[];
extern const size_t demo_dol_size, demo_port_size, demo_symbols_size;

/* The latest first. */
static const uint64_t released_demos[] = {0x0DC4D0EE9AA4DF0F, 0x94D5FE3B3F11952A,
                                          0x849E07DCCDD42E8E, 0};

PortRequest play_demo(void) {
    return (PortRequest){.program = {(const uint8_t *)demo_dol, demo_dol_size},
                         .ini = {(const uint8_t *)demo_port, demo_port_size},
                         .symbol_list = {(const uint8_t *)demo_symbols, demo_symbols_size},
                         .former_hashes = released_demos};
}

/* What is wrong with the game is said when it is opened. A standalone build has no launcher. */
static bool load_choices(const char *path, Choices *choices, Error *error) {
    char *package = package_own_folder();
    Game *game = package || !choices_exist() ? NULL
                 : path                      ? game_read(path)
                                             : game_of_demo(play_demo().program);
    bool done = !game || *game->problem ||
                (choices_load(choices, game, error) && choices_check_mods(choices, error));
    game_destroy(game);
    free(package);
    return done;
}

bool play_own_game(const Arguments *arguments, Error *error) {
    PortRequest request = play_demo();
    Choices choices = {0};
    bool done = !play_takes_choices(arguments) || load_choices(arguments->operand, &choices, error);
    if (done && choices.lines.count) {
        log_notice("playing with what was chosen in the launcher: %s", choices.path);
        choices_request(&choices, &request);
    }
    done = done && play_run(arguments, request, error);
    choices_free(&choices);
    return done;
}
