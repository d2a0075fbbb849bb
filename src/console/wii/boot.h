/* Does what the Wii's menu and IOS would before a program starts. */
#pragma once

#include "console/wii/ios.h"
#include "formats/disc.h"
#include "formats/executable.h"

/* The console must be new. A homebrew program's title is made from its id. */
void wii_boot_executable(Wii *wii, const Executable *executable, uint32_t id);
/* The same for the game on the disc that is in the drive. */
bool wii_boot_disc(Wii *wii, DiscVolume *volume, const Executable *dol, Error *error);

/* Starts the IOS that ES names: resets its devices, and describes it in low memory. */
void wii_boot_ios(Wii *wii);
