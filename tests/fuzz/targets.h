/* Every parser of files (targets.c), or all that a guest can do (guest/), as functions of any
 * bytes. Each aborts if ferry breaks a promise. */
#pragma once

#include "base/bytes.h"

#include <stdio.h>
#include <string.h>

/* Prints the target of that name, or each in the group of that name, or with "all" every one.
 * Returns how many there were. Each format in asset.h's table is a target. */
size_t fuzz_list(const char *name, FILE *stream);
/* Gives the bytes to a target. Returns how many have that name. */
size_t fuzz_run(const char *name, Bytes input);

static inline bool fuzz_is_chosen(const char *wanted, const char *name, const char *group) {
    return !strcmp(wanted, "all") || !strcmp(wanted, name) || !strcmp(wanted, group);
}
