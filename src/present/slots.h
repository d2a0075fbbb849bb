/* A game's save states, as the player, the pause menu and the launcher know them. */
#pragma once

#include "present/menu.h"

/* The one after the user's own is written by a run that its display or GPU cuts off. */
enum { SLOTS = 8, SLOT_OF_RESCUE };

/* Slots count from 1. The caller frees the path. */
char *slots_path(const char *saves_folder, const char *id, unsigned slot);

/* An item for each, with its number and, as its text, its path. An empty one can be chosen only if
 * `saves`. */
void slots_list(Menu *menu, const char *saves_folder, const char *id, bool saves,
                MenuAction *choose);
