/* A controller as the host hands it to a console. Zero is an unplugged pad at rest. */
#pragma once

#include "base/remote.h"

#include <stdbool.h>
#include <stdint.h>

enum { PAD_PORTS = 4 };

typedef enum PadButton {
    PAD_A = 1 << 0,
    PAD_B = 1 << 1,
    PAD_X = 1 << 2,
    PAD_Y = 1 << 3,
    PAD_Z = 1 << 4,
    PAD_L = 1 << 5,
    PAD_R = 1 << 6,
    PAD_START = 1 << 7,
    PAD_UP = 1 << 8,
    PAD_DOWN = 1 << 9,
    PAD_LEFT = 1 << 10,
    PAD_RIGHT = 1 << 11,
} PadButton;

typedef struct Pad {
    bool connected;
    uint32_t buttons;
    float stick_x, stick_y;            /* -1 to 1; right and up are positive. */
    float substick_x, substick_y;      /* The C stick. */
    float trigger_left, trigger_right; /* 0 to 1. */
    Remote remote;                     /* The same player's, which only a Wii sees. */
} Pad;
