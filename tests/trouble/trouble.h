/* ferry in trouble, as a user runs it. The folder has programs/keeper.c as gamecube.dol, wii.dol
 * and n64.z64, scripts `a` and `b` that press those buttons, and is TMPDIR's parent. Commands may
 * use sabotage.c, sweep.sh, and $PLAY for a quick run. */
#pragma once

#include "support/shell.h"

int trouble_start(void **state);

#define EACH_CONSOLE "for game in gamecube.dol wii.dol n64.z64; do "
#define RUN_TROUBLE_TESTS() RUN_TESTS(.set_up = trouble_start, .tear_down = shell_stop)
