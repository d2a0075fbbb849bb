/* The noise that fills the unused parts of a disc, which RVZ stores as the seed that makes it. */
#pragma once

#include "base/bytes.h"

enum { DISC_JUNK_SEED_SIZE = 68, DISC_JUNK_PERIOD = 0x8000 };

/* `offset` is the place on the disc: a seed is for the last multiple of the period before it. */
void disc_junk_fill(const uint8_t *seed, uint64_t offset, uint8_t *to, size_t size);
