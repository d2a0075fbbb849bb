/* Reports are spelt out as the protocol's documentation gives them. */
#include "console/wii/bluetooth/wiimote.h"

#include "bluetooth/testing.h"

#include <math.h>
#include <zlib.h>

static Wiimote wiimote;
static Remote *const input = &wiimote.input;

static Packet send_bytes(Bytes report) {
    Packet answer = {0};
    wiimote_receive(&wiimote, report, &answer);
    return answer;
}
#define send(...) send_bytes(BYTES(__VA_ARGS__))

/* The last step's report. */
static Packet step(unsigned count) {
    Packet report = {0};
    while (count--) {
        report.size = 0;
        wiimote_step(&wiimote, false, &report);
    }
    return report;
}

static void poke(uint8_t device, uint8_t address, uint8_t value) {
    assert_int_equal(send(0x16, 4, device, 0, address, 1, value).data[4], 0);
}

static Packet peek(uint8_t device, uint8_t address, uint8_t size) {
    send(0x17, 4, device, 0, address, 0, size);
    return step(1);
}

static void start(Remote remote) {
    wiimote_init(&wiimote);
    wiimote_switch_on(&wiimote);
    *input = remote;
    step(1);
}

static Packet settle_in_mode(uint8_t mode) {
    send(0x12, 4, mode);
    return step(WIIMOTE_RATE + 1);
}

static void start_camera(uint8_t format) {
    send(0x13, 4);
    send(0x1A, 4);
    poke(0xB0, 0x30, 8);
    poke(0xB0, 0x33, format);
}

TEST(buttons_are_reported_when_they_change_unless_always_asked_for) {
    start((Remote){0});
    assert_int_equal(step(1).size, 0);
    input->buttons = REMOTE_A | REMOTE_PLUS | REMOTE_LEFT | NUNCHUK_C;
    assert_starts(step(1), 0x30, 0x11, 0x08);
    assert_int_equal(step(1).size, 0);
    assert_starts(settle_in_mode(0x30), 0x30, 0x11, 0x08);
}

TEST(every_mode_has_its_size) {
    static const uint8_t sizes[][2] = {{0x30, 2},  {0x31, 5},  {0x32, 10}, {0x33, 17}, {0x34, 21},
                                       {0x35, 21}, {0x36, 21}, {0x37, 21}, {0x3D, 21}, {0x3E, 21}};
    start((Remote){0});
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Packet report = settle_in_mode(sizes[i][0]);
        assert_int_equal(report.data[0], sizes[i][0]);
        assert_int_equal(report.size, 1 + sizes[i][1]);
    }
    assert_starts(send(0x12, 0, 0x38), 0x22, 0, 0, 0x12, 3);
}

TEST(any_report_sets_the_motor_and_status_shows_the_rest) {
    start((Remote){0});
    assert_starts(send(0x11, 0x23), 0x22, 0, 0, 0x11, 0);
    assert_true(wiimote.session.rumbling);
    assert_int_equal(send(0x14, 4).size, 0);
    assert_false(wiimote.session.rumbling);
    assert_starts(send(0x15, 0), 0x20, 0, 0, 0x24, 0, 0, 0xC8);
}

TEST(the_eeprom_is_calibrated_writable_and_ends_at_0x1700) {
    start((Remote){0});
    send(0x17, 0, 0, 0, 0x16, 0, 20);
    assert_starts(send(0x17, 0, 0, 0, 0, 0, 1), 0x22, 0, 0, 0x17, 4);
    assert_starts(step(1), 0x21, 0, 0, 0xF0, 0, 0x16, 0x80, 0x80, 0x80, 0, 0x9A, 0x9A, 0x9A, 0,
                  0x40, 0xE3);
    assert_starts(step(1), 0x21, 0, 0, 0x30, 0, 0x26, 0x9A, 0, 0x40, 0xE3, 0);
    assert_starts(send(0x16, 0, 0, 0x16, 0xFE, 2, 7, 9), 0x22, 0, 0, 0x16, 0);
    assert_starts(send(0x16, 0, 0, 0x16, 0xFF, 2, 1, 1), 0x22, 0, 0, 0x16, 8);
    send(0x17, 0, 1, 0x16, 0xFE, 0, 2);
    assert_starts(step(1), 0x21, 0, 0, 0x10, 0x16, 0xFE, 7, 9);
    send(0x17, 0, 0, 0x17, 0x70, 0, 1);
    assert_starts(step(1), 0x21, 0, 0, 0xF8, 0x17, 0x70);
    assert_starts(peek(0xA4, 0xFA, 6), 0x21, 0, 0, 0xF7);
}

