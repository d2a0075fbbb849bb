/* A disc's apploader: a small program that tells the boot ROM which parts of the disc to read
 * where, fills in low memory, and names the game's entry point. */
#pragma once

#include "console/gamecube/device.h"
#include "formats/disc.h"

/* Runs it as guest code, and leaves the CPU at the game's entry point. The CPU and low memory must
 * be as the boot ROM leaves them. No message names the image unless it is damaged. */
bool apploader_run(Gamecube *gamecube, DiscVolume *volume, Error *error);
