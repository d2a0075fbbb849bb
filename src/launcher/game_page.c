/* A game's page, with its states and its compiling. */
#include "launcher/pages.h"

#include "console/game.h"
#include "port/library.h"
#include "present/slots.h"
#include "recomp/recomp.h"

#include <unistd.h>

enum { WARMUP_FRAMES = 1800 };

#define PAUSE_HINT "P, or a gamepad's Back with Start, opens the pause menu."

static void head(Menu *menu, const char *subtitle) {
    const Game *game = launcher_of(menu)->game;
    menu_head(menu, game->title, subtitle, game->picture);
}

PortRequest launcher_request(const Launcher *launcher) {
    PortRequest request = launcher->options->demo;
    request.path = *launcher->game->path ? launcher->game->path : NULL;
    choices_request(&launcher->choices, &request);
    return request;
}

static bool load_choices(Launcher *launcher) {
    launcher->knows_program = false;
    choices_free(&launcher->choices);
    return choices_load(&launcher->choices, launcher->game, &launcher->menu.notice);
}

static bool is_sibling(const Game *game, const Game *other) {
    return game->disc_number && other->disc_number && other->disc_number != game->disc_number &&
           !other->is_port && !strcmp(game->id, other->id);
}

/* On or off, and in any of the files that hold it. */
static bool lists_disc(const Launcher *launcher, unsigned number) {
    array_each(other, &launcher->view.games) {
        if ((*other)->disc_number != number || !is_sibling(launcher->game, *other))
            continue;
        array_each(choice, &launcher->choices.all) {
            if (choice->kind == CHOICE_DISC && !strcmp(choice->path, (*other)->path))
                return true;
        }
    }
    return false;
}

/* The game's other discs on the shelf are written down, since ferry play has no shelf. */
bool launcher_load_choices(Launcher *launcher) {
    const Game *game = launcher->game;
    bool done = load_choices(launcher);
    array_each(other, &launcher->view.games) {
        if (done && is_sibling(game, *other) && !lists_disc(launcher, (*other)->disc_number) &&
            choices_add(&launcher->choices, game, CHOICE_DISC, (*other)->path,
                        &launcher->menu.notice))
            done = load_choices(launcher);
    }
    return done;
}

static bool is_ready(Launcher *launcher) {
    return launcher_load_choices(launcher) &&
           choices_check_mods(&launcher->choices, &launcher->menu.notice);
}

static void play(Menu *menu, const MenuItem *item) {
    Launcher *launcher = launcher_of(menu);
    free(launcher->state);
    launcher->state = *item->text ? alloc_printf("%s", item->text) : NULL;
    launcher->wants_play = is_ready(launcher);
    if (launcher->state)
        menu_back(menu);
}

/* Compiling */

/* Returns whether it went well. */
static bool end_warmup(Launcher *launcher, Error *error) {
    Warmup *warmup = launcher->warmup;
    bool done = !warmup || warmup_finish(warmup, error);
    free(warmup);
    launcher->warmup = NULL;
    launcher->knows_program = false; /* Its disc may have been patched meanwhile. */
    return done;
}

static void cancel(Menu *menu) {
    launcher_of(menu)->warmup->is_cancelled = true;
    launcher_of(menu)->plays_after = false;
}

static void stop_waiting(Menu *menu, const MenuItem *item) {
    cancel(menu);
    launcher_of(menu)->plays_after = item->number;
}

static void warmup_page(Menu *menu) {
    const Warmup *warmup = launcher_of(menu)->warmup;
    float share = (float)warmup->frames_run / (float)warmup->frames;
    char text[32];
    snprintf(text, sizeof text, "Compiling, %.0f%%", 100 * share);
    head(menu, warmup->is_cancelled ? "Stopping…" : share < 1 ? text : "Compiling the last of it…");
    menu->look = (MenuLook){.has_bar = true, .bar = share, .back = cancel};
    menu_add(menu,
             (MenuItem){"Play now", stop_waiting, .number = true,
                        .help = "What is done is kept, and the rest is compiled as you play."});
    menu_add(menu, (MenuItem){"Stop", stop_waiting, .help = "What is done is kept."});
}

static void compile(Menu *menu, const MenuItem *item) {
    (void)item;
    Launcher *launcher = launcher_of(menu);
    Warmup *warmup = alloc_zeroed(1, sizeof *warmup);
    warmup->frames = launcher->options->warmup_frames ?: WARMUP_FRAMES;
    if (is_ready(launcher) &&
        launcher_settings(launcher, launcher->game, &warmup->settings, &menu->notice)) {
        warmup->request = launcher_request(launcher);
        if (warmup_start(warmup, &menu->notice)) {
            launcher->warmup = warmup;
            launcher->plays_after = true;
            menu_enter(menu, warmup_page, launcher);
            return;
        }
    }
    free(warmup);
}

void launcher_attend_warmup(Launcher *launcher) {
    Menu *menu = &launcher->menu;
    if (!launcher->warmup)
        return;
    if (launcher->warmup->has_ended) {
        launcher->wants_play = end_warmup(launcher, &menu->notice) && launcher->plays_after;
        menu_back(menu);
        menu->level->at = 0;
    }
    menu_refresh(menu);
}

/* A port's game */

