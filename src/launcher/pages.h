/* The launcher's pages, which need no display, and what they share. */
#pragma once

#include "launcher/choices.h"
#include "launcher/launcher.h"
#include "launcher/shelf.h"
#include "launcher/warmup.h"
#include "present/chooser.h"
#include "present/panel.h"

typedef struct Launcher {
    const LauncherOptions *options;
    Menu menu;
    Panel *panel;          /* That shows it, */
    struct Window *window; /* and where. */
    Chooser chooser;
    Shelf *shelf;
    ShelfView view;
    double next_view;
    Game *demo;
    const char *screen; /* The assignment that keeps the window as a key has left it, or NULL. */

    Game *game; /* Whose pages are open; or NULL. */
    Choices choices;
    bool knows_program;    /* Since the choices were loaded, */
    uint64_t program_hash; /* with its mods applied; zero if they cannot be. */
    size_t choice;         /* The one that is asked about, */
    unsigned number;       /* and the value that is being given to it. */
    Warmup *warmup;        /* While it runs. */
    bool plays_after;
    Settings
        edited; /* By the pages of controls; or the general ones, while the panel has a game's. */
    ControlDevice device;
    int control;
    double deadline;

    /* For the owner to act on and clear. */
    bool wants_play, wants_quit;
    char *state; /* To play from, or NULL. */
} Launcher;

static inline Launcher *launcher_of(const Menu *menu) {
    return menu->levels->context;
}

/* home.c */
/* It stands on its first page, and looks for games once it is attended to. */
Launcher *launcher_create(const LauncherOptions *options);
void launcher_destroy(Launcher *launcher);
/* Call as time passes. */
void launcher_attend(Launcher *launcher, double seconds);
void launcher_look_again(Launcher *launcher);
/* A game's page opens, and a folder is looked through. Both are remembered. */
void launcher_add_path(Menu *menu, const char *given);
/* The general ones or, with a game, its own. After a failure, the defaults with --set. */
bool launcher_settings(const Launcher *launcher, const Game *game, Settings *settings,
                       Error *error);
/* An action that opens the panel's settings, for the game if there is one. */
void launcher_edit_settings(Menu *menu, const MenuItem *item);

/* game_page.c */
/* Takes over the game, and enters its page. */
void launcher_open_game(Launcher *launcher, Game *game);
void launcher_close_game(Launcher *launcher);
void launcher_attend_warmup(Launcher *launcher);
/* Reads the open game's choices again. A failure becomes the notice. */
bool launcher_load_choices(Launcher *launcher);
/* For the game that is open. It borrows the choices. */
PortRequest launcher_request(const Launcher *launcher);

/* mods_page.c */
/* The page of further discs if the item's number is CHOICE_DISC, or else that of mods. */
void launcher_edit_choices(Menu *menu, const MenuItem *item);

/* controls_page.c */
void launcher_edit_controls(Menu *menu, const MenuItem *item);
void launcher_attend_controls(Launcher *launcher, double seconds);
