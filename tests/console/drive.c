/* The drive with discs in it, worked through DI and AI. */
#include "base/file.h"
#include "console/market.h"
#include "console/rig.h"
#include "formats/disc/layout.h"

#include <math.h>
#include <unistd.h>

enum { DISR = 0x6000, DICVR = 0x6004, COMMAND = 0x6008, DIMAR = 0x6014, DILENGTH = 0x6018 };
enum { DICR = 0x601C, DIIMMBUF = 0x6020, AICR = 0x6C00, AIVR = 0x6C04, PI_RESET = 0x3024 };
enum { MASKS = 0x2A, FAILED = 1 << 2, DONE = 1 << 4, BROKEN_OFF = 1 << 6, LID_MOVED = 1 << 2 };
enum { BUFFER = 0x100000, TRACK = 0x8000, OTHER_TRACK = 0x10000, IMAGE_SIZE = 0x18000 };
enum { PLAYS = 1 << 0, STREAM_48KHZ = 1 << 1, DMA_32KHZ = 1 << 6, LEVEL = 0x1000 };

#define READ 0xA8000000U
#define READ_ID 0xA8000040U
#define PLAY 0xE1000000U
#define CANCEL 0xE1010000U
#define STATUS(which) (0xE2000000U | (which) << 16)
#define STOP_MOTOR 0xE3000000U
#define CONFIGURE 0xE401000AU

static ConsoleGame game;
static uint8_t image[IMAGE_SIZE];

/* Frames with no prediction, whose samples are `left` and `right` times LEVEL. */
static void fill_track(size_t offset, int left, int right) {
    for (size_t i = 0; i < STREAM_BLOCK; i++)
        image[offset + i] = i % DTK_FRAME_SIZE < 4 ? 0 : (left & 15) | (right & 15) << 4;
}

static int make_discs(void **state) {
    (void)state;
    memcpy(image, "GTSEFY", sizeof "GTSEFY");
    image[HEADER_STREAMS_AUDIO] = 1;
    store_be32(image + HEADER_GAMECUBE_MAGIC, DISC_GAMECUBE_MAGIC);
    fill_track(TRACK, 1, -2);
    fill_track(OTHER_TRACK, 3, 3);
    for (unsigned number = 0; number < 2; number++) {
        Error error;
        image[HEADER_NUMBER] = number;
        if (!file_write("drive.iso", (Bytes){image, sizeof image}, &error) ||
            !console_add_disc("drive.iso", &game, &error))
            fail_msg("%s", error.message);
    }
    return unlink("drive.iso");
}

static int close_discs(void **state) {
    (void)state;
    console_close(&game);
    return 0;
}

static int set_up(void **state) {
    rig_set_up(state);
    drive_boot(rig.gamecube, game);
    return 0;
}

static void start(uint32_t command, uint64_t offset, uint32_t length) {
    write32(DISR, MASKS | FAILED | DONE | BROKEN_OFF);
    write32(COMMAND, command);
    write32(COMMAND + 4, offset >> 2);
    write32(COMMAND + 8, length);
    write32(DIMAR, BUFFER);
    write32(DILENGTH, length);
    write32(DICR, command >> 24 == READ >> 24 ? 3 : 1);
}

/* Returns the milliseconds that it took. */
static unsigned finish(void) {
    unsigned time = 0;
    for (; read32(DICR) & 1; time++)
        run_ticks(MILLISECOND);
    assert_true(raised(PI_DI));
    return time;
}

static uint32_t request_error(void) {
    start(0xE0000000, 0, 0);
    finish();
    return read32(DIIMMBUF);
}

/* Zero, or else what the drive says is wrong. */
static uint32_t run(uint32_t command, uint64_t offset, uint32_t length) {
    start(command, offset, length);
    finish();
    return read32(DISR) & DONE ? 0 : request_error();
}

static uint32_t ask(unsigned which) {
    assert_int_equal(run(STATUS(which), 0, 0), 0);
    return read32(DIIMMBUF);
}

