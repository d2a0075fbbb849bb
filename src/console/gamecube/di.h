/* DI, the disc interface: it hands commands to the drive, moves the answer by DMA or into a
 * register, and watches the lid. */
#pragma once

#include "console/gamecube/device.h"

enum { DI_SIZE = 0x28 };

typedef struct Di {
    uint32_t status, cover;
    uint32_t command[3];
    uint32_t address, length, control, immediate;
} Di;

DeviceRead di_read;
DeviceWrite di_write;
DeviceEvent di_event;

/* For the drive */

void di_lid_moved(Gamecube *gamecube);
void di_send_word(Gamecube *gamecube, uint32_t word);

/* Runs the DMA over at most `*size` bytes, which it sets to how many the program asked for, and
 * returns the RAM to fill with them. NULL if there is none. */
uint8_t *di_send_block(Gamecube *gamecube, uint32_t *size);

extern const StateTable di_table;
