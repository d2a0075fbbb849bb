/* Text on a disc: Shift JIS in Japan, and Windows-1252 elsewhere. The caller frees the results. */
#pragma once

#include "formats/disc.h"

/* Bytes that mean nothing in the encoding are read as Latin-1, so that no two names fall together.
 */
char *disc_text_decode(DiscRegion region, const char *text);
/* NULL if the text is not UTF-8, or has a character that the encoding lacks. */
char *disc_text_encode(DiscRegion region, const char *text);

/* The path of a file or folder below `root`, in UTF-8. NULL, with an error, if a name on the way
 * could lead anywhere else, as ".." would. */
char *disc_file_path(const DiscContents *contents, DiscRegion region, size_t index,
                     const char *root, Error *error);