static bool is_image(const void *context, const char *path, Error *error) {
    Manifest manifest = {0};
    bool done = manifest_load(&manifest, ((const Game *)context)->path, error) &&
                library_check_image(&manifest, path, error);
    manifest_free(&manifest);
    return done;
}

static void take_image(Menu *menu, const char *path) {
    (void)path; /* The check has remembered it. */
    Launcher *launcher = launcher_of(menu);
    Game *game = game_read(launcher->game->path);
    game_destroy(launcher->game);
    launcher->game = game;
    launcher_look_again(launcher);
}

static void find_image(Menu *menu, const MenuItem *item) {
    (void)item;
    Launcher *launcher = launcher_of(menu);
    chooser_enter(&launcher->chooser, menu,
                  (ChooserOptions){.question = "Where is your copy of the game?",
                                   .lists = game_is_file_name,
                                   .accepts = is_image,
                                   .context = launcher->game},
                  take_image);
}

/* The page */

static void states_page(Menu *menu) {
    const Launcher *launcher = launcher_of(menu);
    Settings settings;
    launcher_settings(launcher, launcher->game, &settings, &menu->notice);
    char *folder = settings_saves_folder(&settings);
    head(menu, "Play from a state. The pause menu saves them.");
    const Game *game = launcher->game;
    const uint64_t *former = game == launcher->demo ? launcher->options->demo.former_hashes : NULL;
    slots_list(menu, (SlotOwner){folder, game->id, game->program_hash, former}, false, play);
    free(folder);
}

static void drop_own_settings(Menu *menu, const MenuItem *item) {
    char *kept = alloc_printf("%s.bak", item->text);
    if (rename(item->text, kept) != 0)
        error_from_errno(&menu->notice, item->text);
    free(kept);
}

/* Native code is kept under the hash of the program as its mods leave it. */
static uint64_t hash_with_mods(const Launcher *launcher) {
    PortRequest request = launcher_request(launcher);
    if (!request.mods.count && !launcher->game->is_port)
        return launcher->game->program_hash;
    request.cannot_wait = true;
    request.discs.count = 0;
    Port port = {0};
    GameProgram program = {0};
    Error ignored;
    bool done =
        port_open(&port, &request, &ignored) && game_open_program(port.game, &program, &ignored);
    uint64_t hash = done ? program.info.program_hash : 0;
    game_close_program(&program);
    port_close(&port);
    return hash;
}

static void offer_compiling(Menu *menu) {
    Launcher *launcher = launcher_of(menu);
    if (!launcher->choices.path)
        choices_load(&launcher->choices, launcher->game,
                     &(Error){0}); /* Play says what is amiss. */
    if (!launcher->knows_program)
        launcher->program_hash = hash_with_mods(launcher);
    launcher->knows_program = true;
    const uint64_t *hash = &launcher->program_hash;
    RecompProgress progress = recomp_progress((Bytes){(const uint8_t *)hash, sizeof *hash});
    menu_add(menu,
             (MenuItem){
                 "Play", play,
                 .value = progress == RECOMP_CAUGHT_UP ? "Compiled"
                          : progress == RECOMP_BEHIND  ? "Partly compiled"
                                                       : "Not compiled yet",
                 .help = progress == RECOMP_CAUGHT_UP
                             ? PAUSE_HINT
                             : "It starts at once, and speeds up as it is compiled. " PAUSE_HINT});
    if (progress != RECOMP_CAUGHT_UP)
        menu_add(menu, (MenuItem){"Finish compiling, then play", compile,
                                  .help = "Runs the game's first half minute unseen, and compiles "
                                          "all of that. Your saves are not touched."});
}

static void game_page(Menu *menu) {
    const Game *game = launcher_of(menu)->game;
    char *detail = game_detail(game), *own = settings_game_path(game_settings_id(game));
    bool has_own = !access(own, F_OK);
    head(menu, detail);
    menu->look.drop = launcher_add_path;
    if (game->lacks_image) {
        menu_add(menu, (MenuItem){"Find your copy of the game", find_image,
                                  .help = "A port holds nothing of the game itself."});
    } else {
        offer_compiling(menu);
        menu_add(menu, (MenuItem){"Save states", .page = states_page});
        menu_add(menu, (MenuItem){"Settings", launcher_edit_settings,
                                  .value = has_own ? "Its own" : "As for all games"});
        menu_add(menu, (MenuItem){"Controls", .choose = launcher_edit_controls});
        menu_add(menu, (MenuItem){"Mods", launcher_edit_choices, .number = CHOICE_MOD});
    }
    if (game->disc_number)
        menu_add(menu, (MenuItem){"Further discs", launcher_edit_choices, .number = CHOICE_DISC});
    if (has_own)
        menu_add(menu, (MenuItem){"Forget its own settings and controls", drop_own_settings,
                                  .text = own});
    free(own);
    free(detail);
}

void launcher_open_game(Launcher *launcher, Game *game) {
    launcher_close_game(launcher);
    launcher->game = game;
    menu_enter(&launcher->menu, game_page, launcher);
}

void launcher_close_game(Launcher *launcher) {
    Error ignored;
    if (launcher->warmup)
        launcher->warmup->is_cancelled = true;
    end_warmup(launcher, &ignored);
    choices_free(&launcher->choices);
    game_destroy(launcher->game);
    launcher->game = NULL;
    launcher->wants_play = false;
}
