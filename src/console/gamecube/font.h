/* A font of ferry's own, in the form of the boot ROM's Western one: ASCII, with the rest of the
 * 8-bit codes blank. */
#pragma once

#include "base/bytes.h"

enum { FONT_ROM_SIZE = 0x3000 }; /* Programs read this much, so it must fit. */

/* Compressed with Yay0, as the ROM holds it. The caller frees the data. */
Bytes font_create(void);
