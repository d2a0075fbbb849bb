#include "console/rig.h"

/* The tests use the second port. */
enum { OUTBUF = 0x640C, INBUFH = 0x6410, INBUFL = 0x6414 };
enum { POLL = 0x6430, COMCSR = 0x6434, SISR = 0x6438, BUFFER = 0x6480 };
enum { NO_RESPONSE = 8 << 16, READY = 0x20 << 16, COMERR = 1 << 29, POLL_INTERRUPT = 1 << 27 };

static Controller *controller(void) {
    return &rig.gamecube->state.si.controllers[1];
}

static void plug(Pad pad) {
    pad.connected = true;
    controller_set(controller(), &pad);
}

static void transfer(uint8_t command, unsigned reply_size) {
    write32(BUFFER, command << 24);
    write32(COMCSR, 3U << 30 | 1 << 16 | reply_size << 8 | 1 << 1 | 1);
    assert_true(read32(COMCSR) & 1 && !raised(PI_SI));
    run_ticks(MILLISECOND);
    assert_true(!(read32(COMCSR) & 1) && raised(PI_SI));
}

static void poll_in_mode(unsigned mode) {
    write32(OUTBUF, 0x400000 | mode << 8);
    write32(POLL, 100 << 16 | 2 << 8 | 0x40);
    run_frame();
}

TEST(a_pad_gives_its_type_and_a_centred_origin) {
    plug((Pad){.stick_x = 1, .trigger_left = 1});
    transfer(0x00, 3);
    assert_int_equal(read32(BUFFER) >> 8, 0x090000);
    transfer(0x41, 10);
    assert_int_equal(read32(BUFFER), 0x00808080);
    assert_int_equal(read32(BUFFER + 4), 0x80800000);
    assert_false(read32(COMCSR) & COMERR);
}

TEST(ports_are_polled_from_the_start_and_empty_ones_read_as_at_rest) {
    plug((Pad){.buttons = PAD_A});
    run_frame();
    assert_int_equal(read32(INBUFH), 0x01808080);
    assert_int_equal(read32(INBUFH + 12), 0xC0808080);
}

TEST(an_empty_port_does_not_respond) {
    transfer(0x00, 3);
    assert_true(read32(COMCSR) & COMERR);
    assert_int_equal(read32(SISR), NO_RESPONSE);
    write32(SISR, NO_RESPONSE);
    assert_int_equal(read32(SISR), 0);
}

TEST(each_button_has_its_bit) {
    const uint32_t bits[][2] = {
        {PAD_LEFT, 0x1}, {PAD_RIGHT, 0x2}, {PAD_DOWN, 0x4}, {PAD_UP, 0x8},
        {PAD_Z, 0x10},   {PAD_R, 0x20},    {PAD_L, 0x40},   {PAD_A, 0x100},
        {PAD_B, 0x200},  {PAD_X, 0x400},   {PAD_Y, 0x800},  {PAD_START, 0x1000},
    };
    for (size_t i = 0; i < COUNT_OF(bits); i++) {
        plug((Pad){.buttons = bits[i][0]});
        poll_in_mode(3);
        assert_int_equal(read32(INBUFH), (bits[i][1] | 0x80) << 16 | 0x8080);
    }
}

TEST(each_analogue_mode_packs_the_axes_its_own_way) {
    const uint32_t expected[] = {0xDC24F300, 0xD2FF3300, 0xD2F30000, 0xDC24FF33,
                                 0xDC240000, 0xDC24F300, 0xDC24F300, 0xDC24F300};
    plug((Pad){.stick_x = -7,
               .stick_y = 0.5F,
               .substick_x = 1,
               .substick_y = -1,
               .trigger_left = 1,
               .trigger_right = 0.2F});
    for (unsigned mode = 0; mode < COUNT_OF(expected); mode++) {
        poll_in_mode(mode);
        assert_int_equal(read32(INBUFH), 0x00801CB2);
        assert_int_equal(read32(INBUFL), expected[mode]);
    }
}

TEST(polls_come_as_often_as_asked_and_a_read_acknowledges_them) {
    plug((Pad){0});
    write32(COMCSR, POLL_INTERRUPT);
    poll_in_mode(3);
    si_begin_field(rig.gamecube);
    unsigned polls = 0;
    for (int i = 0; i < 16; i++) {
        assert_int_equal(raised(PI_SI), read32(SISR) == READY);
        polls += raised(PI_SI);
        read32(INBUFH);
        run_ticks(MILLISECOND);
    }
    assert_int_equal(polls, 2);
}

TEST(a_pad_can_be_pulled_out_and_put_back) {
    poll_in_mode(3);
    assert_int_equal(read32(INBUFH) >> 30, 3);
    plug((Pad){0});
    run_frame();
    assert_int_equal(read32(INBUFH) >> 30, 1);
    write32(SISR, NO_RESPONSE);
    assert_int_equal(read32(INBUFH), 0x00808080);
}

TEST(the_motor_follows_the_command_once_it_is_sent) {
    plug((Pad){0});
    write32(OUTBUF, 0x400301);
    assert_false(controller()->rumbling);
    write32(SISR, 1U << 31);
    plug((Pad){.buttons = PAD_A});
    assert_true(controller()->rumbling);
    write32(OUTBUF, 0x400302);
    write32(SISR, 1U << 31);
    assert_false(controller()->rumbling);
}

int main(void) {
    return RUN_TESTS(.set_up = rig_set_up, .tear_down = rig_tear_down);
}
