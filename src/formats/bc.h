/* Direct3D's block compression. Each function turns one block into 4 by 4 texels of 8-bit RGBA. */
#pragma once

#include <stdint.h>

enum { BC_SIDE = 4, BC_TEXELS = BC_SIDE * BC_SIDE };

typedef void BcDecoder(const uint8_t *block, uint8_t texels[BC_TEXELS][4]);

/* BC1's blocks have 8 bytes, and the others' 16. */
BcDecoder bc1_decode, bc2_decode, bc3_decode, bc7_decode;
