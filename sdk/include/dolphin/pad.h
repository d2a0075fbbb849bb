/* The four controllers. */
#pragma once

#include <dolphin/types.h>

enum { PAD_CHAN0, PAD_CHAN1, PAD_CHAN2, PAD_CHAN3, PAD_MAX_CONTROLLERS };

enum {
    PAD_BUTTON_LEFT = 0x0001,
    PAD_BUTTON_RIGHT = 0x0002,
    PAD_BUTTON_DOWN = 0x0004,
    PAD_BUTTON_UP = 0x0008,
    PAD_TRIGGER_Z = 0x0010,
    PAD_TRIGGER_R = 0x0020,
    PAD_TRIGGER_L = 0x0040,
    PAD_BUTTON_A = 0x0100,
    PAD_BUTTON_B = 0x0200,
    PAD_BUTTON_X = 0x0400,
    PAD_BUTTON_Y = 0x0800,
    PAD_BUTTON_START = 0x1000,
};

enum { PAD_ERR_NONE = 0, PAD_ERR_NO_CONTROLLER = -1, PAD_ERR_NOT_READY = -2 };
enum { PAD_MOTOR_STOP, PAD_MOTOR_RUMBLE, PAD_MOTOR_STOP_HARD };

/* With an error, the rest is zero. */
typedef struct PADStatus {
    u16 button;
    s8 stickX, stickY, substickX, substickY;
    u8 triggerLeft, triggerRight, analogA, analogB;
    s8 err;
} PADStatus;

/* Call it after VIInit: the pads are polled in step with the picture. */
BOOL PADInit(void);

/* Fills in one status for each of the four channels. Returns 0x80000000 >> channel for each
 * controller that is there. */
u32 PADRead(PADStatus *status);

void PADControlMotor(s32 channel, u32 command);
