#include "console/wii/bluetooth/extension.h"

#include "base/log.h"
#include "console/wii/bluetooth/packet.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

enum {
    PASSED_CALIBRATION = 0x40,
    NUMBER = 0x50,
    CHALLENGE = 0xF1,
    PASSED_ID_4 = 0xF6,
    PROGRESS = 0xF7,
    PASSED_ID_0 = 0xF8,
    PASSED_ID_5 = 0xF9,
    ID_DEVICE = EXTENSION_ID + 2,
};

enum { MODE_ALONE = 4, MODE_NUNCHUK = 5, MODE_CLASSIC = 7 };

/* Of the authentication. Each stage is ready STAGE_STEPS after its start. */
enum { FIRST_STARTED = 0x02, FIRST_READY = 0x0E, SECOND_STARTED = 0x14, SECOND_READY = 0x1A };
enum { SWITCH_STEPS = WIIMOTE_RATE / 50, STAGE_STEPS = WIIMOTE_RATE / 2 };

/* Bits of the data's last three bytes. */
enum { PITCH_SLOW = 1, YAW_SLOW = 2, EXTENSION_PRESENT = 1, ROLL_SLOW = 2, IS_ROTATION = 2 };

/* In 16 bits, a reading is SPAN from ZERO at so many degrees a second. The data has the top 14. */
enum { ZERO = 0x8000, SPAN = 0x4400, FAST_DEGREES = 1200, SLOW_DEGREES = 270 };
#define CALIBRATION(degrees, serial)                                                               \
    BE16(ZERO), BE16(ZERO), BE16(ZERO), BE16(ZERO - SPAN), BE16(ZERO + SPAN), BE16(ZERO - SPAN),   \
        (degrees) / 6, serial

/* Each of the two blocks ends with half of the CRC of both. */
static void plug_in(MotionPlus *plus) {
    static const uint8_t blocks[2][14] = {{CALIBRATION(FAST_DEGREES, 0x46)},
                                          {CALIBRATION(SLOW_DEGREES, 0x59)}};
    static const uint8_t id[] = {0, 0, MOTION_PLUS_DEVICE, 0x20, 0, 5};
    *plus = (MotionPlus){.present = true};
    uint32_t crc = crc32(0, (const uint8_t *)blocks, sizeof blocks);
    for (int i = 0; i < 2; i++) {
        uint8_t *at = plus->registers + EXTENSION_CALIBRATION + i * EXTENSION_CALIBRATION_SIZE;
        store_be16(mempcpy(at, blocks[i], sizeof blocks[i]), i ? crc : crc >> 16);
    }
    memcpy(plus->registers + EXTENSION_ID, id, sizeof id);
}

static unsigned rate_reading(float radians, bool *slow) {
    float span = radians * (float)(180 / M_PI) * SPAN / 4;
    *slow = fabsf(span / SLOW_DEGREES) < ZERO / 4.F - 1;
    return motion_reading(span, ZERO / 4.F, 1.F / (float)(*slow ? SLOW_DEGREES : FAST_DEGREES), 14);
}

static void sample_rotation(const Motion *motion, uint8_t *data) {
    bool pitch_slow, roll_slow, yaw_slow;
    unsigned pitch = rate_reading(motion->rotation[0], &pitch_slow);
    unsigned roll = rate_reading(motion->rotation[1], &roll_slow);
    unsigned yaw = rate_reading(motion->rotation[2], &yaw_slow);
    data[0] = yaw;
    data[1] = roll;
    data[2] = pitch;
    data[3] = yaw >> 8 << 2 | yaw_slow * YAW_SLOW | pitch_slow * PITCH_SLOW;
    data[4] = roll >> 8 << 2 | roll_slow * ROLL_SLOW;
    data[5] = pitch >> 8 << 2 | IS_ROTATION;
}

