#include "present/script.h"

#include "base/file.h"
#include "support/testing.h"

#include <math.h>
#include <stdio.h>

static Script *parse(const char *text) {
    Error error;
    Script *script = script_parse(bytes_of_text(text), "run.txt", &error);
    if (!script)
        fail_msg("%s", error.message);
    return script;
}

static Pad pad_at(const char *text, uint64_t frame, unsigned port) {
    Pad pads[PAD_PORTS];
    Script *script = parse(text);
    script_pads(script, frame, pads);
    script_destroy(script);
    return pads[port];
}

TEST(ranges_include_both_ends) {
    for (uint64_t frame = 0; frame < 8; frame++)
        assert_int_equal(pad_at("0 B\n3-5 A\n", frame, 0).buttons, frame == 0 ? PAD_B
                                                                   : frame >= 3 && frame <= 5
                                                                       ? PAD_A
                                                                       : 0);
    assert_int_equal(pad_at("5-18446744073709551614 Z", UINT64_MAX - 1, 0).buttons, PAD_Z);
}

TEST(shoulder_buttons_pull_their_triggers) {
    Pad pad = pad_at("1 L triggers=0.25,0.5", 1, 0);
    assert_true(pad.buttons == PAD_L && pad.trigger_left == 1 && pad.trigger_right == 0.5F);
}

TEST(the_first_pad_and_the_named_ones_are_plugged_in) {
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        assert_int_equal(pad_at("90 A pad=3", 0, port).connected, port == 0 || port == 2);
        assert_int_equal(pad_at("90 A pad=3", 90, port).buttons, port == 2 ? PAD_A : 0);
        assert_int_equal(pad_at("", 0, port).connected, port == 0);
    }
}

TEST(every_way_of_typing_a_line_means_the_same) {
    static const char *const texts[] = {
        "2-4 A LEFT cstick=-0.5,1",
        "\uFEFF2-4 A LEFT cstick=-0.5,1\r\n",
        "# title\r\r2-4 A\r2-4 LEFT cstick=-0.5,1\r",
        "  02 - 04\ta\tLeft  CStick = -.50, +1.0  # why\n\n\n",
        "2-4\u00A0pad=1 cstick=-5e-1,1 left A#why",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Pad pad = pad_at(texts[i], 3, 0);
        assert_int_equal(pad.buttons, PAD_A | PAD_LEFT);
        assert_true(pad.substick_x == -0.5F && pad.substick_y == 1 && pad.stick_x == 0);
    }
}

