/* Files of [parts] with key = value lines, as people save them. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* `part` is what stands in the brackets above, with no blanks at its ends; empty before the first.
 * At a part's heading, `key` and `value` are NULL. The value may be changed. */
typedef bool IniHandler(void *context, const char *part, const char *key, char *value,
                        Error *error);

/* With `only`, the lines of other parts are not looked at. Messages start with "NAME:LINE: ". */
bool ini_file_each(Bytes text, const char *name, const char *only, IniHandler *handler,
                   void *context, Error *error);
