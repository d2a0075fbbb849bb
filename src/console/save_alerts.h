/* What a player is told about saves, whatever kind of memory they are in. */
#pragma once

#include "base/error.h"

/* After each attempt to store one; `failure` is NULL if it went well. The window hears of every
 * failure, the log of the first, and both of the success that ends them. */
void save_alert_outcome(bool *is_failing, const Error *failure);

/* Something else has written the same file. The message says where the second version is. */
void save_alert_conflict(const char *format, ...) __attribute__((format(printf, 1, 2)));