TEST(a_wrong_line_is_named_with_its_cause) {
    static const char *const cases[][2] = {
        {"A 10", "expected a frame"},
        {"-1 A", "expected a frame"},
        {"1,000 A", "not '1,000'"},
        {"10- A", "expected a frame"},
        {"99999999999999999999 A", "expected a frame"},
        {"9-5 A", "ends after it starts"},
        {"5\xE2\x80\x93 9 A", "not plain ASCII"},
        {"5 JUMP", "not 'JUMP'"},
        {"5 A+B", "not 'A+B'"},
        {"5 pad=5", "pad=1 to pad=4"},
        {"5 pad=1 A pad=2 B", "one pad on a line"},
        {"5 remote=0", "remote=1 to remote=4"},
        {"5 remote=2 START", "control of the GameCube pad"},
        {"5 pointer=0,0 pad=1", "control of the Wii Remote"},
        {"5 stick=0,5,1", "stick=X,Y"},
        {"5 stick=127,0", "from -1 to 1"},
        {"5 stick=nan,0", "from -1 to 1"},
        {"5 triggers=-1,0", "from 0 to 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        char *text = alloc_printf("1 A\r\n\r\n%s\r\n", cases[i][0]);
        assert_null(script_parse(bytes_of_text(text), "run.txt", &error));
        assert_int_equal(error.kind, ERROR_DAMAGED);
        assert_contains(error.message, "run.txt:3: ");
        assert_contains(error.message, cases[i][1]);
        free(text);
    }
}

TEST(utf16_is_refused_with_the_remedy) {
    Error error;
    static const uint8_t text[] = {0xFF, 0xFE, '1', 0, ' ', 0, 'A', 0};
    assert_null(script_parse((Bytes){text, sizeof text}, "run.txt", &error));
    assert_contains(error.message, "save it as UTF-8");
}

TEST(overlapping_lines_act_as_if_applied_from_the_top_down) {
    enum { FRAMES = 100 };
    for (unsigned round = 0, seed = 1; round < 300; round++) {
        Pad expected[FRAMES] = {0}, pads[PAD_PORTS];
        char text[4096] = "";
        for (unsigned line = 0; line < round % 40; line++) {
            unsigned first = rand_r(&seed) % FRAMES, last = first + rand_r(&seed) % 30;
            unsigned button = rand_r(&seed) % 5, tilts = rand_r(&seed) % 2;
            float x = (float)line / 64;
            sprintf(text + strlen(text), tilts ? "%u-%u %c stick=%f,0\n" : "%u-%u %c #%f\n", first,
                    last, "ABXYZ"[button], x);
            for (unsigned frame = first; frame <= last && frame < FRAMES; frame++) {
                expected[frame].buttons |= PAD_A << button;
                expected[frame].stick_x = tilts ? x : expected[frame].stick_x;
            }
        }
        Script *script = parse(text);
        for (unsigned frame = 0; frame < FRAMES; frame++) {
            script_pads(script, frame, pads);
            assert_int_equal(pads[0].buttons, expected[frame].buttons);
            assert_true(pads[0].stick_x == expected[frame].stick_x);
        }
        script_destroy(script);
    }
}

TEST(damaged_scripts_give_sane_pads_or_one_line) {
    unsigned seed = 1, accepted = 0;
    for (int round = 0; round < 20000; round++) {
        Bytes text = mutate("1-30 pad=2 stick=-0.5,1 A\r\n5 START triggers=0.1,1 # c\n", &seed);
        Error error;
        Script *script = script_parse(text, "run.txt", &error);
        if (script) {
            Pad pads[PAD_PORTS];
            script_pads(script, 5, pads);
            assert_true(fabsf(pads[1].stick_x) <= 1 && pads[0].trigger_left >= 0);
            accepted++;
        } else {
            assert_contains(error.message, "run.txt:");
            assert_null(strpbrk(error.message, "\r\n"));
        }
        script_destroy(script);
        file_free(&text);
    }
    assert_in_range(accepted, 1000, 19000);
}

TEST(a_line_drives_the_pad_and_the_remote_unless_it_names_one) {
    const char *text =
        "1 A START 2 pointer=0.5,-1\n2 pad=1 A\n3 remote=1 A\n4 remote=3 tilt=1,0 SHAKE";
    Pad pad = pad_at(text, 1, 0);
    assert_true(pad.buttons == (PAD_A | PAD_START) &&
                pad.remote.buttons == (REMOTE_A | REMOTE_TWO));
    assert_true(pad.remote.connected && pad.remote.pointing && pad.remote.pointer[1] == -1);
    pad = pad_at(text, 2, 0);
    assert_true(pad.buttons == PAD_A && !pad.remote.buttons && !pad.remote.pointing);
    pad = pad_at(text, 3, 0);
    assert_true(!pad.buttons && pad.remote.buttons == REMOTE_A);
    pad = pad_at(text, 4, 2);
    assert_true(!pad.connected && pad.remote.connected && pad.remote.tilt[0] == 1);
    assert_int_equal(pad.remote.buttons, REMOTE_SHAKE);
    assert_false(pad_at(text, 4, 1).remote.connected);
}

TEST(an_extension_is_plugged_in_when_the_script_says_or_if_it_is_used) {
    assert_int_equal(pad_at("9 NUNCHUK_Z", 0, 0).remote.extension, REMOTE_NUNCHUK);
    assert_int_equal(pad_at("9 classic_stick=1,0", 0, 0).remote.extension, REMOTE_CLASSIC);
    const char *text = "ALL sideways motionplus\n5-9 CLASSIC\n9 CLASSIC_R NUNCHUK_C\n20 OFF";
    Remote remote = pad_at(text, 9, 0).remote;
    assert_true(remote.extension == REMOTE_CLASSIC && remote.classic_buttons == CLASSIC_R &&
                remote.triggers[1] == 1);
    remote = pad_at(text, 20, 0).remote;
    assert_true(!remote.extension && remote.sideways && remote.motion_plus && !remote.connected);
    Error error;
    assert_null(script_parse(bytes_of_text("1 NUNCHUK_C\n2 CLASSIC_A"), "run.txt", &error));
    assert_contains(error.message, "say when each is plugged in");
}

int main(void) {
    return RUN_TESTS();
}
