/* Text on a disc: Shift JIS in Japan, and Windows-1252 elsewhere. The caller frees the results. */
#pragma once

#include "formats/disc.h"

/* Bytes that mean nothing in the encoding are read as Latin-1, so that no two names fall together.
 */
char *disc_text_decode(DiscRegion region, const char *text);
/* NULL if the text is not UTF-8, or has a character that the encoding lacks. */
char *disc_text_encode(DiscRegion region, const char *text);
