#include "console/wii/bluetooth/wiimote.h"

#include "base/alloc.h"
#include "base/log.h"

#include <string.h>

enum {
    RUMBLE = 0x10,
    LIGHTS,
    MODE,
    CAMERA_CLOCK,
    SPEAKER_ENABLE,
    ASK_STATUS,
    WRITE,
    READ,
    SPEAKER_DATA,
    SPEAKER_MUTE,
    CAMERA_ENABLE,
    STATUS = 0x20,
    READ_DATA,
    RESULT,
    BUTTONS_ONLY = 0x30,
    FIRST_HALF = 0x3E,
    SECOND_HALF,
};

/* The first byte of every output report. */
enum { FLAG_RUMBLE = 1, FLAG_ACKNOWLEDGE = 2, FLAG_ON = 4, FLAG_REGISTERS = 0x0C };
enum { STATUS_EXTENSION = 2, STATUS_SPEAKER = 4, STATUS_CAMERA = 8, BATTERY_FULL = 0xC8 };
enum { DONE = 0, REFUSED = 3, BUSY = 4, NO_DEVICE = 7, NO_ADDRESS = 8, NO_RESULT = -1 };
enum { SPEAKER_DEVICE = 0xA2, CAMERA_DEVICE = 0xB0, BLOCK_SIZE = 16 };
enum { ZERO_G = 0x80, ONE_G = 0x1A }; /* In eight bits. */
enum { REAL_BUTTONS = 0x1F9F, DIRECTIONS = REMOTE_UP | REMOTE_DOWN | REMOTE_LEFT | REMOTE_RIGHT };

/* The bytes that each part takes in a data report, in this order. */
typedef struct Layout {
    uint8_t number, buttons, acceleration, camera, extension;
} Layout;

static const Layout layouts[] = {
    {0x30, 2, 0, 0, 0},  {0x31, 2, 3, 0, 0},  {0x32, 2, 0, 0, 8},  {0x33, 2, 3, 12, 0},
    {0x34, 2, 0, 0, 19}, {0x35, 2, 3, 0, 16}, {0x36, 2, 0, 10, 9}, {0x37, 2, 3, 10, 6},
    {0x3D, 0, 0, 0, 21}, {0x3E, 2, 1, 18, 0}, {0x3F, 2, 1, 18, 0},
};

static const Layout *find_layout(unsigned number) {
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        if (layouts[i].number == number)
            return &layouts[i];
    return NULL;
}

/* Memory */

static uint8_t *store_twice(uint8_t *at, Bytes calibration) {
    for (int copy = 0; copy < 2; copy++) {
        at = mempcpy(at, calibration.data, calibration.size);
        *at++ = extension_checksum(calibration);
    }
    return at;
}

void wiimote_init(Wiimote *wiimote) {
    /* Where a camera that is mounted true sees the factory's four lights. */
    static const CameraDot lights[] = {{127, 93, 1}, {896, 93, 1}, {896, 674, 1}, {127, 674, 1}};
    static const uint8_t trailer[] = {0, 0, 0,    0xFF, 0x11, 0xEE, 0, 0, 0x33, 0xCC, 0x44, 0xBB,
                                      0, 0, 0x66, 0x99, 0x77, 0x88, 0, 0, 0x2B, 0x01, 0xE8, 0x13};
    enum { TRAILER = 0x16D0, VOLUME = 0x40, FULL_G = ZERO_G + ONE_G };
    *wiimote = (Wiimote){0};
    uint8_t camera[CAMERA_BASIC_SIZE];
    camera_pack_basic(lights, camera);
    store_twice(store_twice(wiimote->eeprom, (Bytes){camera, sizeof camera}),
                BYTES(ZERO_G, ZERO_G, ZERO_G, 0, FULL_G, FULL_G, FULL_G, 0, VOLUME));
    memcpy(wiimote->eeprom + TRAILER, trailer, sizeof trailer);
}

void wiimote_switch_on(Wiimote *wiimote) {
    wiimote->session = (WiimoteSession){.mode = BUTTONS_ONLY};
}

