/* The memory card in slot A: flash memory on EXI that is read, erased and programmed by commands,
 * with an interrupt when the slow ones finish. Its contents are the Gamecube's `card_file`. */
#pragma once

#include "console/gamecube/device.h"

enum { CARD_CHANNEL = 0, CARD_PAGE = 128 };

typedef struct Card {
    bool inserted, interrupts, busy, asleep;
    uint8_t locked_reads; /* Reads still to come before it is unlocked. */
    uint32_t cipher;      /* For those. */
    uint8_t command[5];   /* The first bytes since it was selected, */
    uint32_t received;    /* and the count of them all. */
    uint8_t page[CARD_PAGE];
} Card;

extern const StateTable card_table;

/* Puts in the card as the boot ROM leaves it: unlocked, with its id in SRAM. */
void card_boot(Gamecube *gamecube);

void card_select(Gamecube *gamecube);
uint8_t card_exchange(Gamecube *gamecube, uint8_t byte);
void card_deselect(Gamecube *gamecube);
DeviceEvent card_event;

/* After the registers and events. Loading never takes back what has been written to the card. */
void card_state(Gamecube *gamecube, State *state, const Card *saved);
