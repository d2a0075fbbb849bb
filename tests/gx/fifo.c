/* The command processor and pixel engine, as the CPU sees them. */
#include "base/log.h"
#include "rig.h"

static uint16_t token(void) {
    return gx_pe_read(rig.gx, PE_TOKEN);
}

static void send_token(uint16_t value) {
    load_bp(BP_TOKEN, value);
    rig_flush();
}

static uint16_t status(void) {
    return gx_cp_read(rig.gx, CP_STATUS);
}

static int set_up_without_recording(void **state) {
    (void)state;
    rig_start(false);
    stream_reset();
    rig_flush();
    return 0;
}

TEST(commands_run_across_the_wrap_of_the_ring) {
    for (unsigned i = 1; i <= 3 * RIG_FIFO_SIZE / 5; i++)
        load_bp(BP_TOKEN, i);
    rig_flush();
    assert_int_equal(token(), 3 * RIG_FIFO_SIZE / 5);
    assert_int_equal(rig_pointer(CP_READ_AT), rig.write_at);
    assert_int_equal(rig_pointer(CP_WRITE_AT), rig.write_at);
    assert_int_equal(status(), CP_IDLE);
}

TEST(vertices_are_never_taken_for_commands) {
    enum { VERTEX_SIZE = 40, COUNT = 5000 };
    send_token(1);
    begin(DRAW_POINTS, COUNT);
    for (unsigned i = 0; i < COUNT * VERTEX_SIZE / 5; i++)
        load_bp(BP_TOKEN, 2);
    rig_flush();
    assert_int_equal(token(), 1);
    send_token(3);
    assert_int_equal(token(), 3);
}

TEST(token_and_finish_interrupt_until_cleared) {
    load_bp(BP_TOKEN_INTERRUPT, 7);
    load_bp(BP_DONE, 2);
    rig_flush();
    assert_false(rig.raised[GX_INTERRUPT_TOKEN] || rig.raised[GX_INTERRUPT_FINISH]);
    gx_pe_write(rig.gx, PE_INTERRUPTS, PE_ENABLE_BOTH);
    assert_true(rig.raised[GX_INTERRUPT_TOKEN] && rig.raised[GX_INTERRUPT_FINISH]);
    /* libogc acknowledges one by writing back what it read, which must not clear the other. */
    gx_pe_write(rig.gx, PE_INTERRUPTS, gx_pe_read(rig.gx, PE_INTERRUPTS) | PE_CLEAR_TOKEN);
    assert_true(!rig.raised[GX_INTERRUPT_TOKEN] && rig.raised[GX_INTERRUPT_FINISH]);
    gx_pe_write(rig.gx, PE_INTERRUPTS, PE_ENABLE_BOTH | PE_CLEAR_FINISH);
    send_token(8);
    assert_false(rig.raised[GX_INTERRUPT_TOKEN] || rig.raised[GX_INTERRUPT_FINISH]);
}

TEST(a_breakpoint_holds_commands_back) {
    rig_set_pointer(CP_BREAK_AT, rig.write_at + 32);
    gx_cp_write(rig.gx, CP_CONTROL, CP_READ | CP_LINK | CP_BREAK | CP_BREAK_INTERRUPT);
    send_token(1);
    send_token(2);
    assert_int_equal(token(), 1);
    assert_true(status() & CP_AT_BREAKPOINT && rig.raised[GX_INTERRUPT_FIFO]);
    assert_int_equal(rig_pointer(CP_DISTANCE), 32);
    gx_cp_write(rig.gx, CP_CONTROL, CP_READ | CP_LINK | CP_BREAK);
    assert_true(token() == 1 && !rig.raised[GX_INTERRUPT_FIFO]);
    gx_cp_write(rig.gx, CP_CONTROL, CP_READ | CP_LINK);
    assert_int_equal(token(), 2);
}

TEST(watermarks_interrupt_as_the_ring_fills_and_drains) {
    rig_set_pointer(CP_HIGH, 64);
    rig_set_pointer(CP_LOW, 32);
    rig_set_pointer(CP_BREAK_AT, rig.write_at);
    gx_cp_write(rig.gx, CP_CONTROL, CP_READ | CP_LINK | CP_BREAK | CP_OVERFLOW_INTERRUPT);
    for (unsigned line = 1; line <= 3; line++) {
        assert_false(rig.raised[GX_INTERRUPT_FIFO]);
        send_token(line);
    }
    assert_true(rig.raised[GX_INTERRUPT_FIFO] && status() & CP_OVERFLOW);
    gx_cp_write(rig.gx, CP_CONTROL, CP_READ | CP_LINK | CP_BREAK | CP_UNDERFLOW_INTERRUPT);
    assert_false(rig.raised[GX_INTERRUPT_FIFO]);
    gx_cp_write(rig.gx, CP_CONTROL, CP_READ | CP_LINK | CP_UNDERFLOW_INTERRUPT);
    assert_true(rig.raised[GX_INTERRUPT_FIFO] && status() == (CP_UNDERFLOW | CP_IDLE));
}

TEST(an_unlinked_fifo_runs_when_it_is_handed_over) {
    gx_cp_write(rig.gx, CP_CONTROL, CP_READ);
    send_token(5);
    assert_true(token() == 0 && rig_pointer(CP_DISTANCE) == 0);
    gx_cp_write(rig.gx, CP_CONTROL, 0);
    rig_set_pointer(CP_DISTANCE, 32);
    assert_int_equal(token(), 0);
    gx_cp_write(rig.gx, CP_CONTROL, CP_READ);
    assert_int_equal(token(), 5);
}

TEST(a_reset_drops_half_a_command) {
    begin(DRAW_POINTS, 1000);
    rig_flush();
    gx_fifo_reset(rig.gx);
    send_token(9);
    assert_int_equal(token(), 9);
}

static void call(uint32_t address, uint32_t size) {
    put8(COMMAND_CALL);
    put32(address);
    put32(size);
    rig_flush();
}

TEST(a_display_list_runs_but_cannot_call_itself) {
    uint32_t address;
    uint8_t *list = stream_memory(32, &address);
    list[0] = COMMAND_CALL;
    store_be32(list + 1, address);
    store_be32(list + 5, 32);
    list[9] = COMMAND_LOAD_BP;
    store_be32(list + 10, BP_TOKEN << 24 | 4);
    uint64_t complaints = log_count(LOG_GUEST);
    call(address, 32);
    assert_int_equal(token(), 4);
    assert_int_equal(log_count(LOG_GUEST), complaints + 1);
    call(RIG_RAM_SIZE - 32, 64);
    assert_int_equal(log_count(LOG_GUEST), complaints + 2);
}

TEST(the_mask_guards_one_write) {
    send_token(0x1234);
    load_bp(BP_MASK, 0xFF);
    send_token(0xABCD);
    assert_int_equal(token(), 0x12CD);
    send_token(0xABCD);
    assert_int_equal(token(), 0xABCD);
}

TEST(a_copy_zeroes_its_rows_and_nothing_else) {
    uint32_t address;
    uint8_t *bytes = memset(stream_memory(256, &address), 0xFF, 256);
    copy(0, 0, 8, 8, address, 128, copy_format(COPY_RGB565));
    rig_flush();
    for (unsigned i = 0; i < 256; i++)
        assert_int_equal(bytes[i], i % 128 < 64 ? 0 : 0xFF);
}

int main(void) {
    return RUN_TESTS(.set_up = rig_set_up, .stop = rig_tear_down) +
           RUN_TESTS(.set_up = set_up_without_recording, .stop = rig_tear_down);
}
