/* Every parser of files, as a function of any bytes. Each aborts if ferry breaks a promise. */
#pragma once

#include "base/bytes.h"

/* Gives the bytes to the target of that name, or to each in the group of that name, or with "all"
 * to every one. Returns how many there were. Each format in asset.h's table is a target. */
size_t fuzz_run(const char *name, Bytes input);
