#include "console/wii/bluetooth/extension.h"

#include "console/wii/bluetooth/packet.h"

#include <string.h>

enum { SEED = 0x40, INIT_PLAIN = 0x55, SWAP_STEPS = WIIMOTE_RATE / 4 };

/* In eight bits. */
enum { CENTRE = 0x80, REACH = 0x60, NUNCHUK_G = 0x33 };
#define STICK_RANGE CENTRE + REACH, CENTRE - REACH, CENTRE

static const struct {
    uint8_t id[6], calibration[EXTENSION_CALIBRATION_SIZE - 2];
} kinds[REMOTE_EXTENSIONS] = {
    [REMOTE_NUNCHUK] = {{0, 0, 0xA4, 0x20, 0, 0},
                        {CENTRE, CENTRE, CENTRE, 0, CENTRE + NUNCHUK_G, CENTRE + NUNCHUK_G,
                         CENTRE + NUNCHUK_G, 0, STICK_RANGE, STICK_RANGE}},
    [REMOTE_CLASSIC] = {{0, 0, 0xA4, 0x20, 1, 1},
                        {STICK_RANGE, STICK_RANGE, STICK_RANGE, STICK_RANGE, 0, 0}},
};

uint8_t extension_checksum(Bytes bytes) {
    uint8_t sum = 0x55;
    for (size_t i = 0; i < bytes.size; i++)
        sum += bytes.data[i];
    return sum;
}

static void plug_in(Extension *extension, RemoteExtension kind) {
    *extension = (Extension){.kind = kind};
    Bytes calibration = {kinds[kind].calibration, sizeof kinds[kind].calibration};
    uint8_t *at = extension->registers + EXTENSION_CALIBRATION;
    for (int copy = 0; copy < 2; copy++) {
        at = mempcpy(at, calibration.data, calibration.size);
        *at++ = extension_checksum(calibration);
        *at++ = extension_checksum(calibration) + 0x55;
    }
    memcpy(extension->registers + EXTENSION_ID, kinds[kind].id, sizeof kinds[kind].id);
    extension->cipher = cipher_create(extension->registers + SEED);
}

static unsigned stick_reading(float value, unsigned bits) {
    float scale = (float)(1 << bits) / 256;
    return motion_reading(value, CENTRE * scale, REACH * scale, bits);
}

static void sample_nunchuk(Extension *extension, const Remote *input, Packet *data) {
    motion_step_nunchuk(&extension->motion, input);
    packet_add(data, BYTES(stick_reading(input->stick[0], 8), stick_reading(input->stick[1], 8)));
    unsigned last = !(input->buttons & NUNCHUK_Z) | !(input->buttons & NUNCHUK_C) << 1;
    for (int axis = 0; axis < 3; axis++) {
        unsigned reading =
            motion_reading(extension->motion.acceleration[axis], CENTRE * 4, NUNCHUK_G * 4, 10);
        packet_add(data, BYTES(reading >> 2));
        last |= (reading & 3) << (2 + 2 * axis);
    }
    packet_add(data, BYTES(last));
}

/* Format 1 packs everything into six bytes. Format 2 has sticks of ten bits, and 3 of eight. */
static void sample_classic(unsigned format, const Remote *input, Packet *data) {
    bool packed = format != 2 && format != 3;
    unsigned left_bits = packed ? 6 : 10, right_bits = packed ? 5 : 10;
    unsigned lx = stick_reading(input->stick[0], left_bits);
    unsigned ly = stick_reading(input->stick[1], left_bits);
    unsigned rx = stick_reading(input->right_stick[0], right_bits);
    unsigned ry = stick_reading(input->right_stick[1], right_bits);
    unsigned lt = motion_reading(input->triggers[0], 0, 255, 8);
    unsigned rt = motion_reading(input->triggers[1], 0, 255, 8);
    if (packed) {
        packet_add(data, BYTES(rx >> 3 << 6 | lx, (rx >> 1 & 3) << 6 | ly,
                               (rx & 1) << 7 | lt >> 6 << 5 | ry, (lt >> 3 & 7) << 5 | rt >> 3));
    } else {
        packet_add(data, BYTES(lx >> 2, rx >> 2, ly >> 2, ry >> 2));
        if (format == 2)
            packet_add(data, BYTES((ry & 3) << 6 | (ly & 3) << 4 | (rx & 3) << 2 | (lx & 3)));
        packet_add(data, BYTES(lt, rt));
    }
    packet_add(data, BYTES(BE16(~input->classic_buttons)));
}

void extension_step(Extension *extension, const Remote *input) {
    if (extension->unplugged)
        extension->unplugged--;
    else if (extension->kind && extension->kind != input->extension)
        *extension = (Extension){.unplugged = SWAP_STEPS};
    else if (extension->kind != input->extension && input->extension < REMOTE_EXTENSIONS)
        plug_in(extension, input->extension);
    Packet data = {0};
    if (extension->kind == REMOTE_NUNCHUK)
        sample_nunchuk(extension, input, &data);
    else if (extension->kind == REMOTE_CLASSIC)
        sample_classic(extension->registers[EXTENSION_FORMAT], input, &data);
    memcpy(extension->registers, data.data, EXTENSION_CALIBRATION);
}

uint8_t extension_read(const Extension *extension, uint8_t address) {
    uint8_t value = extension->registers[address];
    return extension->registers[EXTENSION_INIT] == INIT_PLAIN
               ? value
               : cipher_encrypt(&extension->cipher, address, value);
}

void extension_write(Extension *extension, uint8_t address, uint8_t value) {
    bool seeds = address >= SEED && address < SEED + CIPHER_SEED_SIZE;
    if (seeds || address == EXTENSION_INIT ||
        (address == EXTENSION_FORMAT && extension->kind == REMOTE_CLASSIC))
        extension->registers[address] = value;
    if (seeds)
        extension->cipher = cipher_create(extension->registers + SEED);
}