/* The extension's lowest bits make way for the three flags. */
static void pass_through(const uint8_t *from, unsigned mode, uint8_t *data) {
    memcpy(data, from, EXTENSION_DATA_SIZE);
    if (mode == MODE_NUNCHUK) {
        data[5] = (from[4] & 1) << 7 | (from[5] & 0x80) >> 1 | (from[5] & 0x20) |
                  (from[5] & 0x08) << 1 | (from[5] & 3) << 2;
    } else {
        data[0] = (from[0] & ~1) | (from[5] & 1);
        data[1] = (from[1] & ~1) | (from[5] >> 1 & 1);
        data[5] &= ~3;
    }
}

static void sample(MotionPlus *plus, const Extension *extension, const Motion *motion) {
    uint8_t *data = plus->registers, mode = plus->registers[EXTENSION_FORMAT];
    if (extension->kind && mode != MODE_ALONE && data[5] & IS_ROTATION)
        pass_through(extension->registers, mode, data);
    else
        sample_rotation(motion, data);
    data[4] = (data[4] & ~EXTENSION_PRESENT) | (extension->kind ? EXTENSION_PRESENT : 0);
    memcpy(data + PASSED_CALIBRATION, extension->registers + EXTENSION_CALIBRATION,
           EXTENSION_CALIBRATION_SIZE);
    data[PASSED_ID_0] = extension->registers[EXTENSION_ID];
    data[PASSED_ID_4] = extension->registers[EXTENSION_ID + 4];
    data[PASSED_ID_5] = extension->registers[EXTENSION_ID + 5];
}

static void finish_stage(MotionPlus *plus, const MotionPlusProof *proof) {
    bool first = plus->registers[PROGRESS] == FIRST_STARTED;
    plus->registers[PROGRESS] = first ? FIRST_READY : SECOND_READY;
    memcpy(plus->registers + NUMBER,
           first ? proof->commitment : proof->answers[plus->registers[CHALLENGE] & 1],
           MOTION_PLUS_NUMBER_SIZE);
}

void motion_plus_step(MotionPlus *plus, const Extension *extension, const Motion *motion,
                      const MotionPlusProof *proof, bool present) {
    if (!present)
        plus->present = plus->active = plus->switching = 0;
    else if (!plus->present)
        plug_in(plus);
    if (plus->switching)
        plus->switching--;
    if (!plus->active)
        return;
    if (timer_expires(&plus->computing))
        finish_stage(plus, proof);
    sample(plus, extension, motion);
}

static void set_active(MotionPlus *plus, bool active) {
    if (plus->active == active)
        return;
    plus->active = active;
    plus->switching = SWITCH_STEPS;
    plus->computing = STAGE_STEPS;
    plus->registers[PROGRESS] = FIRST_STARTED;
    plus->registers[ID_DEVICE] = active ? EXTENSION_DEVICE : MOTION_PLUS_DEVICE;
}

/* Games refuse a commitment of zero at once, without sending their bit. */
uint8_t motion_plus_read(const MotionPlus *plus, uint8_t address) {
    static const uint8_t none[MOTION_PLUS_NUMBER_SIZE];
    if (address == NUMBER && plus->registers[PROGRESS] == FIRST_READY &&
        memcmp(plus->registers + NUMBER, none, sizeof none) == 0)
        log_unimplemented("the game asks the MotionPlus to prove that it is genuine, and will "
                          "refuse it; see the setting console.motion_plus_proof");
    return plus->registers[address];
}

void motion_plus_write(MotionPlus *plus, Extension *extension, uint8_t address, uint8_t value) {
    if (address == EXTENSION_FORMAT) {
        plus->registers[address] = value;
        set_active(plus, value == MODE_ALONE || value == MODE_NUNCHUK || value == MODE_CLASSIC);
    } else if (address == EXTENSION_INIT && plus->active) {
        set_active(plus, false);
        extension_write(extension, address, value);
    } else if (address == CHALLENGE && plus->registers[PROGRESS] == FIRST_READY) {
        plus->registers[CHALLENGE] = value;
        plus->registers[PROGRESS] = SECOND_STARTED;
        plus->computing = STAGE_STEPS;
    }
}
