/* A console is the one that was sold where its disc was. */
#pragma once

#include "console/console.h"

/* Settles the options' video standard and language, which between them tell the market: only a
 * Japanese or Korean console speaks those languages. `disc` is NULL for a bare program. */
void market_choose(ConsoleOptions *options, const DiscInfo *disc);
