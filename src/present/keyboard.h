/* The keyboard as a pad. One thread may report keys while another reads. */
#pragma once

#include "base/pad.h"

#include <SDL_scancode.h>
#include <stdatomic.h>

/* Zero has no key down. */
typedef struct Keyboard {
    atomic_bool down[SDL_NUM_SCANCODES];
    atomic_uchar reads_owed[SDL_NUM_SCANCODES];
} Keyboard;

void keyboard_report(Keyboard *keyboard, SDL_Scancode key, bool down);

/* Plugs the pad in and adds the keys to it. Call it once a frame: however short a tap was, it
 * lasts long enough for a game that reads its pad every second frame. */
void keyboard_read(Keyboard *keyboard, Pad *pad);
