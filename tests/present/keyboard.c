#include "present/keyboard.h"

#include "present/testing.h"

static Pad read_pad(Keyboard *keyboard, Pad pad) {
    keyboard_read(keyboard, &pad);
    return pad;
}

TEST(a_tap_between_frames_lasts_two) {
    Keyboard keyboard = {0};
    keyboard_report(&keyboard, SDL_SCANCODE_SPACE, true);
    keyboard_report(&keyboard, SDL_SCANCODE_SPACE, false);
    for (int frame = 0; frame < 4; frame++)
        assert_int_equal(read_pad(&keyboard, (Pad){0}).buttons, frame < 2 ? PAD_A : 0);
}

TEST(a_diagonal_is_no_faster_than_a_straight_line) {
    Keyboard keyboard = {0};
    keyboard_report(&keyboard, SDL_SCANCODE_W, true);
    keyboard_report(&keyboard, SDL_SCANCODE_LEFT, true);
    Pad pad = read_pad(&keyboard, (Pad){0});
    assert_float_equal(pad.stick_x, -0.7071, 0.001);
    assert_float_equal(pad.stick_y, 0.7071, 0.001);
    assert_true(pad.connected && !pad.buttons && pad.substick_x == 0);
}

TEST(keys_add_to_a_gamepad) {
    Keyboard keyboard = {0};
    keyboard_report(&keyboard, SDL_SCANCODE_E, true);
    Pad pad = read_pad(&keyboard, (Pad){.buttons = PAD_B, .stick_x = 0.25F});
    assert_int_equal(pad.buttons, PAD_B | PAD_R);
    assert_true(pad.stick_x == 0.25F && pad.trigger_right == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tap_between_frames_lasts_two),
        cmocka_unit_test(a_diagonal_is_no_faster_than_a_straight_line),
        cmocka_unit_test(keys_add_to_a_gamepad),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
