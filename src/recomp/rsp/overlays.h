/* Gives an RSP native code. Microcodes swap parts of IMEM many times a frame and leave pieces of
 * each other behind, so a unit serves every state of IMEM that has the words that it used. */
#pragma once

#include "cpu/rsp/chip.h"
#include "recomp/recomp.h"

typedef struct Overlays Overlays;

/* Interpreted instructions after which a state of IMEM is compiled, or compiled again. */
enum { OVERLAYS_HOT = 500000 };

/* Uses the options as foundry_create does, and their image. Never fails, as recomp_create. */
Overlays *overlays_create(RspChip *chip, const RecompOptions *options);
/* Call before the chip is freed. */
void overlays_destroy(Overlays *overlays);
