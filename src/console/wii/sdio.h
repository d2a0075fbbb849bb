/* /dev/sdio/slot0: the SD slot at the front, whose card IOS has already brought up. */
#pragma once

#include "console/wii/ios.h"

enum { SDIO_REGISTERS = 0x40 };

typedef struct Sdio {
    uint32_t registers[SDIO_REGISTERS]; /* The host controller's, by their offsets. */
    uint32_t hook;                      /* A request that waits for the card's removal, or zero. */
    uint64_t history;                   /* See sd_card_write. */
} Sdio;

extern const IosDevice sdio_device;
