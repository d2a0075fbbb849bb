/* The pause menu, and what it does that a key can do too. */
#include "present/window.h"

#include "base/file.h"
#include "base/log.h"
#include "present/slots.h"

#include <time.h>
#include <unistd.h>

/* Two in one second get a number each. */
static char *name_screenshot(const char *folder, const char *id) {
    char date[32];
    struct tm local;
    strftime(date, sizeof date, "%Y-%m-%d-%H%M%S", localtime_r(&(time_t){time(NULL)}, &local));
    char *path = alloc_printf("%s/%s-%s.png", folder, id, date);
    for (unsigned number = 2; !access(path, F_OK); number++) {
        free(path);
        path = alloc_printf("%s/%s-%s-%u.png", folder, id, date, number);
    }
    return path;
}

void window_take_screenshot(Window *window) {
    Presenter *presenter = &window->presenter;
    char *folder = file_home_path(FILE_HOME_DATA, "screenshots");
    char *path = name_screenshot(folder, presenter->game.id);
    Error error;
    bool done = file_make_folder(folder, &error) && presenter_save_frame(presenter, path, &error);
    const char *notice = done ? "screenshot saved" : "screenshot not saved";
    log_notice("%s: %s", notice, done ? path : error.message);
    presenter->tell(presenter, notice);
    free(path);
    free(folder);
}

static Window *window_of(const Menu *menu) {
    return menu->level->context;
}

static void resume(Menu *menu) {
    panel_show(&window_of(menu)->panel, false);
}

static void use_slot(Menu *menu, const MenuItem *item, bool saves) {
    window_of(menu)->presenter.request = (PresenterRequest){item->number, saves};
    resume(menu);
}

static void save_state(Menu *menu, const MenuItem *item) {
    use_slot(menu, item, true);
}

static void load_state(Menu *menu, const MenuItem *item) {
    use_slot(menu, item, false);
}

static void list_slots(Menu *menu, const char *title, MenuAction *choose) {
    const Window *window = window_of(menu);
    menu_head(menu, title, window->title, NULL);
    slots_list(menu, window->presenter.game, choose == save_state, choose);
}

static void save_page(Menu *menu) {
    list_slots(menu, "Save a state", save_state);
}

static void load_page(Menu *menu) {
    list_slots(menu, "Load a state", load_state);
}

enum { RESUME, SETTINGS, FULL_SCREEN, RECENTRE, FAST, GRAPH, SCREENSHOT, DISC, QUIT };

static void act(Menu *menu, const MenuItem *item) {
    Window *window = window_of(menu);
    Panel *panel = &window->panel;
    switch (item->number) {
    case SETTINGS: panel_show(panel, true); return;
    case FULL_SCREEN:
        panel->settings.fullscreen ^= 1;
        panel->changed = true;
        return;
    case FAST: window->stays_fast ^= 1; return;
    case GRAPH: window_toggle_graph(window); return;
    case SCREENSHOT: window_take_screenshot(window); break;
    case DISC: window->presenter.wants_next_disc = true; break;
    case RECENTRE: panel->pressed = PANEL_RECENTRE; break;
    case QUIT: panel->pressed = PANEL_QUIT; break;
    default: break;
    }
    resume(menu);
}

static void pause_page(Menu *menu) {
    const Window *window = window_of(menu);
    const Presenter *presenter = &window->presenter;
    menu_head(menu, "Paused", window->title, NULL);
    menu->look.back = resume;
    menu_add(menu, (MenuItem){"Resume", act, .number = RESUME});
    if (presenter->game.saves_folder) {
        menu_add(menu,
                 (MenuItem){"Save a state", .page = save_page, .help = "Shift with F1 to F8"});
        menu_add(menu, (MenuItem){"Load a state", .page = load_page, .help = "F1 to F8"});
    }
    menu_add(menu, (MenuItem){"Settings", act, .help = "F10", .number = SETTINGS});
    menu_add(menu, window->panel.in_headset
                       ? (MenuItem){"Recentre", act, .help = "F12", .number = RECENTRE}
                       : (MenuItem){"Full screen", act, .help = "F11", .number = FULL_SCREEN,
                                    .mark = menu_switch(window->panel.settings.fullscreen)});
    menu_add(menu, (MenuItem){"Fast-forward", act, .help = "Or hold Tab", .number = FAST,
                              .mark = menu_switch(window->stays_fast)});
    menu_add(menu, (MenuItem){"Frame times", act, .help = "Shift with F11", .number = GRAPH,
                              .mark = menu_switch(window->overlay.has_graph)});
    menu_add(menu, (MenuItem){"Take a screenshot", act, .number = SCREENSHOT,
                              .help = window->panel.in_headset ? "" : "F12"});
    if (presenter->has_discs)
        menu_add(menu, (MenuItem){"Put the next disc in", act, .help = "F9", .number = DISC});
    menu_add(menu, (MenuItem){"Quit", act, .number = QUIT});
}

void window_toggle_graph(Window *window) {
    window->overlay.has_graph ^= 1;
    window->overlay.stale = true;
}

void window_toggle_pause_menu(Window *window) {
    if (window->panel.open) {
        panel_show(&window->panel, false);
        return;
    }
    menu_free(&window->pause_menu);
    menu_enter(&window->pause_menu, pause_page, window);
    panel_show_menu(&window->panel, &window->pause_menu);
}

void window_miss_gamepad(Window *window, unsigned player) {
    window_toggle_pause_menu(window);
    error_format(&window->pause_menu.notice, ERROR_SYSTEM,
                 "Player %u's gamepad has gone. Connect it again, or go on without it.", player);
}
