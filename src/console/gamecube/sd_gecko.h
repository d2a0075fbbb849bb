/* An SD Gecko: wires from slot B to an SD card, which then speaks SPI. */
#pragma once

#include "base/state.h"
#include "console/gamecube/device.h"
#include "console/sd/card.h"

enum { SD_GECKO_CHANNEL = 1, SD_GECKO_COMMAND = 6, SD_GECKO_PACKET = SD_SECTOR + 8 };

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

/* A Wii has a slot of its own for the card. */
bool sd_gecko_is_fitted(const Gamecube *gamecube);
uint8_t sd_gecko_exchange(Gamecube *gamecube, uint8_t byte);
