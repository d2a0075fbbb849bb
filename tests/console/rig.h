/* A console whose CPU only waits, so that a test can work the devices' registers itself. */
#pragma once

#include "console/gamecube/gamecube.h"
#include "support/alarm.h"
#include "support/heard.h"
#include "support/testing.h"

/* Addresses in the tests are offsets from the first hardware register, as manuals give them. */
enum { MILLISECOND = GAMECUBE_TICKS_PER_SECOND / 1000 };

typedef struct Rig {
    Gamecube *gamecube;
    uint8_t *ram;
    Alarm alarm;
} Rig;

extern Rig rig;

/* Replaces the console with a new one. */
void rig_start(ConsoleRegion region);
int rig_set_up(void **state);
int rig_tear_down(void **state);

uint32_t read16(uint32_t offset);
uint32_t read32(uint32_t offset);
void write16(uint32_t offset, uint32_t value);
void write32(uint32_t offset, uint32_t value);

/* Whether the processor interface sees a device's interrupt. */
bool raised(PiInterrupt line);

void run_ticks(uint64_t ticks);
void run_frame(void);

/* The console as a state's records. Release with file_free. */
Bytes rig_save(void);
bool rig_load(Bytes records, Error *error);
StateVisitor rig_visit;
