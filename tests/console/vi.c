#include "console/rig.h"

enum { VTR = 0x2000, DCR = 0x2002, HTR0 = 0x2004, VTO = 0x200C, VTE = 0x2010, TFBL = 0x201C };
enum { BFBL = 0x2024, DPV = 0x202C, DPH = 0x202E, DI0 = 0x2030, DI1 = 0x2034, DI2 = 0x2038 };
enum { HSW = 0x2048, VICLK = 0x206C, DI_ENABLE = 1 << 28, NTSC_LINE = 858 * 36 };

static double measure_rate(void) {
    run_frame();
    uint64_t start = gamecube_now(rig.gamecube);
    for (int i = 0; i < 10; i++)
        run_frame();
    double rate = 10.0 * GAMECUBE_TICKS_PER_SECOND / (gamecube_now(rig.gamecube) - start);
    assert_float_equal(rate, vi_retrace_rate(rig.gamecube), 1e-3);
    return rate;
}

static void show_480_lines(uint32_t top, uint32_t bottom, uint32_t words_per_line) {
    write16(VTR, 240 << 4 | 6);
    write32(VTO, 3 << 16 | 24);
    write32(VTE, 2 << 16 | 25);
    write32(TFBL, top);
    write32(BFBL, bottom);
    write16(HSW, 40 << 8 | words_per_line);
}

static void assert_shown(GxScanOut expected) {
    run_frame();
    assert_memory_equal(&rig.gamecube->state.vi.shown, &expected, sizeof expected);
}

TEST(each_region_starts_blank_at_its_own_rate) {
    assert_float_equal(measure_rate(), 59.94, 1e-3);
    assert_shown((GxScanOut){0});
    rig_start(CONSOLE_PAL);
    assert_float_equal(measure_rate(), 50, 1e-3);
    assert_int_equal(read16(DCR), 0x0101);
}

TEST(two_fields_make_one_picture) {
    show_480_lines(1 << 28 | 0x1100000 >> 5, (0x1100000 + 1280) >> 5, 80);
    assert_shown((GxScanOut){{0x1100000, 0x1100000 + 1280}, 2, 2560, 640, 480});
    assert_float_equal(measure_rate(), 59.94, 1e-3);
}

TEST(skipped_lines_are_shown_when_both_fields_start_alike) {
    show_480_lines(0xC0500000, 0xC0500000, 80);
    assert_shown((GxScanOut){{0x500000, 0x500000 + 1280}, 2, 2560, 640, 480});
}

TEST(fields_drawn_apart_are_shown_in_turn) {
    show_480_lines(0x100000, 0x200000, 40);
    assert_shown((GxScanOut){{0x100000}, 1, 1280, 640, 240});
    assert_shown((GxScanOut){{0x200000}, 1, 1280, 640, 240});
}

TEST(the_scaler_takes_only_its_width_of_each_line) {
    enum { SCALER_STEP = 0x204A, SCALER_WIDTH = 0x2070 };
    show_480_lines(0x100000, 0x100000, 40);
    write16(SCALER_WIDTH, 628);
    assert_shown((GxScanOut){{0x100000}, 1, 1280, 640, 240});
    write16(SCALER_STEP, 1 << 12 | 0xF0);
    assert_shown((GxScanOut){{0x100000}, 1, 1280, 628, 240});
}

TEST(progressive_scan_has_twice_the_lines_at_the_same_rate) {
    show_480_lines(0x100000, 0, 40);
    write16(VTR, 480 << 4 | 12);
    write32(VTO, 6 << 16 | 48);
    write32(VTE, 6 << 16 | 48);
    write16(DCR, 5);
    write16(VICLK, 1);
    assert_float_equal(measure_rate(), 59.94, 1e-3);
    assert_shown((GxScanOut){{0x100000}, 1, 1280, 640, 480});
}

TEST(the_beam_runs_on_through_both_fields) {
    run_ticks(100 * NTSC_LINE + 200 * 36 + 10);
    assert_int_equal(read16(DPV), 101);
    assert_int_equal(read16(DPH), 201);
    run_ticks(400 * NTSC_LINE);
    assert_int_equal(read16(DPV), 501);
    run_ticks(25 * NTSC_LINE);
    assert_int_equal(read16(DPV), 1);
}

TEST(the_retrace_interrupts_come_by_turns) {
    for (int field = 0; field < 4; field++) {
        run_frame();
        uint32_t own = field % 2 ? DI1 : DI0;
        assert_true(raised(PI_VI) && read16(own) & 0x8000);
        write16(own, read16(own) & 0x7FFF);
        assert_false(raised(PI_VI));
    }
}

TEST(an_interrupt_comes_at_its_position_if_enabled) {
    write32(DI2, DI_ENABLE | 50 << 16 | 101);
    run_ticks(49 * NTSC_LINE + 99 * 36);
    assert_false(raised(PI_VI));
    run_ticks(2 * 36);
    assert_true(raised(PI_VI));
    write16(DI2, read16(DI2) & ~(DI_ENABLE >> 16));
    assert_true(!raised(PI_VI) && read16(DI2) & 0x8000);
}

TEST(frames_go_on_when_video_is_off_or_senseless) {
    show_480_lines(0x100000, 0x100000, 40);
    write16(DCR, 0);
    write32(HTR0, 0);
    assert_float_equal(measure_rate(), 59.94, 1e-3);
    assert_shown((GxScanOut){0});
    assert_false(raised(PI_VI));
}

int main(void) {
    return RUN_TESTS(.set_up = rig_set_up, .tear_down = rig_tear_down);
}
