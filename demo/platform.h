/* What differs between the consoles. gamecube/ and wii/ each have all of it. */
#pragma once

#include "game/game.h"

#include <dolphin/pad.h>

void platform_init(void);

/* Adds any other controller to what the pad says, and returns where it points. */
Pointer platform_read(PADStatus *pad);
void platform_rumble(bool on);

typedef struct Record {
    uint32_t words[8];
} __attribute__((aligned(32))) Record;

/* A small saved file. Names have up to 12 characters. */
bool platform_load(const char *name, Record *record);
bool platform_store(const char *name, const Record *record);
