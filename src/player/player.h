/* The run loop. It joins a console, its native code and a presenter: the guest runs on a thread of
 * its own, and its frames are drawn on the caller's. */
#pragma once

#include "console/console.h"
#include "patch/patches.h"
#include "player/stats.h"
#include "port/port.h"
#include "present/presenter.h"
#include "present/script.h"
#include "present/wav.h"

#define PLAYER_NO_LIMIT UINT64_MAX

/* What these point to must outlive the player. */
typedef struct PlayerOptions {
    ConsoleGame game;
    const Settings *settings;
    bool draws;     /* The presenter will take frames. */
    bool real_time; /* At the console's speed and with today's date, not flat out and repeatable. */
    bool captures;  /* player_capture will be called. It must draw. */
    bool interpret; /* Use no native code. */
    RecompMode mode;
    uint64_t seed;
    uint64_t frames;                /* Stop after this many retraces. */
    const Script *script;           /* Takes the place of the presenter's pads, or NULL. */
    const char *sd_folder;          /* Or NULL. */
    const Port *port;               /* The game's mods, symbols and VR profile, or NULL. */
    Patches *patches;               /* Or NULL. They need a port. */
    const RecompPackage *package;   /* As in RecompOptions. */
    const char *shots_folder;       /* For a script's screenshots; NULL for the current one. */
    Wav *wav;                       /* Gets the sound too, or NULL. */
    FILE *text;                     /* Gets the guest's debug text, or NULL. */
    const atomic_bool *interrupted; /* Ends the run when set, as by a signal handler; or NULL. */
    ARRAY(uint64_t) disc_changes;   /* The frames at which the next disc is put in. */
} PlayerOptions;

typedef struct Player Player;

/* Loads the game. The message does not name its file. */
Player *player_create(const PlayerOptions *options, Error *error);
/* NULL is allowed. */
void player_destroy(Player *player);

Console *player_console(Player *player);

/* Plays, once, until the frames are done, the guest exits or the user ends it. Fails if the guest
 * is stuck or the presenter fails; what was drawn and heard until then stands. */
bool player_run(Player *player, Presenter *presenter, Error *error);

/* In place of that, any number of times: plays some more retraces, and draws them. */
bool player_advance(Player *player, Presenter *presenter, uint64_t frames, Error *error);

/* After the run: lets the recompiler finish its work for the next one, and gives the counters. */
PlayerStats player_finish(Player *player);

/* Before the run, and after one that succeeded. Messages name the path. */
bool player_load_state(Player *player, const char *path, Error *error);
bool player_save_state(Player *player, const char *path, Error *error);

/* After the run: writes a capture of the last picture. */
bool player_capture(Player *player, const char *path, Error *error);
