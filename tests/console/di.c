#include "console/rig.h"

enum { DISR = 0x6000, DICVR = 0x6004, COMMAND = 0x6008, DIMAR = 0x6014, DILENGTH = 0x6018 };
enum { DICR = 0x601C, DIIMMBUF = 0x6020, BUFFER = 0x100000 };
enum { MASKS = 0x2A, FAILED = 1 << 2, DONE = 1 << 4, BROKEN_OFF = 1 << 6 };

static void start(uint32_t code) {
    write32(DISR, MASKS | FAILED | DONE | BROKEN_OFF);
    write32(COMMAND, code << 24);
    write32(DIMAR, BUFFER);
    write32(DILENGTH, 32);
    write32(DICR, 3);
    assert_true(read32(DICR) & 1 && !raised(PI_DI));
}

static uint32_t finish(void) {
    run_ticks(MILLISECOND);
    assert_true(!(read32(DICR) & 1) && raised(PI_DI));
    return read32(DISR) & ~MASKS;
}

TEST(a_read_fails_and_the_drive_says_why) {
    assert_int_equal(read32(DICVR), 1);
    start(0xA8);
    assert_int_equal(finish(), FAILED);
    start(0xE0);
    assert_int_equal(finish(), DONE);
    assert_int_equal(read32(DIIMMBUF), 0x01023A00);
}

TEST(the_drive_gives_its_date) {
    start(0x12);
    assert_int_equal(finish(), DONE);
    assert_int_equal(load_be32(rig.ram + BUFFER + 4), 0x20020402);
    assert_int_equal(read32(DILENGTH), 0);
}

TEST(a_command_can_be_broken_off) {
    start(0xA8);
    write32(DISR, MASKS | 1);
    assert_int_equal(finish(), BROKEN_OFF);
}

int main(void) {
    return RUN_TESTS(.set_up = rig_set_up, .tear_down = rig_tear_down);
}
