/* DI, the disc interface, and a drive whose lid is open: it says what it is, and refuses whatever
 * needs a disc. */
#pragma once

#include "console/gamecube/device.h"

enum { DI_SIZE = 0x28 };

typedef struct Di {
    uint32_t status, cover;
    uint32_t command[3];
    uint32_t address, length, control, immediate;
    uint32_t error; /* Of the last command that failed, until it is asked for. */
} Di;

DeviceRead di_read;
DeviceWrite di_write;
DeviceEvent di_event;
