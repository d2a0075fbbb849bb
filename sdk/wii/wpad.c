#include "hardware.h"
#include "wii/bluetooth.h"

#include <dolphin/os.h>
#include <revolution/wpad.h>

enum { RUMBLE = 0x10, LIGHTS, MODE, CAMERA_CLOCK, WRITE = 0x16, CAMERA_POWER = 0x1a };
enum { STATUS = 0x20, READ_DATA, RESULT, EVERYTHING = 0x37, READ = 0x17 };
enum { ANSWER = 2, ON = 4, REGISTERS = 4, FIRST_LIGHT = 0x10, CAMERA = 0xb0, EXTENSION = 0xa4 };
enum { CAMERA_AT = 6, EXTENSION_AT = 16, REPORT_SIZE = 22, BUTTONS = 0x9f1f, UNSEEN = 0x3ff };
enum { PINS_OUT = 0xc0, SENSOR_BAR_POWER = 1 << 8 };

typedef struct Report {
    u8 size, bytes[REPORT_SIZE];
} Report;

// clang-format off
#define POKE(device, address, ...) \
    {REPORT_SIZE, {WRITE, REGISTERS, device, 0, address, sizeof((u8[]){__VA_ARGS__}), __VA_ARGS__}}
// clang-format on

/* Each is sent when the one before has been answered. */
static const Report set_up[] = {
    {2, {LIGHTS, FIRST_LIGHT | ANSWER}},
    {2, {CAMERA_CLOCK, ON | ANSWER}},
    {2, {CAMERA_POWER, ON | ANSWER}},
    POKE(CAMERA, 0x30, 0x01),
    POKE(CAMERA, 0x00, 0x02, 0, 0, 0x71, 0x01, 0, 0xaa, 0, 0x64), /* A middling sensitivity. */
    POKE(CAMERA, 0x1a, 0x63, 0x03),
    POKE(CAMERA, 0x33, 0x01), /* The basic format. */
    POKE(CAMERA, 0x30, 0x08),
    POKE(EXTENSION, 0xf0, 0x55), /* No encryption. */
    POKE(EXTENSION, 0xfb, 0x00),
    {7, {READ, REGISTERS, EXTENSION, 0, 0xfe, 0, 2}}, /* Its kind: zero for a Nunchuk. */
    {3, {MODE, ON | ANSWER, EVERYTHING}},
};

static WPADFSStatus status = {.err = WPAD_ERR_NO_CONTROLLER};
static u32 step;
static BOOL has_nunchuk, rumbling, must_start_again;

static BOOL is_set_up(void) {
    return step == sizeof set_up / sizeof *set_up;
}

/* Every report's first byte also switches the motor. */
static void send(Report report) {
    report.bytes[1] |= rumbling;
    bluetooth_send_report(report.bytes, report.size);
}

static void begin_set_up(void) {
    must_start_again = has_nunchuk = FALSE;
    send(set_up[step = 0]);
}

static void on_link(BOOL is_up) {
    status = (WPADFSStatus){.err = is_up ? WPAD_ERR_NONE : WPAD_ERR_NO_CONTROLLER};
    if (is_up)
        begin_set_up();
}

static DPDObject unpack_light(const u8 *low, u32 high) {
    s16 y = low[1] | (high >> 2 & 3) << 8;
    return (DPDObject){low[0] | (high & 3) << 8, y, y != UNSEEN};
}

static void take_data(const u8 *report) {
    const u8 *camera = report + CAMERA_AT, *nunchuk = report + EXTENSION_AT;
    status =
        (WPADFSStatus){.button = (report[1] | report[2] << 8) & BUTTONS,
                       {unpack_light(camera, camera[2] >> 4), unpack_light(camera + 3, camera[2])}};
    if (has_nunchuk) {
        status.button |= (~nunchuk[5] & 3) * WPAD_BUTTON_Z;
        status.fsStickX = nunchuk[0] - 128;
        status.fsStickY = nunchuk[1] - 128;
    }
}

/* A status comes unasked when an extension is plugged in or out, and data then stops. */
static void on_report(const u8 *report, u32 size) {
    if (report[0] == EVERYTHING && size == REPORT_SIZE)
        take_data(report);
    if (report[0] == READ_DATA)
        has_nunchuk = !(report[3] & 15) && !report[6] && !report[7];
    must_start_again |= report[0] == STATUS;
    if ((report[0] == RESULT || report[0] == READ_DATA) && !is_set_up()) {
        step++;
        if (!is_set_up())
            send(set_up[step]);
    }
    if (must_start_again && is_set_up())
        begin_set_up();
}

void WPADInit(void) {
    static const BluetoothClient client = {on_link, on_report};
    bluetooth_start(&client);
    /* Only now: Dolphin clears the pins when the interrupt for IOS is first enabled. */
    *(vu32 *)(HOLLYWOOD_BASE + PINS_OUT) |= SENSOR_BAR_POWER;
}

void WPADRead(s32 chan, WPADFSStatus *out) {
    BOOL enabled = OSDisableInterrupts();
    *out = chan == WPAD_CHAN0 ? status : (WPADFSStatus){.err = WPAD_ERR_NO_CONTROLLER};
    OSRestoreInterrupts(enabled);
}

void WPADControlMotor(s32 chan, BOOL on) {
    BOOL enabled = OSDisableInterrupts();
    if (chan == WPAD_CHAN0 && status.err == WPAD_ERR_NONE && rumbling != !!on) {
        rumbling = !!on;
        send((Report){2, {RUMBLE}});
    }
    OSRestoreInterrupts(enabled);
}
