/* Turns the signals that ask a program to end into a flag, so that it can end in good order. */
#pragma once

#include <stdatomic.h>

/* From now on SIGINT, SIGTERM and SIGHUP set the flag. If ferry has not ended a second later,
 * another one ends it at once. */
const atomic_bool *signals_catch(void);

/* For work that cannot stop midway: from now on those signals end ferry at once, but only after
 * this folder is removed. */
void signals_remove_first(const char *folder);
