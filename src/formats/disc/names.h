/* Text on a disc: Shift JIS in Japan, and Windows-1252 elsewhere. The caller frees the results. */
#pragma once

#include "formats/disc.h"

/* To UTF-8. A text that makes no sense in the encoding is read as Latin-1. */
char *disc_text_decode(DiscRegion region, const char *text);
/* The reverse; NULL if a character cannot be written. A text that is not UTF-8 stays as it is. */
char *disc_text_encode(DiscRegion region, const char *text);

/* The path of a file or folder below `root`, in UTF-8. NULL, with an error, if a name on the way
 * could lead anywhere else, as ".." would. */
char *disc_file_path(const DiscContents *contents, DiscRegion region, size_t index,
                     const char *root, Error *error);
