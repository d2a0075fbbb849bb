/* What is plugged into a remote: a Nunchuk or a Classic Controller, and between the two perhaps a
 * MotionPlus. Each is 256 registers on the remote's I2C bus. */
#pragma once

#include "base/bytes.h"
#include "console/wii/bluetooth/cipher.h"
#include "console/wii/bluetooth/motion.h"

/* Devices on the bus, and the registers that these have in common. */
enum { EXTENSION_DEVICE = 0xA4, MOTION_PLUS_DEVICE = 0xA6 };
enum {
    EXTENSION_DATA_SIZE = 6,
    EXTENSION_CALIBRATION = 0x20,
    EXTENSION_CALIBRATION_SIZE = 16,
    EXTENSION_INIT = 0xF0,
    EXTENSION_ID = 0xFA,
    EXTENSION_FORMAT = 0xFE,
};

typedef struct Extension {
    uint8_t kind;      /* RemoteExtension */
    uint8_t unplugged; /* Steps until another can be plugged in. */
    uint8_t registers[256];
    Cipher cipher;
    Motion motion;
} Extension;

/* Follows the player, who may also have changed the extension. */
void extension_step(Extension *extension, const Remote *input);
uint8_t extension_read(const Extension *extension, uint8_t address);
void extension_write(Extension *extension, uint8_t address, uint8_t value);

/* Calibration data ends with this. */
uint8_t extension_checksum(Bytes bytes);

/* A game checks that a MotionPlus is genuine by Fiat and Shamir's method: it reads a number, sends
 * one bit, and reads the answer for that bit. Making the three numbers takes the device's secret,
 * which ferry does not have, but one set serves every time. They are little-endian. */
enum { MOTION_PLUS_NUMBER_SIZE = 64 };
typedef struct MotionPlusProof {
    uint8_t commitment[MOTION_PLUS_NUMBER_SIZE], answers[2][MOTION_PLUS_NUMBER_SIZE];
} MotionPlusProof;

/* Until it is activated, a MotionPlus is a device of its own, and the bus goes on through it. Then
 * it takes the extension's place. */
typedef struct MotionPlus {
    bool present, active;
    uint8_t switching;  /* Steps until it answers again, after it was activated or deactivated. */
    uint16_t computing; /* Steps until the next stage of its authentication. */
    uint8_t registers[256];
} MotionPlus;

void motion_plus_step(MotionPlus *plus, const Extension *extension, const Motion *motion,
                      const MotionPlusProof *proof, bool present);
uint8_t motion_plus_read(const MotionPlus *plus, uint8_t address);
void motion_plus_write(MotionPlus *plus, Extension *extension, uint8_t address, uint8_t value);
