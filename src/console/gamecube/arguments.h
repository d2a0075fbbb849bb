/* The command line that a homebrew loader gives a program, from which libogc makes argv and libfat
 * takes the current folder. */
#pragma once

#include "console/gamecube/device.h"
#include "formats/executable.h"

/* After the program is loaded. One that has no place for a command line is left as it is. */
void arguments_pass(Gamecube *gamecube, const Executable *executable);