TEST(gravity_follows_the_tilt_and_the_grip) {
    start((Remote){0});
    assert_starts(settle_in_mode(0x31), 0x31, 0, 0, 0x80, 0x80, 0x9A);
    input->tilt[0] = 1;
    assert_starts(settle_in_mode(0x31), 0x31, 0, 0, 0x9A, 0x80, 0x80);
    *input = (Remote){.tilt = {0, 1}};
    assert_starts(settle_in_mode(0x31), 0x31, 0, 0, 0x80, 0x66, 0x80);
    /* Steering right lifts the nose, which is on the left; the player's up is the remote's right.
     */
    *input = (Remote){.sideways = true, .tilt = {1, 0}, .buttons = REMOTE_UP};
    assert_starts(settle_in_mode(0x31), 0x31, 0x02, 0, 0x80, 0x66, 0x80);
}

TEST(the_shortest_shake_swings_both_ways_and_ends) {
    start((Remote){0});
    settle_in_mode(0x31);
    input->buttons = REMOTE_SHAKE;
    int least = 255, most = 0;
    for (int i = 0; i < WIIMOTE_RATE / 4; i++, input->buttons = 0) {
        int x = step(1).data[3];
        least = MIN(least, x), most = MAX(most, x);
    }
    assert_true(least < 0x80 - 3 * 0x1A && most > 0x80 + 3 * 0x1A);
    assert_starts(step(1), 0x31, 0, 0, 0x80, 0x80, 0x9A);
}

/* The dots are at 447,494 and 575,494. */
TEST(the_camera_has_three_formats) {
    start((Remote){.pointing = true});
    assert_starts(settle_in_mode(0x36), 0x36, 0, 0, 0xFF, 0xFF, 0xFF);
    start_camera(1);
    assert_starts(settle_in_mode(0x36), 0x36, 0, 0, 0xBF, 0xEE, 0x56, 0x3F, 0xEE, 0xFF, 0xFF, 0xFF);
    start_camera(3);
    assert_starts(settle_in_mode(0x33), 0x33, 0, 0, 0x80, 0x80, 0x9A, 0xBF, 0xEE, 0x53, 0x3F, 0xEE,
                  0x63, 0xFF);
    start_camera(5);
    assert_starts(settle_in_mode(0x3E), 0x3E, 0x20, 0x40, 0x80, 0xBF, 0xEE, 0x53, 54, 60, 56, 62, 0,
                  0x30, 0x3F);
    assert_starts(step(1), 0x3F, 0x40, 0x40, 0x80, 0xFF);
    input->pointing = false;
    assert_starts(step(1), 0x3E, 0x20, 0x40, 0x80, 0xFF);
}

TEST(a_program_that_undoes_the_roll_finds_the_pointer) {
    start((Remote){.pointing = true, .pointer = {0.5F, 0.25F}, .tilt = {0.3F, 0}});
    start_camera(3);
    Packet report = settle_in_mode(0x33);
    float roll = atan2f((float)report.data[3] - 128, (float)report.data[5] - 128), x = 0, y = 0;
    for (const uint8_t *dot = report.data + 6; dot < report.data + 12; dot += 3) {
        x += (float)(511 - (dot[0] | (dot[2] & 0x30) << 4)) / 2;
        y += (float)((dot[1] | (dot[2] & 0xC0) << 2) - 384) / 2;
    }
    assert_float_equal((x * cosf(roll) - y * sinf(roll)) / 280, 0.5, 0.03);
    assert_float_equal((110 - x * sinf(roll) - y * cosf(roll)) / 210, 0.25, 0.04);
}

TEST(an_extension_is_announced_and_stops_the_data) {
    start((Remote){0});
    settle_in_mode(0x32);
    *input = (Remote){.extension = REMOTE_NUNCHUK, .stick = {1, -1}, .buttons = NUNCHUK_Z};
    assert_starts(step(1), 0x20, 0, 0, 2);
    assert_int_equal(step(1).size, 0);
    poke(0xA4, 0xF0, 0x55);
    assert_starts(peek(0xA4, 0xFA, 6), 0x21, 0, 0, 0x50, 0, 0xFA, 0, 0, 0xA4, 0x20, 0, 0);
    assert_starts(settle_in_mode(0x32), 0x32, 0, 0, 0xE0, 0x20, 0x80, 0x80, 0xB3, 0x02);
    input->extension = REMOTE_CLASSIC;
    assert_starts(step(1), 0x20, 0, 0, 0);
    step(WIIMOTE_RATE);
    assert_starts(send(0x15, 0), 0x20, 0, 0, 2);
}

