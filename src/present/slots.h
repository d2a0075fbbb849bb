/* A game's save states, as the player, the pause menu and the launcher know them. */
#pragma once

#include "present/menu.h"

/* The one after the user's own is written by a run that its display or GPU cuts off. */
enum { SLOTS = 8, SLOT_OF_RESCUE };

typedef struct SlotOwner {
    const char *saves_folder, *id;
    uint64_t program_hash;
    /* NULL, or those of the program's earlier builds, which were their ids too, and then 0. A slot
     * that is empty gives what the latest of them left in it. */
    const uint64_t *former_hashes;
} SlotOwner;

/* Slots count from 1. Revisions and patched games share an id, so one that finds a slot taken has
 * a file apart, which slots_path gives once it exists. The caller frees the paths. */
char *slots_path(SlotOwner owner, unsigned slot);
char *slots_path_apart(SlotOwner owner, unsigned slot);

/* An item for each, with its number and, as its text, its path. An empty one can be chosen only if
 * `saves`. */
void slots_list(Menu *menu, SlotOwner owner, bool saves, MenuAction *choose);
