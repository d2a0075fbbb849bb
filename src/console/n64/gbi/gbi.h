/* The graphics microcodes that are understood as display lists (the GBI): Fast3D, F3DEX, F3DEX2,
 * their variants, and S2DEX. */
#pragma once

#include "console/n64/rdp/device.h"

typedef struct GbiOutcome {
    RdpTask task;
    uint32_t commands;
    bool finishes; /* With a full sync. */
} GbiOutcome;

/* Walks the lists of the task in DMEM, and changes nothing. False if they hold a microcode or a
 * command that is not understood, or do not end: the RSP must then run the task itself. */
bool gbi_survey(Rdp *rdp, GbiOutcome *outcome);

/* Records a task that has passed its survey. */
void gbi_draw(Rdp *rdp, RdpTask task);
