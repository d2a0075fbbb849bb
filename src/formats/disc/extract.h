/* Writes the game on a disc out as a folder, which is itself a disc to formats/disc.h. */
#pragma once

#include "base/error.h"
#include "base/progress.h"

#include <stdatomic.h>

/* Makes `folder` if need be, and replaces nothing in it. After a failure, or once `interrupted` is
 * set, the folder is as it was. The two pointers may be NULL. */
bool disc_extract(const char *image, const char *folder, Progress *progress,
                  const atomic_bool *interrupted, Error *error);
