/* A Wii Remote, and what is plugged into it, as the host hands it to a console. Zero is one that is
 * switched off. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The low half is laid out as the remote reports it. Directions are the player's, in any grip. */
typedef enum RemoteButton {
    REMOTE_TWO = 0x0001,
    REMOTE_ONE = 0x0002,
    REMOTE_B = 0x0004,
    REMOTE_A = 0x0008,
    REMOTE_MINUS = 0x0010,
    REMOTE_HOME = 0x0080,
    REMOTE_LEFT = 0x0100,
    REMOTE_RIGHT = 0x0200,
    REMOTE_DOWN = 0x0400,
    REMOTE_UP = 0x0800,
    REMOTE_PLUS = 0x1000,
    REMOTE_SHAKE = 1 << 16,
    NUNCHUK_C = 1 << 17,
    NUNCHUK_Z = 1 << 18,
    NUNCHUK_SHAKE = 1 << 19,
} RemoteButton;

/* As the Classic Controller reports them. */
typedef enum ClassicButton {
    CLASSIC_UP = 0x0001,
    CLASSIC_LEFT = 0x0002,
    CLASSIC_ZR = 0x0004,
    CLASSIC_X = 0x0008,
    CLASSIC_A = 0x0010,
    CLASSIC_Y = 0x0020,
    CLASSIC_B = 0x0040,
    CLASSIC_ZL = 0x0080,
    CLASSIC_R = 0x0200,
    CLASSIC_PLUS = 0x0400,
    CLASSIC_HOME = 0x0800,
    CLASSIC_MINUS = 0x1000,
    CLASSIC_L = 0x2000,
    CLASSIC_DOWN = 0x4000,
    CLASSIC_RIGHT = 0x8000,
} ClassicButton;

typedef enum RemoteExtension {
    REMOTE_BARE,
    REMOTE_NUNCHUK,
    REMOTE_CLASSIC,
    REMOTE_EXTENSIONS,
} RemoteExtension;

/* Pairs go from -1 to 1, and right and up are positive. Vectors have the axes of the remote's own
 * sensors, as the player would hold it upright: left, back and up. */
typedef struct Remote {
    bool connected;
    bool replaces_pad; /* The port's GameCube pad is unplugged while a game listens to this. */
    bool sideways, motion_plus;
    bool pointing;     /* At the screen. */
    bool sensed;       /* Real sensors give the acceleration and rotation, in place of the tilt. */
    uint8_t extension; /* RemoteExtension */
    uint32_t buttons, classic_buttons;
    float pointer[2];
    float tilt[2];                     /* Roll and pitch, in quarter turns. */
    float stick[2];                    /* The Nunchuk's, or the Classic Controller's left one. */
    float nunchuk_tilt[2];             /* As `tilt`. */
    float right_stick[2], triggers[2]; /* The Classic Controller's. Triggers go from 0 to 1. */
    float acceleration[3];             /* In g; at rest it points up. */
    float rotation[3];                 /* In radians a second, anticlockwise. */
} Remote;
