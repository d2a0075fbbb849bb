/* Where ferry writes when its own folders will not do: ferry-UID in TMPDIR, /var/tmp, /tmp or
 * /dev/shm, which no other user may enter. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum { SPARE_PLACES = 4 };

/* NULL if it cannot be made, or if another user could have put code in it. The caller frees it. */
char *spare_folder(unsigned place);

/* For a save that could not be written to `path`, and is about to be lost. The copy has that whole
 * path, below a folder of this run's. Call these two from one thread at a time. */
void spare_rescue(const char *path, Bytes bytes);
/* Fails, saying where the copies are, if there was such a save since the last call. */
bool spare_check_rescues(Error *error);
