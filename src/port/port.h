/* A game as it is to be played: the player's image with its mods, symbols, VR profile and chosen
 * patches, from a port's folder, from the command line, or both. */
#pragma once

#include "console/console.h"
#include "formats/symbols.h"
#include "mods/mods.h"
#include "port/manifest.h"
#include "vr/profile.h"

typedef ARRAY(const char *) PortWords;

/* What the user asked for. Any of it may be zero. */
typedef struct PortRequest {
    const char *path; /* A game or a port's folder. NULL is the game that is built in: */
    Bytes program, ini, symbol_list;
    const uint64_t *former_hashes; /* Of that program; see ConsoleGame. */
    const ConsoleSource *source;   /* Or a source port, with `ini`; `path` is its disc, or NULL. */
    const char *image;             /* The player's copy of a port's game. */
    const char *profile;           /* A file in place of the port's [vr] part, or "none". */
    PortWords symbols, mods;
    PortWords discs;      /* Further ones, for the drive. */
    ModSwitches switches; /* For mods, codes and patches, by name. */
    bool trusts;          /* The port's patches are chosen, now and from now on. */
    bool may_ask;         /* On the terminal, for an image that is not found. */
    bool cannot_wait;     /* As for mods_apply. */
    /* Asks in place of the terminal; or NULL. It gives a path to be freed, or NULL. */
    char *(*ask)(const Manifest *manifest, const char *name);
    /* Is told what the game is, before its mods and its profile are looked at; or NULL. */
    bool (*identified)(void *context, const ConsoleInfo *info, Error *error);
    void *context;
    bool is_built; /* It is part of a standalone build, so its patches were chosen with that. */
} PortRequest;

typedef struct Port {
    char *name;  /* For a window's title. */
    char *image; /* The game's path; NULL for the one that is built in. */
    ConsoleGame game;
    Symbols symbols;
    VrProfile profile;
    Mods *mods;
    /* The C files of the patches that are switched on and that the user has chosen, in order. No
     * other patch of the port may be built or run. */
    ARRAY(char *) patches;
} Port;

/* Whether the path is a folder with a port.ini that is not an extracted disc. */
bool port_recognise(const char *path);

/* Messages name the file. Call port_close even after a failure. */
bool port_open(Port *port, const PortRequest *request, Error *error);
void port_close(Port *port);

/* Writes a new port of the game into a folder. Nothing that is there is replaced. */
bool port_create(const char *game, const char *folder, Error *error);
/* The [port] and [game] parts for a game, and the path of the VR profile beside it, or NULL. The
 * caller frees them. */
char *port_describe(const char *game, const ConsoleInfo *info);
char *port_find_profile(const char *game);
/* Adds another region or revision of its game to a port. */
bool port_add_game(const char *game, const char *folder, Error *error);

/* A VrMemory over a Machine, and VrSymbols over Symbols. */
uint8_t *port_memory(void *machine, uint32_t address, uint32_t size);
bool port_symbol(void *symbols, const char *file, const char *name, uint32_t *address,
                 Error *error);
