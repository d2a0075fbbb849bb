#include "n64/rig.h"

enum { BLOCK = 32, CARTRIDGE = 4 };

static void start(ConsolePak pak) {
    n64_set_pad(rig_start("NFYE", (ConsoleOptions){.n64.pak = pak}), 1, &(Pad){.connected = true});
}

static uint8_t fill_pak(uint16_t address, uint8_t value) {
    uint8_t request[3 + BLOCK] = {3, address >> 8, address};
    memset(request + 3, value, BLOCK);
    return *rig_ask(1, request, sizeof request, 1);
}

static const uint8_t *read_pak(uint16_t address) {
    return rig_ask(1, (uint8_t[]){2, address >> 8, address}, 3, BLOCK + 1);
}

static const uint8_t *report_of(Pad pad) {
    pad.connected = true;
    n64_set_pad(rig.n64, 1, &pad);
    return rig_ask(1, "\1", 1, 4);
}

TEST(a_pad_becomes_a_controller) {
    start(CONSOLE_PAK_BOTH);
    assert_null(rig_ask(0, "\0", 1, 3));
    assert_memory_equal(rig_ask(1, "\0", 1, 3), "\5\0\1", 3);
    assert_memory_equal(report_of((Pad){.buttons = PAD_A | PAD_Z | PAD_LEFT | PAD_R}),
                        "\xA2\x10\0\0", 4);
    assert_memory_equal(report_of((Pad){.substick_y = 1, .trigger_left = 0.8F, .stick_x = -1}),
                        "\x00\x28\xB0\0", 4);
    assert_memory_equal(report_of((Pad){.stick_x = 1, .stick_y = 1}), "\0\0\x44\x44", 4);
}

TEST(a_pak_is_memory_or_a_motor_or_both_or_absent) {
    for (ConsolePak pak = CONSOLE_PAK_BOTH; pak <= CONSOLE_PAK_NONE; pak++) {
        bool has_motor = pak == CONSOLE_PAK_BOTH || pak == CONSOLE_PAK_RUMBLE;
        start(pak);
        assert_int_equal(fill_pak(0x8001, 0xFE), pak == CONSOLE_PAK_NONE ? 0x1E : 0xE1);
        assert_int_equal(*read_pak(0x8001), 0);
        fill_pak(0x8001, 0x80);
        assert_int_equal(*read_pak(0x8001), has_motor ? 0x80 : 0);
        fill_pak(0xC01B, 1);
        assert_int_equal(rig.n64->state.controllers[1].rumbling, has_motor);
        fill_pak(0x7FE0, 9);
        assert_int_equal(*read_pak(0x7FE0), pak <= CONSOLE_PAK_MEMORY ? 9 : 0);
    }
}

TEST(a_poll_takes_most_of_a_millisecond) {
    start(CONSOLE_PAK_BOTH);
    report_of((Pad){0});
    assert_in_range(n64_now(rig.n64), N64_TICKS_PER_SECOND / 2000, N64_TICKS_PER_SECOND / 1200);
}

TEST(the_clock_gives_the_date_in_decimal_digits) {
    start(CONSOLE_PAK_BOTH);
    rig_run(12ULL * N64_TICKS_PER_SECOND);
    assert_memory_equal(rig_ask(CARTRIDGE, "\7\2", 2, 9), "\x12\0\x80\1\3\1\x20\1\0", 9);
}

TEST(the_6105_answers_a_challenge) {
    start(CONSOLE_PAK_BOTH);
    rig.rom.lockout = N64_CIC_6105;
    uint8_t *challenge = rig.n64->state.si.ram + 0x30;
    for (unsigned i = 0; i < 15; i++)
        challenge[i] = 73 * i + 41;
    challenge[15] = 2;
    n64_pif_written(rig.n64);
    assert_memory_equal(challenge, "\x52\xDD\xAF\x93\xB6\xB3\x87\xB7\x43\xEE\x6D\x7D\x0D\x44\x8F",
                        16);
}

int main(void) {
    return RUN_TESTS(.tear_down = rig_stop);
}
