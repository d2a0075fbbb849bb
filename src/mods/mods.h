/* Mods that were made for consoles and emulators: patches to an image, replacements for a disc's
 * files, and codes. Whatever they hold runs only as guest code. */
#pragma once

#include "console/console.h"

/* Turns a mod, a code or an option on or off. "NAME=CHOICE" also says which way. */
typedef struct ModSwitch {
    const char *name;
    bool on, used;
} ModSwitch;

typedef ARRAY(ModSwitch) ModSwitches;

/* The last switch for a name, or NULL; all of them are marked as used. Letter case, blanks, # and ;
 * make no difference. `choice` may be NULL. */
const ModSwitch *mod_switch_find(const ModSwitches *switches, const char *name,
                                 const char **choice);
bool mod_names_match(const char *a, const char *b);
/* Fails if one has not been used. `place` is where it was looked for. */
bool mod_switches_check(const ModSwitches *switches, const char *place, Error *error);

typedef struct Mod {
    const char *name, *path;
    const char *target;   /* The disc's file that a patch is for, or NULL for the whole image. */
    ModSwitches switches; /* The port's, for its codes or options. */
} Mod;

typedef struct ModValue {
    char *label, *word; /* For the user, and for after the = of a switch. */
} ModValue;

/* A code, or a Riivolution option, as it is if the user gives no switch. */
typedef struct ModOption {
    char *name;
    char *value; /* A word, or NULL. */
    ARRAY(ModValue) values;
    bool on;
    bool is_code;      /* A switch for another code of its list may turn it off. */
    bool takes_number; /* It needs a value, and any four hexadecimal digits will do. */
} ModOption;

typedef ARRAY(ModOption) ModOptions;

/* Adds those that a mod has, and fails if its file is no mod. `rom` is the game, if that is a ROM.
 */
bool mods_list_options(const Mod *mod, Bytes rom, ModOptions *options, Error *error);
void mod_option_free(ModOption *option);

static inline bool mod_option_has_values(const ModOption *option) {
    return option->values.count || option->takes_number;
}

typedef struct Mods Mods;

/* Changes the game by each mod in turn, and reports conflicts, which the later mod wins. `image` is
 * the game's path, and the user's `switches` override a mod's own. NULL on failure. One who
 * `cannot_wait` fails where a patched copy of a whole disc has yet to be made. */
Mods *mods_apply(const Mod *list, size_t count, const ModSwitches *switches, const char *image,
                 bool cannot_wait, ConsoleGame *game, Error *error);
/* NULL is allowed. */
void mods_destroy(Mods *mods);

/* The saves folder to play with: the usual one, or one inside it that a mod has asked for, which is
 * filled the first time. `mods` may be NULL. The caller frees it; NULL on failure. */
char *mods_saves_folder(const Mods *mods, const char *usual, Error *error);

/* Once the game is loaded, and before each of its frames. L, R and Z on the first pad stand for the
 * GameShark's button. */
void mods_start(Mods *mods, Machine *machine);
void mods_frame(Mods *mods, Machine *machine, const Pad *first);

/* The bytes at an address as games give it, from 0x80000000; NULL unless they are RAM. */
uint8_t *mods_ram(Machine *machine, uint32_t address, uint32_t size);
/* False unless it is RAM. Code there is seen to change. */
bool mods_write(Machine *machine, uint32_t address, Bytes bytes);
