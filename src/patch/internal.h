/* What this folder's files share. */
#pragma once

#include "machine/hooks.h"
#include "patch/patches.h"
#include "present/settings_table.h"

#include <ferry/patch.h>
#include <setjmp.h>

typedef struct Patch {
    char *name;
    void *library;
    bool allocates;
} Patch;

typedef struct Item {
    FerryItem *given;
    Patch *patch;
    char *title; /* "PATCH: ITEM", for messages. */
    MachinePattern expected;
    DiscExtent file; /* What a load is from. */
    void *initial;   /* Of what is kept. */
    char *key;       /* Of a setting, or of what is kept. */
    Choice choices[COUNT_OF(((FerryItem *)0)->words) + 1];
} Item;

/* An item that runs outside any hook. */
typedef struct Errand {
    const Item *item;
    FerryLoad load;
    jmp_buf escape;
    Error *error;
} Errand;

typedef struct Arena {
    uint32_t floor, top;
    bool is_default;
} Arena;

struct Patches {
    Patch *list;
    size_t count;
    ARRAY(Item) items;
    ARRAY(Setting) settings;

    Console *console;
    Machine *machine;
    const Symbols *symbols;
    Errand *errand; /* The innermost one. */
    Arena arena;
    VrGift gift;
    FrameFacts facts;
};

/* The set that <ferry/patch.h> serves. */
extern Patches *patches_in_use;

/* patches.c */
/* Hexadecimal words with ? for any digit. */
bool patch_parse_pattern(const char *text, MachinePattern *pattern, Error *error);

/* settings.c */
bool patches_add_settings(Patches *patches, Error *error);

/* memory.c */
void patches_find_arena(Patches *patches);
/* The first multiple of 4 at which the pattern lies, or `size`. */
uint32_t patch_search(const uint8_t *bytes, uint32_t size, const MachinePattern *pattern);

/* run.c */
/* The item that is running. */
const Item *patch_running(void);
/* Each ends the run unless it is called in a hook, or in an item of that kind. */
Machine *patch_need_hook(const char *function);
void patch_need_kind(FerryItemKind kind, const char *function);
bool patch_run_errand(const Item *item, FerryLoad load, Error *error);
