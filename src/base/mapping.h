/* Files that are read through memory. If one shrinks or its drive fails while it is mapped, no
 * error can be returned, so ferry deletes its unfinished work, names the file, and ends. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* Maps the whole of a file that is not empty. */
bool mapping_open(const char *path, Bytes *bytes, Error *error);
/* Does nothing for empty bytes. */
void mapping_close(Bytes bytes);