TEST(the_classic_controller_has_three_formats) {
    start((Remote){.extension = REMOTE_CLASSIC,
                   .stick = {1, 0},
                   .right_stick = {1, -1},
                   .triggers = {1, 0},
                   .classic_buttons = CLASSIC_A | CLASSIC_RIGHT});
    poke(0xA4, 0xF0, 0x55);
    assert_starts(settle_in_mode(0x3D), 0x3D, 0xF8, 0xA0, 0x64, 0xE0, 0x7F, 0xEF);
    poke(0xA4, 0xFE, 2);
    assert_starts(step(1), 0x3D, 0xE0, 0xE0, 0x80, 0x20, 0, 0xFF, 0, 0x7F, 0xEF);
    poke(0xA4, 0xFE, 3);
    assert_starts(step(1), 0x3D, 0xE0, 0xE0, 0x80, 0x20, 0xFF, 0, 0x7F, 0xEF);
}

TEST(a_seed_of_zeros_gives_the_well_known_cipher) {
    start((Remote){.extension = REMOTE_NUNCHUK});
    poke(0xA4, 0x40, 0);
    Packet id = peek(0xA4, 0xFA, 6);
    for (int i = 0; i < 6; i++)
        assert_int_equal((uint8_t)((id.data[6 + i] ^ 0x17) + 0x17), "\0\0\xA4\x20\0\0"[i] & 0xFF);
}

