/* All of ferry's commands, and what is made from their tables. */
#pragma once

#include "cli/command.h"

#define COMMANDS_SUMMARY "Turns a console game into native code and plays it."

/* Ends with NULL. */
extern const Command *const commands[];

/* What may stand in a command's place, with its dashes. Ends with one that has no name. */
extern const Option commands_options[];

/* NULL if there is none of that name. */
const Command *commands_find(const char *name);

/* manual.c: the manual page, as roff. */
void manual_print(void);

/* complete.c: what the last of the words after `ferry` could become, as lines of the word, a tab
 * and its meaning. Nothing is printed where a file's name would do. */
void complete_print(int count, char **words);
