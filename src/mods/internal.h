/* What the kinds of mod share. */
#pragma once

#include "base/map.h"
#include "formats/disc/edit.h"
#include "mods/mods.h"

typedef enum CodeKind {
    CODE_GECKO,
    CODE_ACTION_REPLAY,
    CODE_GAMESHARK,
    CODE_ON_FRAME, /* Dolphin's patches, as an address, a value, a size and what must be there. */
} CodeKind;

enum { MODS_TEXT_LIMIT = 64 << 20 };
enum { CODE_LINE = 8, ON_FRAME_COMPARES = 1 << 8 };

typedef struct Code {
    char *name;
    CodeKind kind;
    ByteBuffer lines; /* Each is two big-endian words. */
    uint32_t address; /* Of a Gecko code's copy in guest RAM, or 0 if it needs none. */
} Code;

typedef ARRAY(Code) Codes;

/* A Riivolution patch to memory. */
typedef struct Poke {
    enum { POKE_AT, POKE_SEARCH, POKE_HOOK } kind;
    uint32_t address, alignment;
    ByteBuffer value, original;
    char *owner;
} Poke;

typedef struct OwnSaves {
    char *name, *owner; /* Of their folder, and of the mod. NULL if no mod has asked for any. */
    bool clones;        /* They start as the game's own. */
} OwnSaves;

struct Mods {
    OwnSaves saves;
    Codes codes;
    ARRAY(Poke) pokes;
    uint32_t gecko_mark; /* Stands in guest RAM once the copies are there; 0 if none is needed. */
    bool has_booted;     /* The Nintendo 64's boot code is done. */
    bool button;         /* The GameShark's is down. */

    Machine *machine;
    const char *writer; /* The name of the code that is running. */
    bool watches;       /* For conflicts. */
    unsigned frames;
    Map writers;  /* By address: the last one of this round. */
    Map reported; /* By pair of names. */
};

/* One mod, while it is applied. */
typedef struct Applying {
    Mods *mods;
    const Mod *mod;
    const ModSwitches *switches;
    ConsoleGame *game;
    DiscEdit *edit; /* Begun when first needed. */
    bool cannot_wait;
    Error *error;
} Applying;

/* mods.c */

/* The user's switch for a code or an option, or else the port's. */
const ModSwitch *applying_switch(const Applying *applying, const char *name, const char **choice);
/* Said once for each pair. */
void mods_conflict(Mods *mods, const char *earlier, const char *later, const char *place);

/* memory.c. Sizes are 1, 2 or 4, and what is not RAM reads as zero and is not written. */

uint32_t code_read(Mods *mods, uint32_t address, unsigned size);
void code_write(Mods *mods, uint32_t address, unsigned size, uint32_t value);
void code_write_bytes(Mods *mods, uint32_t address, Bytes bytes);
void code_copy(Mods *mods, uint32_t to, uint32_t from, uint32_t size);
/* The PowerPC's instruction for a jump. */
uint32_t code_branch(uint32_t from, uint32_t to);

/* files.c */

bool files_begin(Applying *applying);
/* Notes that the mod changes a file. */
void files_claim(const Applying *applying, DiscNode *file);
/* The size of a host's file, which must lie in the mod's folder. */
bool files_measure(const char *path, const char *folder, uint32_t *size, Error *error);
/* Calls `visit` for each file in a host's folder, with its path below that. */
typedef bool FileVisitor(void *context, const char *path, const char *name);
bool files_each(const char *folder, bool recursive, FileVisitor *visit, void *context,
                Error *error);
bool files_apply_folder(Applying *applying);

/* image.c */

/* `owners` has, for each byte of a program or ROM, the name of the last mod that changed it. */
typedef struct Changes {
    ARRAY(const char *) names;
    ByteBuffer owners; /* An index in those, from 1. */
} Changes;

bool image_patch_program(Applying *applying, Bytes patch, Changes *changes);
bool image_patch_file(Applying *applying, Bytes patch);
/* `key` stands for the disc as it now is, and is updated. */
bool image_patch_disc(Applying *applying, Bytes patch, uint64_t *key);

/* riivolution.c, pokes.c and saves.c */

bool riivolution_apply(Applying *applying, Bytes text);
bool riivolution_list(Applying *applying, Bytes text, ModOptions *options);
void poke_apply(Mods *mods, const Poke *poke);
/* `place` is where on its SD card a console would keep them. */
bool saves_redirect(const Applying *applying, const char *place, bool clones);

/* code_list.c, gecko.c and cheats.c */

bool code_list_apply(Applying *applying, Bytes file);
bool code_list_list(Applying *applying, Bytes file, ModOptions *options);

/* What the lines run into if they are taken in order, or NULL if they are sound. */
const char *gecko_flaw(Bytes lines);
bool gecko_lay_out(Mods *mods, Error *error);
void gecko_run(Mods *mods);

const char *cheat_flaw(CodeKind kind, Bytes lines);
void cheat_run(Mods *mods, const Code *code, bool at_boot);
