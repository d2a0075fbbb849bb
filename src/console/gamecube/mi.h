/* MI, the memory interface: four regions of RAM that can be guarded, and the memory's timing. The
 * registers keep what is written, but no region is enforced and so no interrupt comes. */
#pragma once

#include "console/gamecube/device.h"

enum { MI_SIZE = 0x80 };

typedef struct Mi {
    uint16_t registers[MI_SIZE / 2];
} Mi;

extern const StateTable mi_table;

DeviceRead mi_read;
DeviceWrite mi_write;