typedef enum Chip { CHIP_NONE, CHIP_SPEAKER, CHIP_CAMERA, CHIP_EXTENSION, CHIP_MOTION_PLUS } Chip;

/* An address is a device on the I2C bus, a byte that is ignored, and a register. */
static Chip chip_at(const WiimoteSession *session, uint32_t address) {
    const MotionPlus *plus = &session->motion_plus;
    switch (address >> 16 & 0xFE) {
    case SPEAKER_DEVICE: return CHIP_SPEAKER;
    case CAMERA_DEVICE: return session->camera.enabled ? CHIP_CAMERA : CHIP_NONE;
    case MOTION_PLUS_DEVICE:
        return plus->present && !plus->active && !plus->switching ? CHIP_MOTION_PLUS : CHIP_NONE;
    case EXTENSION_DEVICE:
        return plus->switching           ? CHIP_NONE
               : plus->active            ? CHIP_MOTION_PLUS
               : session->extension.kind ? CHIP_EXTENSION
                                         : CHIP_NONE;
    default: return CHIP_NONE;
    }
}

static uint8_t chip_read(const WiimoteSession *session, Chip chip, uint8_t address) {
    switch (chip) {
    case CHIP_SPEAKER: return session->speaker.registers[address];
    case CHIP_CAMERA: return session->camera.registers[address];
    case CHIP_EXTENSION: return extension_read(&session->extension, address);
    case CHIP_MOTION_PLUS: return motion_plus_read(&session->motion_plus, address);
    default: return 0xFF;
    }
}

static void chip_write(WiimoteSession *session, Chip chip, uint8_t address, uint8_t value) {
    if (chip == CHIP_SPEAKER)
        wiimote_speaker_write(&session->speaker, address, value);
    else if (chip == CHIP_CAMERA)
        session->camera.registers[address] = value;
    else if (chip == CHIP_EXTENSION)
        extension_write(&session->extension, address, value);
    else if (chip == CHIP_MOTION_PLUS)
        motion_plus_write(&session->motion_plus, &session->extension, address, value);
}

static int check_range(const Wiimote *wiimote, bool registers, uint32_t address, unsigned size) {
    if (registers)
        return chip_at(&wiimote->session, address) ? DONE : NO_DEVICE;
    return (uint16_t)address + size <= WIIMOTE_EEPROM_SIZE ? DONE : NO_ADDRESS;
}

/* Input reports */

static unsigned buttons(const Wiimote *wiimote) {
    unsigned held = wiimote->input.buttons & REAL_BUTTONS;
    if (!wiimote->input.sideways)
        return held;
    return (held & ~DIRECTIONS) | (held & REMOTE_UP ? REMOTE_RIGHT : 0) |
           (held & REMOTE_RIGHT ? REMOTE_DOWN : 0) | (held & REMOTE_DOWN ? REMOTE_LEFT : 0) |
           (held & REMOTE_LEFT ? REMOTE_UP : 0);
}

static void report_status(const Wiimote *wiimote, Packet *answer) {
    const WiimoteSession *session = &wiimote->session;
    unsigned flags = session->lights << 4 | session->attached * STATUS_EXTENSION |
                     session->speaker.enabled * STATUS_SPEAKER |
                     session->camera.enabled * STATUS_CAMERA;
    packet_add(answer, BYTES(STATUS, BE16(buttons(wiimote)), flags, 0, 0, BATTERY_FULL));
}

static void report_memory(Wiimote *wiimote, Packet *answer) {
    WiimoteSession *session = &wiimote->session;
    uint32_t address = session->read_address;
    int error = check_range(wiimote, session->reads_registers, address, session->read_left);
    unsigned size = error ? BLOCK_SIZE : MIN(session->read_left, BLOCK_SIZE);
    uint8_t block[BLOCK_SIZE] = {0};
    for (unsigned i = 0; !error && i < size; i++)
        block[i] = session->reads_registers
                       ? chip_read(session, chip_at(session, address), address + i)
                       : wiimote->eeprom[(uint16_t)address + i];
    packet_add(answer,
               BYTES(READ_DATA, BE16(buttons(wiimote)), (size - 1) << 4 | error, BE16(address)));
    packet_add(answer, (Bytes){block, sizeof block});
    session->read_address += size;
    session->read_left = error ? 0 : session->read_left - size;
}

