/* Turns the signals that ask a program to end into a flag, so that it can end in good order. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

/* From now on SIGINT, SIGTERM and SIGHUP set the flag. If ferry has not ended a second later,
 * another one ends it at once. */
const atomic_bool *signals_catch(void);

/* From now on, writing to a pipe that nobody reads merely fails and, if it `ends`, sets that flag.
 */
void signals_catch_broken_pipe(bool ends);

/* From now on, passing `ulimit -f` fails as a full disk does. */
void signals_survive_size_limit(void);

/* For work that cannot stop midway: from now on those signals end ferry at once, but only after
 * its scratch files are deleted. */
void signals_clean_up_first(void);
