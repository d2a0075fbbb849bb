/* The keyboard and the mouse as a pad and a remote. One thread may report while another reads. */
#pragma once

#include "present/controls.h"

#include <stdatomic.h>

/* Zero has no key down, and the mouse outside the picture. */
typedef struct Keyboard {
    atomic_bool down[SOURCE_KEYS];
    atomic_uchar reads_owed[SOURCE_KEYS];
    _Atomic(float) mouse_x, mouse_y;
    atomic_bool mouse_inside;
    atomic_uchar mouse_reads_owed;
} Keyboard;

/* `key` is a scancode, or SOURCE_MOUSE and one of SDL's mouse buttons. */
void keyboard_report(Keyboard *keyboard, unsigned key, bool down);
/* The picture reaches from -1 to 1, and up is positive. */
void keyboard_report_mouse(Keyboard *keyboard, float x, float y);

/* Plugs the pad in, adds the keys to it and returns the wishes. Call it once a frame: however short
 * a tap was, it lasts long enough for a game that reads its pad every second frame. The mouse takes
 * the pointer from a gamepad for a few seconds whenever it moves. */
unsigned keyboard_read(Keyboard *keyboard, const Binding bindings[CONTROLS], Pad *pad);

/* The same for the keys that are down now, from any thread and at any time. */
unsigned keyboard_peek(const Keyboard *keyboard, const Binding bindings[CONTROLS], Pad *pad);
