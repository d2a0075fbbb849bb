/* The PIF: the microcontroller that talks to the controllers, the cartridge's EEPROM and the
 * lock-out chip. The last byte of its RAM says what to do with the others. */
#include "console/n64/devices.h"

enum { FLAGS = N64_PIF_RAM_SIZE - 1 };
enum { FLAG_COMMANDS = 1, FLAG_CHALLENGE = 2, FLAG_CHECKSUM = 0x20, FLAG_DONE = 0x80 };

/* A command is the length of its request, that of its answer, and room for both. Each goes to the
 * next channel: the four ports, and then the cartridge. */
enum { SKIP_CHANNEL = 0x00, RESET_CHANNEL = 0xFD, END = 0xFE, FILLER = 0xFF };
enum { LENGTH_MASK = 0x3F, REQUEST_SKIPPED = 0xC0, ANSWER_SHORT = 0x40, ANSWER_ABSENT = 0x80 };

/* The RCP's cycles for each mark or command, and then for a device to answer, or not to. */
enum { MARK_CYCLES = 1420, ANSWER_CYCLES = 20580, SILENCE_CYCLES = 16580 };

enum { CHALLENGE = 0x30, CHALLENGE_CLEARS = 2 };

/* The 6105 answers each nibble from a key and one of two states, and each answer chooses the next
 * key and state. The other chips invert it. */
static void answer_challenge(N64 *n64) {
    static const uint64_t next_keys[2] = {0x9636F8FC1E5E7A74, 0x9C36589C1E5E7A14};
    static const uint16_t next_states[2] = {0x496D, 0x036F};
    uint8_t *ram = n64->state.si.ram;
    unsigned key = 11, state = 0;
    memset(ram + CHALLENGE - CHALLENGE_CLEARS, 0, CHALLENGE_CLEARS);
    for (unsigned nibble = 2 * CHALLENGE; nibble < 2 * FLAGS; nibble++) {
        unsigned shift = nibble % 2 ? 0 : 4, asked = ram[nibble / 2] >> shift & 15;
        unsigned answer = (n64->rom->lockout == N64_CIC_6105 ? key + 5 * asked : ~asked) & 15;
        ram[nibble / 2] ^= (asked ^ answer) << shift;
        key = next_keys[state] >> 4 * answer & 15;
        state = next_states[state] >> answer & 1;
    }
}

void n64_pif_written(N64 *n64) {
    N64Si *si = &n64->state.si;
    uint8_t flags = si->ram[FLAGS];
    si->has_commands = !(flags & FLAG_CHALLENGE) && (si->has_commands || flags & FLAG_COMMANDS);
    if (flags & FLAG_CHALLENGE)
        answer_challenge(n64);
    si->ram[FLAGS] = flags & FLAG_CHECKSUM ? FLAG_DONE : 0;
}

/* Returns whether a device answered. */
static bool run_command(N64 *n64, unsigned channel, uint8_t *command) {
    unsigned sent = command[0] & LENGTH_MASK, wanted = command[1] & LENGTH_MASK;
    uint8_t request[N64_JOYBUS_LONGEST] = {0}, answer[N64_JOYBUS_LONGEST];
    memcpy(request, command + 2, sent);
    unsigned given = channel < PAD_PORTS ? n64_controller_answer(n64, channel, request, answer)
                                         : n64_cartridge_answer(n64, request, answer);
    memcpy(command + 2 + sent, answer, MIN(given, wanted));
    command[1] = wanted | (!given ? ANSWER_ABSENT : given < wanted ? ANSWER_SHORT : 0);
    return given;
}

uint32_t n64_pif_run_commands(N64 *n64) {
    uint8_t *ram = n64->state.si.ram;
    unsigned at = 0, channel = 0, cycles = 0;
    while (n64->state.si.has_commands && at < FLAGS && channel <= PAD_PORTS && ram[at] != END) {
        uint8_t *command = ram + at++;
        cycles += MARK_CYCLES;
        if (*command == FILLER)
            continue;
        if (*command != SKIP_CHANNEL && *command != RESET_CHANNEL) {
            at += 1 + (command[0] & LENGTH_MASK) + (command[1] & LENGTH_MASK);
            if (at > FLAGS)
                break;
            if (!(*command & REQUEST_SKIPPED))
                cycles += run_command(n64, channel, command) ? ANSWER_CYCLES : SILENCE_CYCLES;
        }
        channel++;
    }
    return cycles;
}
