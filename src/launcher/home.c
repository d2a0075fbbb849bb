/* The launcher's first page, with the games, and those that are for all games. */
#include "base/file.h"
#include "launcher/pages.h"

#include "launcher/places.h"

enum { HOME_BUTTONS = 3 };

bool launcher_settings(const Launcher *launcher, const Game *game, Settings *settings,
                       Error *error) {
    bool done = settings_load(settings, error) &&
                (!game || settings_load_game(settings, game_settings_id(game), error));
    if (!done)
        settings_reset(settings);
    array_each(assignment, &launcher->options->assignments) {
        if (!settings_assign(settings, *assignment, error))
            done = false;
    }
    if (game)
        snprintf(settings->game, sizeof settings->game, "%s", game_settings_id(game));
    return done;
}

void launcher_edit_settings(Menu *menu, const MenuItem *item) {
    (void)item;
    Launcher *launcher = launcher_of(menu);
    Settings general, settings;
    if (!launcher_settings(launcher, NULL, &general, &menu->notice) ||
        !launcher_settings(launcher, launcher->game, &settings, &menu->notice))
        return;
    if (settings.fullscreen == general.fullscreen) /* F11 changes no file. */
        settings.fullscreen = launcher->panel->settings.fullscreen;
    launcher->edited = launcher->panel->settings;
    launcher->panel->settings = settings;
    panel_show(launcher->panel, true);
}

void launcher_look_again(Launcher *launcher) {
    Lines places;
    places_list(&places, &launcher->menu.notice);
    shelf_look(launcher->shelf, places);
}

/* Adding games */

static bool is_plain_folder(const char *path) {
    return file_is_folder(path) && !game_is_folder(path);
}

static void explain(Error *error, const Game *game) {
    error_format(error, ERROR_FOREIGN, "%s cannot be played: %s", basename(game->path),
                 game->problem);
}

static bool is_shelved(const Launcher *launcher, const char *path) {
    array_each(game, &launcher->view.games) {
        if (!strcmp((*game)->path, path))
            return true;
    }
    return false;
}

void launcher_add_path(Menu *menu, const char *given) {
    Launcher *launcher = launcher_of(menu);
    char *path = realpath(given, NULL);
    Game *game = path && is_plain_folder(path) ? NULL : game_read(path ? path : given);
    if (game && *game->problem) {
        explain(&menu->notice, game);
        game_destroy(game);
    } else if (path) {
        if (!is_shelved(launcher, path) && places_add(path, &menu->notice))
            launcher_look_again(launcher);
        if (game) {
            menu_home(menu);
            launcher_open_game(launcher, game);
        }
    } else {
        game_destroy(game);
    }
    free(path);
}

static bool is_playable(const void *context, const char *path, Error *error) {
    (void)context;
    Game *game = is_plain_folder(path) ? NULL : game_read(path);
    bool is_sound = game && !*game->problem;
    if (game && !is_sound)
        explain(error, game);
    game_destroy(game);
    return is_sound;
}

static void browse(Menu *menu, const MenuItem *item) {
    (void)item;
    chooser_enter(&launcher_of(menu)->chooser, menu,
                  (ChooserOptions){.question = "Add a game, or a folder of games",
                                   .lists = game_is_file_name,
                                   .accepts = is_playable,
                                   .take_folder = "Add this folder"},
                  launcher_add_path);
}

/* Folders */

static void remove_place(Menu *menu, const MenuItem *item) {
    if (places_remove(item->text, &menu->notice))
        launcher_look_again(launcher_of(menu));
}

static void rescan(Menu *menu, const MenuItem *item) {
    (void)item;
    launcher_look_again(launcher_of(menu));
    menu_home(menu);
}

static void unplayable_page(Menu *menu) {
    menu_head(menu, "Files that cannot be played", "The reason is at the bottom.", NULL);
    array_each(entry, &launcher_of(menu)->view.games) {
        const Game *game = *entry;
        if (*game->problem)
            menu_add(menu, (MenuItem){basename(game->path), .help = game->problem});
    }
}

static size_t count_unplayable(const Launcher *launcher) {
    size_t count = 0;
    array_each(game, &launcher->view.games) count += *(*game)->problem != 0;
    return count;
}

static void folders_page(Menu *menu) {
    char count[24];
    snprintf(count, sizeof count, "%zu", count_unplayable(launcher_of(menu)));
    menu_head(menu, "Folders", "Where ferry looks for games. It changes nothing there.", NULL);
    menu->look.drop = launcher_add_path;
    menu_add(menu, (MenuItem){"Add a game or a folder", browse, .help = "Or drop one here."});
    menu_add(menu, (MenuItem){"Look again", .choose = rescan});
    menu_add(menu,
             (MenuItem){"Files that cannot be played", .page = unplayable_page, .value = count});
    Lines places;
    places_list(&places, &menu->notice);
    array_each(place, &places) {
        menu_add(menu, (MenuItem){*place, remove_place, .text = *place,
                                  .help = "Choose it to take it off this list."});
    }
    lines_free(&places);
}

