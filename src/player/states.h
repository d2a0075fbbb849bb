/* Save states as files. The guest must be between frames, with all its frames drawn. */
#pragma once

#include "console/console.h"
#include "present/presenter.h"

/* Messages name the path. A file that is replaced is kept beside it if `keeps_previous`. */
bool states_save(Console *console, const char *path, bool keeps_previous, Error *error);
bool states_load(Console *console, const char *path, Error *error);

SlotOwner states_owner(const Console *console, const char *saves_folder);

/* Saves to or loads from one of the game's slots, and tells the user what came of it. */
void states_serve(Console *console, Presenter *presenter, const char *saves_folder,
                  PresenterRequest request);
