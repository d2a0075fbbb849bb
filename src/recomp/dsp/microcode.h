/* Gives a DSP native code: from the cache once a microcode has shown that it does some work, and
 * from the compiler once it is hot. Games that share a microcode share its place in the cache. */
#pragma once

#include "cpu/dsp/chip.h"
#include "recomp/recomp.h"

typedef struct Microcodes Microcodes;

/* Uses the options' mode, seed, `interrupted` and `keep_c`. Never fails, as recomp_create. */
Microcodes *microcodes_create(DspChip *chip, const RecompOptions *options);
/* Call before the chip is freed. */
void microcodes_destroy(Microcodes *microcodes);