/* Bits 5 and 6 of each byte of the buttons hold what the acceleration's own bytes have no room for:
 * its lowest bits or, where two reports share the work, all of Z. */
static void add_buttons_and_acceleration(const Wiimote *wiimote, const Layout *layout,
                                         Packet *report) {
    const float *force = wiimote->session.motion.acceleration;
    unsigned x = motion_reading(force[0], ZERO_G * 4, ONE_G * 4, 10);
    unsigned y = motion_reading(force[1], ZERO_G * 4, ONE_G * 4, 10);
    unsigned z = motion_reading(force[2], ZERO_G * 4, ONE_G * 4, 10);
    unsigned held = buttons(wiimote);
    if (layout->acceleration == 3) {
        held |= (x & 3) << 13 | (y & 2) << 4 | (z & 2) << 5;
        packet_add(report, BYTES(BE16(held), x >> 2, y >> 2, z >> 2));
    } else if (layout->acceleration == 1) {
        bool first = layout->number == FIRST_HALF;
        unsigned nibble = z >> (first ? 6 : 2);
        held |= (nibble & 3) << 13 | (nibble & 12) << 3;
        packet_add(report, BYTES(BE16(held), (first ? x : y) >> 2));
    } else if (layout->buttons) {
        packet_add(report, BYTES(BE16(held)));
    }
}

static void report_data(Wiimote *wiimote, const Layout *layout, Packet *answer) {
    WiimoteSession *session = &wiimote->session;
    Packet report = {.size = 1, .data = {layout->number}};
    add_buttons_and_acceleration(wiimote, layout, &report);
    unsigned seen = CAMERA_DATA + (layout->number == SECOND_HALF ? layout->camera : 0);
    packet_add(&report, (Bytes){session->camera.registers + seen, layout->camera});
    Chip plugged = chip_at(session, EXTENSION_DEVICE << 16);
    for (unsigned i = 0; i < layout->extension; i++)
        report.data[report.size++] = chip_read(session, plugged, i);
    if (session->continuous || memcmp(session->last_report, report.data, report.size) != 0)
        packet_add(answer, packet_bytes(&report));
    memcpy(session->last_report, report.data, report.size);
    if (layout->number >= FIRST_HALF)
        session->mode ^= FIRST_HALF ^ SECOND_HALF;
}

void wiimote_step(Wiimote *wiimote, bool wide_screen, Packet *answer) {
    WiimoteSession *session = &wiimote->session;
    const Remote *input = &wiimote->input;
    motion_step_remote(&session->motion, input);
    camera_look(&session->camera, input, input->sideways ? 0 : session->motion.roll, wide_screen);
    extension_step(&session->extension, input);
    motion_plus_step(&session->motion_plus, &session->extension, &session->motion, &wiimote->proof,
                     input->motion_plus);
    bool attached = chip_at(session, EXTENSION_DEVICE << 16);
    const Layout *layout = find_layout(session->mode);
    if (attached != session->attached) {
        session->attached = attached;
        session->mode = 0; /* Until the program has chosen one that suits the change. */
        report_status(wiimote, answer);
    } else if (session->read_left) {
        report_memory(wiimote, answer);
    } else if (layout) {
        report_data(wiimote, layout, answer);
    }
}

/* Output reports */

static int set_mode(WiimoteSession *session, const uint8_t *data) {
    if (!find_layout(data[1]))
        return REFUSED;
    session->continuous = data[0] & FLAG_ON;
    session->mode = data[1] == SECOND_HALF ? FIRST_HALF : data[1];
    session->last_report[0] = 0;
    return DONE;
}

static int write_memory(Wiimote *wiimote, const uint8_t *data) {
    uint32_t address = load_be32(data) & 0xFFFFFF;
    unsigned size = data[4];
    bool registers = data[0] & FLAG_REGISTERS;
    if (size == 0 || size > BLOCK_SIZE)
        return NO_RESULT;
    int error = check_range(wiimote, registers, address, size);
    Chip chip = chip_at(&wiimote->session, address);
    for (unsigned i = 0; !error && i < size; i++) {
        if (registers)
            chip_write(&wiimote->session, chip, address + i, data[5 + i]);
        else
            wiimote->eeprom[(uint16_t)address + i] = data[5 + i];
    }
    return error;
}

