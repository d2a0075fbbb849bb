/* The devices' registers at their physical addresses, for accesses of any size. */
#pragma once

#include "console/gamecube/device.h"

enum { BUS_BASE = 0x0C000000 };

void bus_attach(Gamecube *gamecube);

/* `size` is 1, 2 or 4. */
uint32_t bus_read(Gamecube *gamecube, uint32_t address, unsigned size);
void bus_write(Gamecube *gamecube, uint32_t address, unsigned size, uint32_t value);