/* Home */

static void flip_headset(Menu *menu, const MenuItem *item) {
    settings_save_one(&launcher_of(menu)->panel->settings, "launcher.vr",
                      item->mark == MENU_ON ? "off" : "on", &menu->notice);
}

static void general_page(Menu *menu) {
    menu_head(menu, "Settings", "For all games. Each game's page has its own too.", NULL);
    menu_add(menu, (MenuItem){"Picture, sound and console", .choose = launcher_edit_settings});
    menu_add(menu, (MenuItem){"Controls", .choose = launcher_edit_controls});
    menu_add(menu, (MenuItem){"Open in the headset", flip_headset,
                              .help = "From the next start, whenever there is one.",
                              .mark = menu_switch(launcher_of(menu)->panel->settings.launcher_vr)});
}

static void quit(Menu *menu, const MenuItem *item) {
    (void)item;
    launcher_of(menu)->wants_quit = true;
}

static void open_card(Menu *menu, const MenuItem *item) {
    Launcher *launcher = launcher_of(menu);
    launcher_open_game(launcher, game_copy(*item->text ? launcher->view.games.items[item->number]
                                                       : launcher->demo));
}

static void add_card(Menu *menu, const Game *game, size_t index) {
    char *detail = game_detail(game);
    menu_add(menu, (MenuItem){game->title, open_card, .value = detail, .picture = game->picture,
                              .help = *game->path ? game->path : "The game that comes with ferry.",
                              .text = game->path, .number = index});
    free(detail);
}

static void go_to_buttons(Menu *menu) {
    menu->level->at = 0;
}

static void home_page(Menu *menu) {
    Launcher *launcher = launcher_of(menu);
    const ShelfView *view = &launcher->view;
    launcher_close_game(launcher);
    size_t unplayable = count_unplayable(launcher), count = view->games.count - unplayable;
    char summary[96] = "Add your games under Folders, or drop one here.";
    if (view->games.count)
        snprintf(summary, sizeof summary,
                 unplayable ? "%zu found, and %zu not playable" : "%zu found", count, unplayable);
    menu_head(menu, "ferry", view->is_looking ? "Looking for games…" : summary, NULL);
    menu->look =
        (MenuLook){true, .buttons = HOME_BUTTONS, .back = go_to_buttons, .drop = launcher_add_path};
    menu_add(menu, (MenuItem){"Folders", .page = folders_page,
                              .help = "Add games, and see why a file is not playable."});
    menu_add(menu, (MenuItem){"Settings", .page = general_page});
    menu_add(menu, (MenuItem){"Quit", .choose = quit});
    add_card(menu, launcher->demo, 0);
    for (size_t i = 0; i < view->games.count; i++)
        if (!*view->games.items[i]->problem)
            add_card(menu, view->games.items[i], i);
}

/* The chosen card stays chosen while others come and go. */
static void follow_shelf(Launcher *launcher) {
    Menu *menu = &launcher->menu;
    MenuPage *page = menu->level->page;
    if ((page != home_page && page != folders_page) ||
        !shelf_view(launcher->shelf, &launcher->view))
        return;
    size_t at = menu->level->at;
    char *path = alloc_printf("%s", at < menu->items.count ? menu->items.items[at].text : "");
    menu_refresh(menu);
    for (size_t i = 0; *path && i < menu->items.count; i++)
        if (!strcmp(menu->items.items[i].text, path))
            menu->level->at = i;
    if (menu->level->at != at)
        menu_refresh(menu);
    free(path);
}

void launcher_attend(Launcher *launcher, double seconds) {
    const double view_seconds = 0.2;
    Panel *panel = launcher->panel;
    if (panel->on_menu && *panel->settings.game) {
        panel->settings = launcher->edited;
        panel->changed = true;
    }
    launcher_attend_controls(launcher, seconds);
    if (seconds < launcher->next_view)
        return;
    if (launcher->next_view == 0)
        launcher_look_again(launcher);
    launcher->next_view = seconds + view_seconds;
    launcher_attend_warmup(launcher);
    follow_shelf(launcher);
}

Launcher *launcher_create(const LauncherOptions *options) {
    Launcher *launcher = alloc_zeroed(1, sizeof *launcher);
    launcher->options = options;
    launcher->demo = game_of_demo(options->demo.program);
    launcher->shelf = shelf_create();
    menu_enter(&launcher->menu, home_page, launcher);
    launcher->menu.level->at = HOME_BUTTONS;
    return launcher;
}

void launcher_destroy(Launcher *launcher) {
    launcher_close_game(launcher);
    menu_free(&launcher->menu);
    chooser_free(&launcher->chooser);
    shelf_destroy(launcher->shelf);
    game_destroy(launcher->demo);
    free((void *)launcher->view.games.items);
    free(launcher->state);
    free(launcher);
}
