/* Standard controllers on the serial interface, which polls them by itself. */
#include "hardware.h"

#include <dolphin/pad.h>

enum {
    SI_OUT = SI_BASE + 0x00,
    SI_IN_HIGH = SI_BASE + 0x04,
    SI_IN_LOW = SI_BASE + 0x08,
    SI_CHANNEL_SIZE = 0x0c,
    SI_POLL = SI_BASE + 0x30,
    SI_CONTROL = SI_BASE + 0x34,
    SI_STATUS = SI_BASE + 0x38,
    SI_BUFFER = SI_BASE + 0x80,
};
enum { POLL_LINES = 246 << 16, POLL_TWICE = 2 << 8, POLL_ALL_CHANNELS = 0xf0 };
enum { CONTROL_START = 1, CONTROL_ERROR = 1 << 29 };
#define CONTROL_DONE 0x80000000u
#define STATUS_SEND_COMMANDS 0x80000000u
#define IN_ERROR 0x80000000u

enum { COMMAND_POLL = 0x400300, COMMAND_ORIGIN = 0x41, ORIGIN_SIZE = 10, BUTTONS = 0x1f7f };

/* A poll's answer, and the start of the origin's. */
typedef struct Report {
    u32 high, low;
} Report;
enum { STICK_X = 2, STICK_Y, SUBSTICK_X, SUBSTICK_Y, TRIGGER_LEFT, TRIGGER_RIGHT };

/* Where the axes rested when the controller was plugged in; zero while there is none. */
static Report origins[PAD_MAX_CONTROLLERS];

static Report read_origin(int channel) {
    hardware_write32(SI_BUFFER, COMMAND_ORIGIN << 24);
    hardware_write32(SI_CONTROL,
                     CONTROL_DONE | 1 << 16 | ORIGIN_SIZE << 8 | channel << 1 | CONTROL_START);
    while (hardware_read32(SI_CONTROL) & CONTROL_START) {
    }
    if (hardware_read32(SI_CONTROL) & CONTROL_ERROR)
        return (Report){0};
    return (Report){hardware_read32(SI_BUFFER), hardware_read32(SI_BUFFER + 4)};
}

static int report_byte(Report report, int index) {
    return (index < 4 ? report.high : report.low) >> (24 - index % 4 * 8) & 0xff;
}

static int axis(Report report, Report origin, int index) {
    int value = report_byte(report, index) - report_byte(origin, index);
    if (index >= TRIGGER_LEFT)
        return value < 0 ? 0 : value;
    return value < INT8_MIN ? INT8_MIN : value > INT8_MAX ? INT8_MAX : value;
}

static PADStatus read_channel(int channel) {
    Report *origin = &origins[channel], report;
    report.high = hardware_read32(SI_IN_HIGH + channel * SI_CHANNEL_SIZE);
    report.low = hardware_read32(SI_IN_LOW + channel * SI_CHANNEL_SIZE);
    if (report.high & IN_ERROR) {
        *origin = (Report){0};
        return (PADStatus){.err = PAD_ERR_NO_CONTROLLER};
    }
    if (report.high && !origin->high)
        *origin = read_origin(channel);
    if (!origin->high)
        return (PADStatus){.err = PAD_ERR_NOT_READY};
    return (PADStatus){
        .button = report.high >> 16 & BUTTONS,
        .stickX = axis(report, *origin, STICK_X),
        .stickY = axis(report, *origin, STICK_Y),
        .substickX = axis(report, *origin, SUBSTICK_X),
        .substickY = axis(report, *origin, SUBSTICK_Y),
        .triggerLeft = axis(report, *origin, TRIGGER_LEFT),
        .triggerRight = axis(report, *origin, TRIGGER_RIGHT),
    };
}

u32 PADRead(PADStatus *status) {
    u32 present = 0;
    for (int channel = 0; channel < PAD_MAX_CONTROLLERS; channel++) {
        status[channel] = read_channel(channel);
        if (status[channel].err == PAD_ERR_NONE)
            present |= 0x80000000u >> channel;
    }
    return present;
}

/* The motor's state travels in the poll command. */
void PADControlMotor(s32 channel, u32 command) {
    hardware_write32(SI_OUT + channel * SI_CHANNEL_SIZE, COMMAND_POLL | command);
    hardware_write32(SI_STATUS, STATUS_SEND_COMMANDS);
}

BOOL PADInit(void) {
    for (int channel = 0; channel < PAD_MAX_CONTROLLERS; channel++)
        PADControlMotor(channel, PAD_MOTOR_STOP);
    hardware_write32(SI_POLL, POLL_LINES | POLL_TWICE | POLL_ALL_CHANNELS);
    return TRUE;
}
