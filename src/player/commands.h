/* What an input script does besides holding controls: it writes memory, calls functions, logs
 * values and takes screenshots. docs/scripts.md gives the syntax. */
#pragma once

#include "formats/symbols.h"
#include "machine/machine.h"
#include "present/script.h"

typedef struct Commands Commands;

/* NULL on failure, with the script's name and line in the message. The script may be NULL, and
 * otherwise outlives this. */
Commands *commands_create(const Script *script, const Symbols *symbols, Error *error);
/* NULL is allowed. */
void commands_destroy(Commands *commands);
bool commands_take_pictures(const Commands *commands);

/* Before a frame; `machine` and `log` may be NULL. Fails if a call does not return. */
bool commands_run(Commands *commands, uint64_t frame, Machine *machine, FILE *log, Error *error);

/* The name of the file that is to get the picture of the frame that was last run, or NULL. */
const char *commands_picture(const Commands *commands);
