/* The files that a Wii's own menu would have left in its flash memory. */
#pragma once

#include "console/wii/ios.h"

#define SYSTEM_FILES_SETTING "/title/00000001/00000002/data/setting.txt"

/* SYSCONF and setting.txt from the console's options, and an empty Mii database if there is none.
 */
void system_files_create(Wii *wii);
