#include "present/keyboard.h"

#include "present/holder.h"
#include "support/testing.h"

#include <SDL_mouse.h>

static Holder holder;

static Pad read_with(const char *assignment, Keyboard *keyboard, Pad pad) {
    Settings settings;
    Error error;
    settings_reset(&settings);
    assert_true(!assignment || settings_assign(&settings, assignment, &error));
    PortSettings port = settings_of_port(&settings, 0);
    holder_equip(&holder, &port, keyboard_read(keyboard, settings.keys, &pad), &pad);
    return pad;
}

static Pad read_pad(Keyboard *keyboard, Pad pad) {
    return read_with(NULL, keyboard, pad);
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

TEST(a_remapped_control_leaves_its_old_keys) {
    Keyboard keyboard = {0};
    keyboard_report(&keyboard, SDL_SCANCODE_SPACE, true);
    assert_int_equal(read_with("keyboard.a=keypad 5 , M", &keyboard, (Pad){0}).buttons, 0);
    keyboard_report(&keyboard, SDL_SCANCODE_KP_5, true);
    assert_int_equal(read_with("keyboard.a=keypad 5 , M", &keyboard, (Pad){0}).buttons, PAD_A);
}

TEST(the_mouse_points_and_clicks_but_yields_to_a_gamepad_when_still) {
    Keyboard keyboard = {0};
    keyboard_report_mouse(&keyboard, 1.2F, 0);
    assert_false(read_pad(&keyboard, (Pad){0}).remote.pointing);
    keyboard_report_mouse(&keyboard, 0.5F, -1);
    keyboard_report(&keyboard, SOURCE_MOUSE + SDL_BUTTON_RIGHT, true);
    Pad gamepad = {.remote.pointing = true};
    Remote remote = read_pad(&keyboard, gamepad).remote;
    assert_true(remote.connected && remote.buttons == REMOTE_B && remote.pointer[0] == 0.5F);
    for (int frame = 0; frame < 200; frame++)
        remote = read_pad(&keyboard, gamepad).remote;
    assert_true(remote.pointing && remote.pointer[0] == 0);
    assert_true(read_pad(&keyboard, (Pad){0}).remote.pointer[1] == -1);
}

TEST(one_press_changes_the_extension_once_and_the_keys_follow_it) {
    Keyboard keyboard = {0};
    keyboard_report(&keyboard, SDL_SCANCODE_SPACE, true);
    keyboard_report(&keyboard, SDL_SCANCODE_D, true);
    Remote remote = read_pad(&keyboard, (Pad){0}).remote;
    assert_true(remote.extension == REMOTE_NUNCHUK && remote.stick[0] == 1 && remote.tilt[0] == 0);
    assert_true(remote.buttons == REMOTE_A && !remote.classic_buttons);
    keyboard_report(&keyboard, SDL_SCANCODE_N, true);
    for (int frame = 0; frame < 2; frame++)
        remote = read_pad(&keyboard, (Pad){0}).remote;
    assert_true(remote.extension == REMOTE_CLASSIC && remote.classic_buttons == CLASSIC_A &&
                !remote.buttons);
    holder = (Holder){.wishes = WISH_NEXT_EXTENSION};
    remote = read_with("remote.sideways=on", &keyboard, (Pad){0}).remote;
    assert_true(remote.sideways && remote.extension == REMOTE_BARE && remote.tilt[0] == 1);
}

int main(void) {
    return RUN_TESTS();
}
