/* What the launcher knows of a file or a folder that may be a game. */
#pragma once

#include "base/bytes.h"

#include <stdint.h>

enum { GAME_TEXTS = 8 };

/* No text is NULL. */
typedef struct Game {
    union {
        struct {
            char *path;  /* Empty for the demo. */
            char *image; /* The same, or a port's game. */
            char *title, *maker;
            char *console, *id; /* As in ConsoleInfo. */
            char *picture;      /* A PNG file. */
            char *problem;      /* Why it cannot be played; empty if it can. */
        };
        char *texts[GAME_TEXTS];
    };
    uint64_t program_hash;
    uint64_t stamp; /* game_stamp when it was read, or 0 if it is to be read again in any case. */
    unsigned disc_number; /* From 1; 0 if it is no disc. */
    bool is_port, lacks_image;
} Game;

/* Whether a file of this name, or a folder, is worth reading. */
bool game_is_file_name(const char *name);
bool game_is_folder(const char *path);

/* Changes when the file does, or one beside it that describes it. Nothing is opened. */
uint64_t game_stamp(const char *path);

/* Never fails. A disc's picture is kept in the cache folder. */
Game *game_read(const char *path);
Game *game_of_demo(Bytes program);
Game *game_copy(const Game *game);
/* NULL is allowed. */
void game_destroy(Game *game);

/* What names its file of settings. */
const char *game_settings_id(const Game *game);
/* Such as "GameCube · GALE01 · Maker". The caller frees it. */
char *game_detail(const Game *game);
