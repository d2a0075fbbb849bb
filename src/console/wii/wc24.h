/* WiiConnect24's files, as on a console that has never been online. The menu makes them, and the
 * library in games reports a damaged console if one is missing. */
#pragma once

#include "console/wii/nand.h"

/* The console's Wii number: ES's device id, scrambled with check bits that games test. */
#define WC24_NUMBER UINT64_C(8180289651035919)

enum { WC24_NUMBER_MADE = 1 }; /* The next stage is to be registered with a server. */

/* Makes those that are absent. */
void wc24_create_files(Nand *nand);
