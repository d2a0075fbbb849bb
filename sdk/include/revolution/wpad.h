/* The first Wii Remote: its buttons, its camera, rumble, and a Nunchuk's stick and buttons. */
#pragma once

#include <dolphin/types.h>

enum {
    WPAD_BUTTON_LEFT = 0x0001,
    WPAD_BUTTON_RIGHT = 0x0002,
    WPAD_BUTTON_DOWN = 0x0004,
    WPAD_BUTTON_UP = 0x0008,
    WPAD_BUTTON_PLUS = 0x0010,
    WPAD_BUTTON_2 = 0x0100,
    WPAD_BUTTON_1 = 0x0200,
    WPAD_BUTTON_B = 0x0400,
    WPAD_BUTTON_A = 0x0800,
    WPAD_BUTTON_MINUS = 0x1000,
    WPAD_BUTTON_Z = 0x2000,
    WPAD_BUTTON_C = 0x4000,
    WPAD_BUTTON_HOME = 0x8000,
};

enum { WPAD_CHAN0, WPAD_ERR_NONE = 0, WPAD_ERR_NO_CONTROLLER = -1 };
enum { WPAD_DPD_IMG_RESO_WX = 1024, WPAD_DPD_IMG_RESO_WY = 768, WPAD_DPD_OBJECTS = 2 };

/* A light, in the camera's pixels. It is seen if `size` is not zero. */
typedef struct DPDObject {
    s16 x, y;
    u16 size;
} DPDObject;

typedef struct WPADFSStatus {
    u16 button;
    DPDObject obj[WPAD_DPD_OBJECTS];
    s8 err;
    s8 fsStickX, fsStickY; /* Zero with no Nunchuk. */
} WPADFSStatus;

/* The remote connects in the background, some time later. */
void WPADInit(void);
void WPADRead(s32 chan, WPADFSStatus *out);
void WPADControlMotor(s32 chan, BOOL on);
