/* Where a GameCube's memory card and SRAM come from: the saves folder, and files to import. */
#pragma once

#include "console/gamecube/device.h"

/* Before the game starts. A disc has a card of its own, and programs with no disc, for which
 * `disc_id` is NULL, share one. Errors name the path. */
bool saves_attach(Gamecube *gamecube, const char *disc_id, Error *error);
