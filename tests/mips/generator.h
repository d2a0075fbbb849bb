/* Random VR4300 programs, drawn from the table, that run for ever under a small kernel: a timer, an
 * FPU that is switched lazily, and a handler that skips whatever faults. */
#pragma once

#include "machine/rig.h"

/* A `tame` one keeps the calling convention and never faults, so its dead registers cannot show.
 * Odd seeds run with Status[FR] set. */
void random_mips_program(Rig *rig, uint64_t seed, bool tame);

/* Puts unusual values among the data: NaNs, denormals, and doublewords that are not words. */
void random_mips_surprise(Rig *rig, uint64_t seed, bool tame);