static unsigned time_read(uint64_t offset, uint32_t length) {
    start(READ, offset, length);
    return finish();
}

static void reset_drive(void) {
    write32(PI_RESET, 1);
    write32(PI_RESET, 5);
}

TEST(a_read_arrives_by_dma_and_zeros_lie_past_a_trimmed_image) {
    assert_memory_equal(rig.ram, "GTSEFY", 6);
    memset(rig.ram + BUFFER, 0xEE, 0x100);
    assert_int_equal(run(READ, IMAGE_SIZE - 0x44, 0x80), 0);
    assert_memory_equal(rig.ram + BUFFER, image + IMAGE_SIZE - 0x44, 0x44);
    assert_true(rig.ram[BUFFER + 0x7F] == 0 && rig.ram[BUFFER + 0x80] == 0xEE);
    assert_true(read32(DIMAR) == BUFFER + 0x80 && read32(DILENGTH) == 0);
}

TEST(wrong_commands_are_refused_with_their_cause) {
    assert_int_equal(run(READ, DISC_GAMECUBE_CAPACITY - 32, 32), 0);
    assert_int_equal(run(READ, DISC_GAMECUBE_CAPACITY - 32, 64), 0x052100);
    assert_int_equal(read32(DILENGTH), 0);
    assert_int_equal(request_error(), 0);
    assert_int_equal(run(0xAB000000, DISC_GAMECUBE_CAPACITY + 4, 0), 0x052100);
    assert_int_equal(run(READ | 0x11, 0, 32), 0x052400);
    assert_int_equal(run(0x77000000, 0, 0), 0x052000);
    assert_int_equal(run(STATUS(4), 0, 0), 0x052401);
    assert_int_equal(run(CONFIGURE, 0, 0), 0x052402);
}

TEST(after_a_stop_it_takes_a_reset_and_then_the_id) {
    assert_int_equal(run(STOP_MOTOR, 0, 0), 0);
    assert_int_equal(run(READ_ID, 0, 32), 0x04020400);
    reset_drive();
    assert_int_equal(run(READ, 0, 32), 0x05020401);
    assert_int_equal(run(READ_ID, 0, 32), 0);
    assert_int_equal(run(PLAY, TRACK, STREAM_BLOCK), 0x052001);
    assert_int_equal(run(CONFIGURE, 0, 0), 0);
    assert_int_equal(run(PLAY, TRACK, STREAM_BLOCK), 0);
}

TEST(a_firmware_patch_is_swallowed_once_the_drive_is_unlocked) {
    assert_int_equal(run(0xFE010100, 0, 0), 0x052000);
    assert_int_equal(run(0xFF014D41, 0, 0), 0);
    assert_int_equal(run(0xFE010100, 0, 0), 0);
    assert_int_equal(run(STOP_MOTOR, 0, 0), 0); /* These are the patch's bytes. */
    assert_int_equal(run(READ, 0, 32), 0);
}

TEST(changing_discs_fails_a_read_and_moves_the_lid_twice) {
    write32(DICVR, LID_MOVED >> 1);
    start(READ, TRACK, 0x8000);
    drive_change_disc(rig.gamecube);
    assert_true(raised(PI_DI) && read32(DICVR) == 7);
    write32(DICVR, 6);
    finish();
    assert_int_equal(read32(DILENGTH), 0x8000);
    assert_int_equal(request_error(), 0x01023A00);
    run_ticks(1000ULL * MILLISECOND);
    assert_int_equal(read32(DICVR), 6);
    assert_int_equal(run(READ_ID, 0, 32), 0x02062800);
    reset_drive();
    assert_int_equal(run(READ_ID, 0, 32), 0);
    assert_int_equal(rig.ram[BUFFER + HEADER_NUMBER], 1);
}

TEST(a_break_ends_a_read_early) {
    start(READ, 1 << 30, 1 << 20);
    write32(DISR, MASKS | 1);
    assert_int_equal(finish(), 1);
    assert_int_equal(read32(DISR), MASKS | BROKEN_OFF);
    assert_int_equal(read32(DILENGTH), 1 << 20);
}

