/* An SD Gecko: wires from a memory card's slot, or the second serial port, to an SD card, which
 * then speaks SPI. */
#pragma once

#include "base/state.h"
#include "console/console.h"
#include "console/gamecube/device.h"
#include "console/sd/card.h"

enum { SD_GECKO_COMMAND = 6, SD_GECKO_PACKET = SD_SECTOR + 8 };

typedef struct SdGecko {
    uint8_t incoming[SD_GECKO_PACKET], outgoing[SD_GECKO_PACKET];
    uint32_t received;
    uint32_t sent, queued;
    uint8_t transfer; /* The command to read or write that is under way, or zero. */
    uint32_t sector;
    bool ready, after_app_cmd;
    uint64_t history; /* See sd_card_write. */
} SdGecko;

extern const StateTable sd_gecko_table;

/* CONSOLE_SD_USUAL if there is no adapter: the card is in a Wii's own slot, or there is none. */
ConsoleSdSlot sd_gecko_place(const Gamecube *gamecube);
bool sd_gecko_is_on(const Gamecube *gamecube, unsigned channel);
uint8_t sd_gecko_exchange(Gamecube *gamecube, uint8_t byte);
