/* The graphics microcodes that are understood as display lists (the GBI): Fast3D, F3DEX, F3DEX2,
 * their variants, and S2DEX. Each function takes the task that lies in DMEM. */
#pragma once

#include "console/n64/rdp/rdp.h"

typedef struct GbiOutcome {
    uint32_t commands;
    bool finishes; /* With a full sync. */
} GbiOutcome;

/* Walks the task's lists and changes nothing. False if they hold a microcode or a command that is
 * not understood, or do not end: the RSP must then run the task itself. */
bool gbi_survey(Rdp *rdp, GbiOutcome *outcome);

/* Records a task that has passed its survey. */
void gbi_draw(Rdp *rdp);
