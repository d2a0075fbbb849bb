/* The boot ROM's chip on EXI, which also holds the calendar clock and the settings (SRAM), and
 * where development consoles answer as a serial port. The ROM's contents are ferry's own. */
#pragma once

#include "console/gamecube/device.h"

enum { IPL_SRAM_SIZE = 64 };

typedef struct Ipl {
    uint32_t command;      /* The first four bytes since the chip was selected. */
    uint32_t received;     /* All the bytes since then. */
    uint32_t clock_offset; /* The clock at tick 0, in seconds since the year 2000 began. */
    uint8_t clock[4];      /* As it stood when the chip was selected. */
    uint8_t sram[IPL_SRAM_SIZE];
} Ipl;

void ipl_reset(Gamecube *gamecube);
void ipl_restore(Gamecube *gamecube, const uint8_t sram[IPL_SRAM_SIZE]);
/* Puts into SRAM what unlocking the card in slot A would. */
void ipl_note_card(Gamecube *gamecube, const uint8_t *image);
bool ipl_knows_card(const Gamecube *gamecube, const uint8_t *image);
void ipl_select(Gamecube *gamecube);
uint8_t ipl_exchange(Gamecube *gamecube, uint8_t byte);

extern const StateTable ipl_table;
