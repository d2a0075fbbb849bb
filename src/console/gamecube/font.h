/* A font of ferry's own, in the form of the boot ROM's two: ASCII, and in the Western one
 * Europe's accented letters. All other codes are blank. */
#pragma once

#include "base/bytes.h"

enum { FONT_ROM_SIZE = 0x3000 }; /* Programs read this much of the Western one. */

typedef enum FontKind { FONT_WESTERN, FONT_JAPANESE, FONT_KINDS } FontKind;

/* Compressed with Yay0, as the ROM holds it. The caller frees the data. */
Bytes font_create(FontKind kind);