static int start_reading(WiimoteSession *session, const uint8_t *data) {
    if (session->read_left)
        return BUSY;
    session->reads_registers = data[0] & FLAG_REGISTERS;
    session->read_address = load_be32(data) & 0xFFFFFF;
    session->read_left = load_be16(data + 4);
    return NO_RESULT;
}

static int obey(Wiimote *wiimote, unsigned number, const uint8_t *data, Packet *answer) {
    WiimoteSession *session = &wiimote->session;
    bool on = data[0] & FLAG_ON;
    switch (number) {
    case RUMBLE: break;
    case LIGHTS: session->lights = data[0] >> 4; break;
    case MODE: return set_mode(session, data);
    case CAMERA_CLOCK: session->camera.clocked = on; break;
    case CAMERA_ENABLE: session->camera.enabled = on; break;
    case SPEAKER_ENABLE: session->speaker.enabled = on; break;
    case SPEAKER_MUTE: session->speaker.muted = on; break;
    case SPEAKER_DATA:
        wiimote_speaker_play(&session->speaker, (Bytes){data + 1, MIN(data[0] >> 3, 20)});
        break;
    case ASK_STATUS: report_status(wiimote, answer); return NO_RESULT;
    case WRITE: return write_memory(wiimote, data);
    case READ: return start_reading(session, data);
    default: log_guest("a Wii Remote was sent the unknown report %02x", number); return REFUSED;
    }
    return DONE;
}

void wiimote_receive(Wiimote *wiimote, Bytes report, Packet *answer) {
    if (report.size < 2)
        return;
    uint8_t number = report.data[0], data[WIIMOTE_REPORT_LIMIT] = {0};
    memcpy(data, report.data + 1, MIN(report.size - 1, sizeof data));
    wiimote->session.rumbling = data[0] & FLAG_RUMBLE;
    int result = obey(wiimote, number, data, answer);
    if (number != SPEAKER_DATA)
        log_debug("Wii Remote report %02x %08x %08x: %d", number, load_be32(data),
                  load_be32(data + 4), result);
    if (result != NO_RESULT && (result != DONE || number == WRITE || data[0] & FLAG_ACKNOWLEDGE))
        packet_add(answer, BYTES(RESULT, BE16(buttons(wiimote)), number, result));
}

static void describe_report(Packet *descriptor, uint8_t number, uint8_t size) {
    packet_add(descriptor,
               BYTES(0x85, number, 0x95, size, 0x09, 1, number < STATUS ? 0x91 : 0x81, 0));
}

void wiimote_describe(Packet *descriptor) {
    static const uint8_t sizes[] = {
        [LIGHTS] = 1,     [MODE] = 2,   [CAMERA_CLOCK] = 1,  [SPEAKER_ENABLE] = 1, [ASK_STATUS] = 1,
        [WRITE] = 21,     [READ] = 6,   [SPEAKER_DATA] = 21, [SPEAKER_MUTE] = 1,   [STATUS] = 6,
        [READ_DATA] = 21, [RESULT] = 4, [CAMERA_ENABLE] = 1,
    };
    /* A game pad. The first report also says that all are plain bytes of the vendor's. */
    packet_add(descriptor, BYTES(0x05, 1, 0x09, 5, 0xA1, 1, 0x85, RUMBLE, 0x15, 0, 0x26, 0xFF, 0,
                                 0x75, 8, 0x95, 1, 0x06, 0, 0xFF, 0x09, 1, 0x91, 0));
    for (size_t number = 0; number < COUNT_OF(sizes); number++)
        if (sizes[number])
            describe_report(descriptor, number, sizes[number]);
    for (const Layout *it = layouts; it < layouts + COUNT_OF(layouts); it++)
        describe_report(descriptor, it->number,
                        it->buttons + it->acceleration + it->camera + it->extension);
    packet_add(descriptor, BYTES(0xC0));
}
