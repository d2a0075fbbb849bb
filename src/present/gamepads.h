/* Gamepads, each given the first free port when it is plugged in. Looking for devices and talking
 * to them can block for a long time, so all of it happens on a thread of its own. */
#pragma once

#include "base/pad.h"
#include "present/settings.h"

typedef struct Gamepads Gamepads;

/* Until gamepads_destroy, no other thread may start or stop a part of SDL. */
Gamepads *gamepads_create(const Settings *settings);
void gamepads_destroy(Gamepads *gamepads);
void gamepads_configure(Gamepads *gamepads, const Settings *settings);

/* Sets the motors and gives the latest state, without waiting for any device. A motor runs on only
 * while this is called, so it stops when the game does. */
void gamepads_exchange(Gamepads *gamepads, const bool rumble[PAD_PORTS], Pad pads[PAD_PORTS],
                       unsigned wishes[PAD_PORTS]);

/* What the window wants of them. A press that came and went since the last glance is in it too. */
typedef struct GamepadsGlance {
    Pad first;       /* Player 1's. */
    Pad menu;        /* All as one, with the default controls: no rebinding can lock a user out. */
    unsigned wishes; /* Player 1's, and anyone's for the menu. */
    unsigned pushed; /* The source that is pushed furthest on one of them, or 0. */
    unsigned lost;   /* The port, from 1, of one that has gone after a game had a press from it. */
} GamepadsGlance;

/* It leaves the motors alone. */
GamepadsGlance gamepads_glance(Gamepads *gamepads);
