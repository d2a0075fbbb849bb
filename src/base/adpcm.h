/* The step that the consoles' ADPCM has in common, for the DSP and for files. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { ADPCM_FRACTION = 11 }; /* The bits below the point in a weight. */

/* Before clamping. The products are of the two weights and the last two samples. */
static inline int64_t adpcm_sample(int residual, unsigned scale, int64_t products, bool rounds) {
    return residual * (INT64_C(1) << scale) +
           ((products + (rounds << (ADPCM_FRACTION - 1))) >> ADPCM_FRACTION);
}
