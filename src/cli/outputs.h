/* Checks a command's output files before it starts, so that no work is lost at its end. */
#pragma once

#include "base/error.h"

#include <stddef.h>

/* Refuses an output that cannot be written, or that is also an input or another output. It leaves
 * nothing behind. NULL entries are passed over. */
bool outputs_check(const char *const *outputs, size_t output_count, const char *const *inputs,
                   size_t input_count, Error *error);