/* The ciphers are those that an independent implementation makes of these seeds. */
TEST(each_way_of_making_a_seed_gives_its_cipher) {
    static const struct {
        uint8_t seed[CIPHER_SEED_SIZE];
        Cipher cipher;
    } cases[] = {
        {{205, 41, 236, 74, 255, 81, 115, 105, 198, 103, 208, 222, 38, 195, 92, 147},
         {{148, 16, 246, 123, 237, 192, 93, 250}, {181, 248, 251, 177, 236, 78, 148, 123}}},
        {{248, 84, 194, 124, 70, 227, 251, 242, 171, 186, 235, 191, 47, 161, 172, 121},
         {{248, 6, 173, 121, 226, 141, 151, 202}, {248, 111, 3, 15, 140, 51, 234, 249}}},
        {{159, 51, 99, 46, 90, 118, 141, 231, 232, 27, 216, 199, 201, 201, 9, 124},
         {{160, 32, 105, 116, 199, 156, 199, 123}, {97, 244, 170, 156, 215, 32, 172, 44}}},
        {{90, 163, 88, 49, 183, 13, 50, 102, 154, 201, 60, 143, 42, 128, 225, 91},
         {{11, 218, 170, 13, 168, 14, 37, 159}, {15, 81, 48, 11, 251, 58, 208, 250}}},
        {{178, 171, 212, 94, 233, 88, 23, 5, 93, 37, 236, 150, 111, 205, 148, 232},
         {{213, 90, 71, 167, 37, 214, 112, 147}, {3, 107, 175, 14, 64, 4, 56, 214}}},
        {{65, 116, 130, 14, 17, 84, 180, 155, 198, 205, 255, 204, 245, 92, 36, 133},
         {{193, 77, 43, 95, 144, 6, 54, 63}, {134, 114, 86, 19, 224, 97, 125, 161}}},
        {{225, 65, 161, 62, 233, 112, 135, 220, 61, 33, 46, 123, 4, 167, 68, 187},
         {{197, 56, 172, 107, 133, 66, 255, 1}, {184, 72, 208, 13, 130, 203, 237, 77}}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start((Remote){.extension = REMOTE_NUNCHUK});
        poke(0xA4, 0xF0, 0xAA);
        for (int place = 0; place < CIPHER_SEED_SIZE; place++)
            poke(0xA4, 0x40 + place, cases[i].seed[place]);
        Packet report = settle_in_mode(0x32);
        for (int at = 0; at < CIPHER_PERIOD; at++)
            report.data[3 + at] =
                (report.data[3 + at] ^ cases[i].cipher.masks[at]) + cases[i].cipher.addends[at];
        assert_starts(report, 0x32, 0, 0, 0x80, 0x80, 0x80, 0x80, 0xB3, 0x03, 0, 0);
    }
}

TEST(a_motion_plus_takes_the_extensions_place_and_passes_it_through) {
    start((Remote){.motion_plus = true,
                   .extension = REMOTE_NUNCHUK,
                   .buttons = NUNCHUK_C,
                   .sensed = true,
                   .rotation = {(float)M_PI * 1.5F, 0, (float)-M_PI * 10 / 3}});
    assert_starts(peek(0xA6, 0xFA, 6), 0x21, 0, 0, 0x50, 0, 0xFA, 0, 0, 0xA6, 0x20, 0, 5);
    Packet fast = peek(0xA6, 0x20, 16), slow = peek(0xA6, 0x30, 16);
    assert_int_equal(crc32(crc32(0, fast.data + 6, 14), slow.data + 6, 14),
                     (uint32_t)load_be16(fast.data + 20) << 16 | load_be16(slow.data + 20));
    poke(0xA6, 0xFE, 5);
    assert_starts(step(1), 0x20, 0, 0, 0);
    assert_starts(step(3), 0x20, 0, 0, 2);
    assert_starts(peek(0xA4, 0xFA, 6), 0x21, 0, 0, 0x50, 0, 0xFA, 0, 0, 0xA4, 0x20, 5, 5);
    assert_starts(peek(0xA6, 0xFA, 6), 0x21, 0, 0, 0xF7);
    /* Yaw is 600 degrees a second in the fast range, and pitch 270 in the slow one. */
    assert_starts(settle_in_mode(0x32), 0x32, 0, 0, 0x80, 0, 0, 0x17 << 2 | 1, 0x20 << 2 | 3,
                  0x31 << 2 | 2);
    assert_starts(step(1), 0x32, 0, 0, 0x80, 0x80, 0x80, 0x80, 0xB3, 0x84);
    poke(0xA4, 0xF0, 0x55);
    step(10);
    assert_starts(peek(0xA4, 0xFA, 6), 0x21, 0, 0, 0x50, 0, 0xFA, 0, 0, 0xA4, 0x20, 0, 0);
}

TEST(a_motion_plus_commits_to_a_number_and_answers_the_games_bit) {
    for (unsigned bit = 0; bit < 2; bit++) {
        start((Remote){.motion_plus = true});
        wiimote.proof = (MotionPlusProof){{25, [63] = 7}, {{5}, {15}}};
        poke(0xA6, 0xFE, 4);
        step(10);
        assert_int_equal(peek(0xA4, 0xF7, 1).data[6], 0x02);
        step(WIIMOTE_RATE);
        assert_int_equal(peek(0xA4, 0xF7, 1).data[6], 0x0E);
        assert_int_equal(peek(0xA4, 0x50, 1).data[6], 25);
        assert_int_equal(peek(0xA4, 0x8F, 1).data[6], 7);
        poke(0xA4, 0xF1, bit);
        step(WIIMOTE_RATE);
        assert_int_equal(peek(0xA4, 0xF7, 1).data[6], 0x1A);
        assert_int_equal(peek(0xA4, 0x50, 1).data[6], bit ? 15 : 5);
    }
}

static void assert_sound(Bytes configuration, Bytes data, const int16_t expected[4]) {
    enum { LEAD = 160, COUNT = 2 * (LEAD + 5) };
    start((Remote){0});
    send(0x14, 4);
    for (size_t i = 0; i < configuration.size; i++)
        poke(0xA2, 1 + i, configuration.data[i]);
    send_bytes(data);
    SoundSample samples[COUNT] = {0};
    wiimote_speaker_mix(&wiimote.session.speaker, samples, COUNT, 12000);
    for (int i = 0; i < 4; i++)
        assert_int_equal(samples[2 * (LEAD + i)].right, expected[i]);
    assert_int_equal(samples[COUNT - 1].left, 0);
}

TEST(the_speaker_plays_pcm_and_adpcm_at_its_rate_and_volume) {
    assert_sound(BYTES(0, 0x40, 0xD0, 0x07, 0x55), BYTES(0x18, 4 << 3, 3, 0xFD, 30, 0),
                 (const int16_t[]){256, -256, 2560, 0});
    assert_sound(BYTES(0, 0, 0xD0, 0x07, 0x7F), BYTES(0x18, 2 << 3, 0x77, 0xF0),
                 (const int16_t[]){238, 808, -558, -340});
}

int main(void) {
    return RUN_TESTS();
}
