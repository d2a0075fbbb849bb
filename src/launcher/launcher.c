/* The launcher and its games take turns with the window or the headset. */
#include "launcher/pages.h"

#include "base/log.h"
#include "base/seconds.h"
#include "present/display.h"
#include "present/window.h"

#include <malloc.h>

static const char looking_title[] = "Looking for games";

static bool goes_on(Menu *menu) {
    Launcher *launcher = launcher_of(menu);
    launcher_attend(launcher, seconds_now());
    window_rename(launcher->window, launcher->view.is_looking ? looking_title : "Games");
    return !launcher->wants_play && !launcher->wants_quit && !*launcher->options->interrupted;
}

/* A headset that only the settings ask for may be absent. `run` is told where the launcher is. */
static Presenter *open_presenter(Launcher *launcher, LauncherOptions *run, Error *error) {
    Settings settings;
    Error flaw;
    if (!launcher_settings(launcher, NULL, &settings, &flaw)) {
        log_notice("%s", flaw.message);
        launcher->menu.notice = flaw;
    }
    if (launcher->screen)
        settings_assign(&settings, launcher->screen, &flaw);
    const char *vr = launcher->options->vr;
    Presenter *presenter = NULL;
    if (vr || settings.launcher_vr) {
        run->vr = vr ? vr : "";
        presenter = presenter_create_headset(looking_title, &settings, *run->vr, true, error);
        if (presenter || vr || !display_is_there())
            return presenter;
        launcher->menu.notice = *error;
    }
    run->vr = NULL;
    *error = (Error){.kind = ERROR_USAGE};
    return display_is_there() ? presenter_create_window(looking_title, &settings, error) : NULL;
}

/* F11 changes no setting, but is to hold for the windows that follow. */
static void note_screen(Launcher *launcher) {
    Settings settings;
    launcher_settings(launcher, NULL, &settings, &(Error){0});
    bool is_full = launcher->window->handle && window_is_fullscreen(launcher->window);
    launcher->screen = !launcher->window->handle || is_full == !!settings.fullscreen ? NULL
                       : is_full ? "window.fullscreen=on"
                                 : "window.fullscreen=off";
}

static void play(Launcher *launcher, LauncherOptions *run) {
    PortWords assignments = {0};
    array_each(assignment, &run->assignments) array_push(&assignments, *assignment);
    if (launcher->screen)
        array_push(&assignments, launcher->screen);
    run->assignments = assignments;
    Error error = {0};
    if (!run->play(run, launcher->game->path, launcher->state, &error)) {
        if (display_check(&(Error){0})) /* Or that ends the launcher, and is said then. */
            log_notice("%s", error.message);
        launcher->menu.notice = error;
    }
    malloc_trim(0); /* Or the heaps of the game's threads stay at their largest. */
    free((void *)assignments.items);
    free(launcher->state);
    launcher->state = NULL;
    launcher->wants_play = launcher->knows_program = false;
}

static bool take_turn(Launcher *launcher, Error *error) {
    LauncherOptions run = *launcher->options;
    Window *window = (Window *)open_presenter(launcher, &run, error);
    if (!window)
        return false;
    launcher->window = window;
    launcher->panel = &window->panel;
    bool done = window_converse(window, &launcher->menu, goes_on, error);
    note_screen(launcher);
    presenter_destroy(&window->presenter);
    launcher->wants_quit |= !launcher->wants_play;
    if (done && !launcher->wants_quit)
        play(launcher, &run);
    return done && display_check(error);
}

static bool check_assignments(const LauncherOptions *options, Error *error) {
    Settings settings;
    settings_reset(&settings);
    array_each(assignment, &options->assignments) {
        if (!settings_assign(&settings, *assignment, error))
            return false;
    }
    return true;
}

bool launcher_run(const LauncherOptions *options, Error *error) {
    if (!check_assignments(options, error))
        return false;
    Launcher *launcher = launcher_create(options);
    if (options->notice)
        launcher->menu.notice = *options->notice;
    bool done = true;
    while (done && !launcher->wants_quit && !*options->interrupted)
        done = take_turn(launcher, error);
    launcher_destroy(launcher);
    return done;
}
