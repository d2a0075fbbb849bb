/* A game's port.ini: finding it, and joining its VR profile to the game's memory. */
#pragma once

#include "machine/machine.h"
#include "vr/profile.h"

/* What is built in, for a game that has no path. */
typedef struct PortFiles {
    Bytes ini, symbols;
} PortFiles;

/* Reads the file that is `chosen`; if that is empty, NAME.port.ini or port.ini beside the game, if
 * either is there; "none" ignores the game's marks as well. Release the profile even after a
 * failure. */
bool port_load_profile(VrProfile *profile, const char *chosen, const char *game, PortFiles built_in,
                       Error *error);

/* A VrMemory over a Machine. */
uint8_t *port_memory(void *machine, uint32_t address, uint32_t size);
