/* The text forms of symbols. Use them through symbols.h. */
#pragma once

#include "formats/symbols.h"

/* The form is told from the text. The table is left unsorted. */
bool symbol_lists_read(Symbols *symbols, Bytes text, const char *path, Error *error);
/* Gives the symbol a copy of the name. */
void symbols_add(Symbols *symbols, const char *name, Symbol symbol);
