/* A Nintendo 64 whose CPU only waits, so that a test can work the devices' registers itself. */
#pragma once

#include "console/n64/devices.h"
#include "support/alarm.h"
#include "support/heard.h"
#include "support/testing.h"

enum { RIG_ROM = 0x10000000, RIG_SAVE = 0x08000000, RIG_BUFFER = 0x1000 };

typedef struct Rig {
    N64 *n64;
    N64Rom rom; /* From its program on, each byte is the low one of its offset. */
    Alarm alarm;
} Rig;

extern Rig rig;

/* Replaces the console. `code` is the header's last five bytes. */
bool rig_try(const char *code, ConsoleOptions options, Error *error);
N64 *rig_start(const char *code, ConsoleOptions options);
int rig_stop(void **state);

void rig_run(uint64_t ticks);

/* Transfers between RIG_BUFFER and the cartridge, waited for. */
uint8_t *rig_read_cartridge(uint32_t address, uint32_t size);
void rig_write_cartridge(uint32_t address, const void *bytes, uint32_t size);

/* Sends a request on a channel of the joybus. Returns the answer, or NULL if none came. */
const uint8_t *rig_ask(unsigned channel, const void *request, unsigned size, unsigned wanted);