TEST(reads_take_longer_near_the_hub_and_after_a_seek) {
    enum { MEGABYTE = 1000000 / 32 * 32, FAR = 1400000000 };
    assert_in_range(time_read(0, MEGABYTE), 460, 500);
    assert_in_range(time_read(FAR, 32), 120, 170);
    assert_in_range(time_read(FAR + 32, 32), 1, 1);
    assert_in_range(time_read(FAR + 64, MEGABYTE), 280, 320);
    run_ticks(500ULL * MILLISECOND);
    assert_in_range(time_read(FAR + MEGABYTE, 200000), 12, 14); /* It has read ahead. */
    assert_in_range(time_read(FAR - MEGABYTE, 32), 35, 60);
}

static size_t count_samples(int left, int right) {
    size_t count = 0;
    array_each(sample, &heard.sound) {
        count += sample->left == left && sample->right == right;
    }
    return count;
}

static void listen(unsigned milliseconds) {
    while (milliseconds--) {
        run_ticks(MILLISECOND);
        audio_dma_catch_up(rig.gamecube);
    }
}

TEST(tracks_wait_for_ai_follow_each_other_and_repeat_until_told_to_end) {
    enum { FRAMES = 100, SIZE = FRAMES * DTK_FRAME_SIZE, SAMPLES = FRAMES * DTK_FRAME_SAMPLES };
    write32(AIVR, 0xFFFF);
    assert_int_equal(run(PLAY, TRACK, SIZE), 0);
    assert_int_equal(run(PLAY, OTHER_TRACK, SIZE), 0);
    listen(200);
    assert_int_equal(count_samples(0, 0), heard.sound.count);
    assert_true(ask(0) == 1 && ask(2) == TRACK >> 2 && ask(3) == SIZE);
    write32(AICR, DMA_32KHZ | STREAM_48KHZ | PLAYS);
    listen(140);
    assert_int_equal(lround(heard.rate), 48043);
    assert_true(ask(1) == OTHER_TRACK >> 2 && ask(2) == OTHER_TRACK >> 2);
    assert_int_equal(run(PLAY, 0, 0), 0);
    listen(200);
    assert_int_equal(ask(0), 0);
    assert_int_equal(count_samples(LEVEL, -2 * LEVEL), SAMPLES);
    assert_int_equal(count_samples(3 * LEVEL, 3 * LEVEL), 2 * SAMPLES);
    assert_int_equal(lround(heard.rate), 32028);
}

/* A tone from the DMA, less the stream's level, must be the same tone at the higher rate. */
TEST(the_stream_is_added_to_the_dma_at_its_volume) {
    enum { PERIOD = 32, HEIGHT = 8000, DMA_ADDRESS = 0x5030, DMA_CONTROL = 0x5036 };
    for (size_t i = 0; i < PERIOD; i++)
        store_be16(rig.ram + BUFFER + 4 * i + 2, lround(HEIGHT * sin(2 * M_PI * i / PERIOD)));
    assert_int_equal(run(PLAY, TRACK, STREAM_BLOCK), 0);
    write32(AIVR, 0x33FF);
    write32(AICR, DMA_32KHZ | STREAM_48KHZ | PLAYS);
    write32(DMA_ADDRESS, BUFFER);
    write16(DMA_CONTROL, 0x8000 | PERIOD / 8);
    heard.sound.count = 0;
    listen(20);
    assert_in_range(heard.sound.count, 940, 980);
    for (size_t i = 6; i < heard.sound.count; i++) {
        double wanted = LEVEL + HEIGHT * sin(2 * M_PI * (i * 2.0 / 3 - 2) / PERIOD);
        assert_true(fabs(heard.sound.items[i].left - wanted) < 4);
        assert_int_equal(heard.sound.items[i].right, -2 * LEVEL / 5);
    }
    assert_int_equal(run(CANCEL, 0, 0), 0);
    assert_int_equal(ask(0), 0);
}

