#include "console/rig.h"

enum { AICR = 0x6C00, AISCNT = 0x6C08, AIIT = 0x6C0C };
enum { STREAM_48KHZ = 3, AIINTMSK = 1 << 2, AIINT = 1 << 3, AIINTVLD = 1 << 4, SCRESET = 1 << 5 };
enum { DSP_CONTROL = 0x500A, ADDRESS = 0x5030, CONTROL = 0x5036, BLOCKS_LEFT = 0x503A };
enum { PLAY = 0x8000, ACKNOWLEDGE = 0x81C, BUFFER = 0x100000, BLOCK_TICKS = 8 * 10116 };

TEST(silence_keeps_step_with_the_frames) {
    for (int i = 0; i < 60; i++)
        run_frame();
    assert_float_equal(heard.rate, 32028.47, 0.01);
    assert_in_range(heard.sound.count, 32052, 32060);
    assert_int_equal(heard.sound.items[1000].left, 0);
}

TEST(buffers_play_without_a_gap_and_each_start_interrupts) {
    for (int i = 0; i < 64; i++) {
        store_be16(rig.ram + BUFFER + 4 * i, -i - 1);
        store_be16(rig.ram + BUFFER + 4 * i + 2, i + 1);
    }
    write32(AICR, 0);
    write16(DSP_CONTROL, ACKNOWLEDGE);
    write32(ADDRESS, BUFFER);
    write16(CONTROL, PLAY | 4);
    run_ticks(100); /* Time for a game to leave the code that started it. */
    assert_false(raised(PI_DSP));
    run_ticks(200);
    assert_true(raised(PI_DSP));
    write16(DSP_CONTROL, ACKNOWLEDGE);
    write32(ADDRESS, BUFFER + 128);
    run_ticks(3 * BLOCK_TICKS + 100);
    assert_true(!raised(PI_DSP) && read16(BLOCKS_LEFT) == 0);
    run_ticks(BLOCK_TICKS);
    assert_true(raised(PI_DSP) && read16(BLOCKS_LEFT) == 3);
    run_ticks(8 * BLOCK_TICKS);
    write16(CONTROL, 0);
    run_frame();
    assert_float_equal(heard.rate, 48042.70, 0.01);
    for (int i = 0; i < 128; i++) {
        int expected = i < 64 ? i + 1 : i < 96 ? i - 31 : 0; /* The second buffer repeats. */
        assert_true(heard.sound.items[i].left == expected &&
                    heard.sound.items[i].right == -expected);
    }
}

TEST(the_stream_counter_runs_at_its_rate_while_playing) {
    write32(AICR, STREAM_48KHZ);
    run_ticks(10 * MILLISECOND);
    assert_int_equal(read32(AISCNT), 480);
    write32(AICR, SCRESET | 1);
    run_ticks(10 * MILLISECOND);
    write32(AICR, 0);
    run_ticks(10 * MILLISECOND);
    assert_int_equal(read32(AISCNT), 320);
}

TEST(the_counter_interrupts_at_its_trigger_unless_held) {
    write32(AIIT, 100);
    write32(AICR, STREAM_48KHZ | AIINTMSK);
    run_ticks(2 * MILLISECOND);
    assert_false(raised(PI_AI));
    run_ticks(MILLISECOND);
    assert_true(raised(PI_AI));
    write32(AICR, STREAM_48KHZ | AIINTMSK | AIINT | AIINTVLD | SCRESET);
    run_ticks(3 * MILLISECOND);
    assert_false(raised(PI_AI));
}

int main(void) {
    return RUN_TESTS(.set_up = rig_set_up, .tear_down = rig_tear_down);
}