TEST(a_state_holds_a_read_and_a_stream_half_done) {
    write32(AIVR, 0xFFFF);
    write32(AICR, STREAM_48KHZ | PLAYS);
    assert_int_equal(run(PLAY, TRACK + STREAM_BLOCK - 0x1000, 0x4000), 0);
    start(READ, OTHER_TRACK, 0x80000);
    run_frame();
    Bytes saved = rig_save(), ends[2];
    size_t counts[2];
    for (size_t pass = 0; pass < 2; pass++) {
        Error error;
        if (pass) {
            set_up(NULL);
            assert_true(rig_load(saved, &error));
        }
        for (int frame = 0; frame < 20; frame++)
            run_frame();
        assert_int_equal(rig.ram[BUFFER + 4], 0x33);
        counts[pass] = count_samples(3 * LEVEL, 3 * LEVEL);
        ends[pass] = rig_save();
    }
    char where[STATE_NAME_SIZE];
    assert_false(state_differs(ends[0], ends[1], where));
    assert_true(counts[0] > 0 && counts[0] == counts[1]);
    file_free(&saved);
    file_free(&ends[0]);
    file_free(&ends[1]);
}

TEST(random_commands_do_no_harm) {
    static const uint8_t codes[] = {0x12, 0xA8, 0xA8, 0xAB, 0xE1, 0xE1, 0xE2, 0xE4, 0xFE, 0xFF};
    unsigned seed = 1, worked = 0;
    write32(AICR, DMA_32KHZ | PLAYS);
    for (int round = 0; round < 400; round++) {
        uint32_t command = (uint32_t)codes[rand_r(&seed) % sizeof codes] << 24;
        start(command | (rand_r(&seed) % 4 ? 0 : rand_r(&seed) & 0x110140),
              (uint64_t)rand_r(&seed) >> rand_r(&seed) % 32 << 3,
              rand_r(&seed) >> rand_r(&seed) % 32);
        write32(DIMAR, rand_r(&seed) % 4 ? BUFFER : rand_r(&seed) | BUFFER);
        listen(2);
        worked += (read32(DISR) & DONE) != 0;
        if (round == 350)
            drive_change_disc(rig.gamecube);
    }
    assert_in_range(worked, 100, 399);
}

TEST(a_disc_chooses_the_region_and_limits_the_language) {
    static const struct {
        DiscInfo disc;
        Language wanted, given;
        ConsoleRegion region;
    } cases[] = {
        {{.id = "GTSJFY", .region = DISC_REGION_JAPAN}, 0, LANGUAGE_JAPANESE, CONSOLE_NTSC},
        {{.id = "GTSDFY", .region = DISC_REGION_EUROPE}, 0, LANGUAGE_GERMAN, CONSOLE_PAL},
        {{.id = "GTSPFY", .region = DISC_REGION_EUROPE},
         LANGUAGE_DUTCH,
         LANGUAGE_DUTCH,
         CONSOLE_PAL},
        {{.id = "GTSEFY", .region = DISC_REGION_AMERICA},
         LANGUAGE_FRENCH,
         LANGUAGE_ENGLISH,
         CONSOLE_NTSC},
        {{.id = "RTSEFY", .region = DISC_REGION_AMERICA, .is_wii = true},
         LANGUAGE_FRENCH,
         LANGUAGE_FRENCH,
         CONSOLE_NTSC},
        {{.id = "GTSAFY", .region = DISC_REGION_ANY}, 0, LANGUAGE_ENGLISH, CONSOLE_PAL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ConsoleOptions options = {.region = CONSOLE_PAL, .language = cases[i].wanted};
        market_choose(&options, &cases[i].disc);
        assert_int_equal(options.region, cases[i].region);
        assert_int_equal(options.language, cases[i].given);
    }
    rig.gamecube->options.language = LANGUAGE_SPANISH;
    ipl_reset(rig.gamecube);
    assert_int_equal(rig.gamecube->state.ipl.sram[0x12], 3);
}

int main(void) {
    return RUN_TESTS(.set_up = set_up, .tear_down = rig_tear_down, .start = make_discs,
                     .stop = close_discs);
}
