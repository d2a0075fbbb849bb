/* The mailbox, the boot state, and the devices that hold no files. */
#include "console/gamecube/bus.h"
#include "wii/rig.h"

enum { MILLISECOND = WII_TICKS_PER_SECOND / 1000 };

static bool interrupting(void) {
    return bus_read(wii->gamecube, BUS_BASE + 0x3000, 4) & PI_HOLLYWOOD;
}

TEST(a_request_is_acknowledged_and_then_answered_each_with_an_interrupt) {
    IosBuffer request = WORDS(IOS_OPEN, 0, 0, place_path("/dev/nothing").address, 0, 0, 0, 0);
    ipc_write(wii, 0x00, request.address);
    ipc_write(wii, 0x04, 0x31);
    assert_false(interrupting());
    run_ticks(MILLISECOND);
    assert_int_equal(ipc_read(wii, 0x04), 0x32);
    ipc_write(wii, 0x30, 1 << 30);
    assert_true(interrupting()); /* Its cause is still there. */
    ipc_write(wii, 0x04, 0x32);
    ipc_write(wii, 0x30, 1 << 30);
    assert_false(interrupting());
    run_ticks(MILLISECOND);
    assert_true(interrupting());
    assert_int_equal(ipc_read(wii, 0x04), 0x34);
    assert_int_equal(ipc_read(wii, 0x08), request.address);
    assert_memory_equal(request.data, WORDS(8, IOS_ABSENT, IOS_OPEN).data, 12);
}

TEST(bad_descriptors_and_buffers_are_refused_and_descriptors_run_out) {
    int32_t es = open_path("/dev/es", 0);
    assert_int_equal(call(IOS_CLOSE, es + 1, 0, 0), IOS_INVALID);
    assert_int_equal(VECTORS(es, 0x20, 1, place(NULL, 7)), IOS_INVALID);
    assert_int_equal(VECTORS(es, 0x20, 1, {NULL, GAMECUBE_RAM_SIZE - 4, 8}), IOS_INVALID);
    for (int32_t next = es + 1; next < IOS_FILES; next++)
        assert_int_equal(open_path("/dev/fs", 0), next);
    assert_int_equal(open_path("/dev/fs", 0), IOS_TOO_MANY);
    assert_int_equal(call(IOS_CLOSE, es, 0, 0), IOS_OK);
    assert_int_equal(open_path("/dev/fs", 0), es);
}

TEST(the_clock_is_faster_but_video_and_sound_are_not) {
    assert_int_equal(load_be32(ram(0xFC)), 729000000);
    assert_float_equal(vi_retrace_rate(wii->gamecube), 59.94, 0.001);
    assert_float_equal(729e6 / ai_dma_period(wii->gamecube), 32000, 1);
    uint32_t timer = ipc_read(wii, 0x10);
    run_ticks(100 * MILLISECOND);
    assert_in_range(ipc_read(wii, 0x10) - timer, 189843, 189845);
}

TEST(the_fifo_and_the_graphics_processor_reach_mem2) {
    static const uint8_t set_token[DMA_BLOCK] = {0x61, 0x47, 0x00, 0x12, 0x34};
    uint32_t base = WII_MEM2 + 0x2000000;
    bus_write(wii->gamecube, BUS_BASE + 0x300C, 4, base);
    bus_write(wii->gamecube, BUS_BASE + 0x3010, 4, base);
    bus_write(wii->gamecube, BUS_BASE + 0x3014, 4, base);
    static const uint32_t pointers[] = {0x20, 0x24, 0x34, 0x38};
    for (size_t i = 0; i < COUNT_OF(pointers); i++)
        bus_write(wii->gamecube, BUS_BASE + pointers[i] + 2, 2, base >> 16);
    bus_write(wii->gamecube, BUS_BASE + 0x02, 2, 0x11);
    pi_write_fifo(wii->gamecube, (Bytes){set_token, sizeof set_token});
    assert_int_equal(bus_read(wii->gamecube, BUS_BASE + 0x100E, 2), 0x1234);
    assert_int_equal(bus_read(wii->gamecube, BUS_BASE + 0x3014, 4), base | 1 << 29);
}

TEST(es_describes_the_running_title) {
    int32_t es = open_path("/dev/es", 0);
    IosBuffer title = place(NULL, 8), folder = place(NULL, 30), word = place(NULL, 4);
    assert_int_equal(VECTORS(es, 0x20, 1, title), IOS_OK);
    assert_int_equal(VECTORS(es, 0x1D, 1, title, folder), IOS_OK);
    assert_string_equal((char *)folder.data, "/title/00010001/54455354/data");
    assert_non_null(nand_find(&wii->nand, (char *)folder.data));
    IosBuffer view = place(NULL, 0xD8);
    assert_int_equal(VECTORS(es, 0x1B, 1, NOTHING, view), IOS_OK);
    assert_memory_equal(view.data + 0x10, title.data, 8);
    assert_int_equal(VECTORS(es, 0x14, 1, title, word), IOS_OK);
    assert_int_equal(load_be32(word.data), 0x5C);
    assert_int_equal(VECTORS(es, 0x15, 1, title, view), IOS_OK);
    assert_int_equal(load_be64(view.data + 4), 0x100000000 + 58);
    assert_memory_equal(view.data + 0xC, title.data, 8);
    assert_int_equal(VECTORS(es, 0x14, 1, WORDS(0x10000, 1), word), -106);
}

TEST(es_has_a_certificate_signs_and_decrypts_what_it_encrypted) {
    int32_t es = open_path("/dev/es", 0);
    IosBuffer certificate = place(NULL, 0x180), signature = place(NULL, 0x3C);
    IosBuffer plain = place("thirty-two bytes of a saved game", 32), data = place(NULL, 32);
    assert_int_equal(VECTORS(es, 0x1E, 1, certificate), IOS_OK);
    assert_string_equal((char *)certificate.data + 0xC4, "NG04000001");
    assert_int_equal(VECTORS(es, 0x30, 2, plain, signature, certificate), IOS_OK);
    assert_string_equal((char *)certificate.data + 0xC4, "AP0001000154455354");
    assert_int_equal(VECTORS(es, 0x31, 0, plain, signature, certificate), IOS_OK);

    IosBuffer first = WORDS(1, 2, 3, 4), next = place(NULL, 16);
    assert_int_equal(VECTORS(es, 0x2C, 2, WORDS(6), first, plain, next, data), IOS_OK);
    assert_memory_not_equal(data.data, plain.data, 32);
    assert_memory_equal(next.data, data.data + 16, 16);
    assert_int_equal(VECTORS(es, 0x2D, 2, WORDS(6), first, data, next, data), IOS_OK);
    assert_memory_equal(data.data, plain.data, 32);
    assert_int_equal(VECTORS(es, 0x2D, 2, WORDS(6), first, data, next, next), ES_INVALID);
}

TEST(loading_another_ios_closes_everything_and_is_announced) {
    int32_t es = open_path("/dev/es", 0);
    assert_int_equal(VECTORS(es, 0x08, 0, WORDS(1, 200), place(NULL, 0xD8)), -106);
    assert_int_equal(VECTORS(es, 0x08, 0, WORDS(1, 21), place(NULL, 0xD8)), IOS_LATER);
    assert_int_equal(ipc_read(wii, 0x04) & 7, 2);
    assert_int_equal(load_be32(ram(0x3140)) >> 16, 21);
    assert_int_equal(load_be32(ram(0x3134)), 0x93400000);
    assert_int_equal(call(IOS_CLOSE, es, 0, 0), IOS_INVALID);
    assert_false(wii->gamecube->state.pi.reset_requested);
    VECTORS(open_path("/dev/es", 0), 0x08, 0, WORDS(1, 2), place(NULL, 0xD8));
    assert_true(wii->gamecube->state.pi.reset_requested);
}

static void visit(void *context, State *state) {
    (void)context;
    gamecube_state(wii->gamecube, state);
    wii_state(wii, state);
}

TEST(a_state_holds_a_waiting_hook_and_temporary_files_but_no_saves) {
    int32_t stm = open_path("/dev/stm/immediate", 0);
    uint32_t hook =
        post_control(open_path("/dev/stm/eventhook", 0), 0x1000, NOTHING, place(NULL, 32));
    assert_int_equal(await(hook, 10), IOS_LATER);
    Bytes records, text = bytes_of_text("kept");
    nand_put(&wii->nand, "/tmp/a/b", &text, false);
    nand_put(&wii->nand, "/sys/save", &text, false);
    Error error;
    assert_true(state_save(visit, NULL, &records, &error));
    rig_start((ConsoleOptions){0});
    assert_true(state_load(visit, NULL, records, STATE_VERSION, &error));
    file_free(&records);
    assert_memory_equal(nand_find(&wii->nand, "/tmp/a/b")->data.items, "kept", 4);
    assert_null(nand_find(&wii->nand, "/sys/save"));
    place(NULL, 0x1000);
    assert_int_equal(control(stm, 0x3002, NOTHING, NOTHING), IOS_OK);
    assert_int_equal(await(hook, 10), IOS_OK);
    control(stm, 0x2003, NOTHING, NOTHING);
    assert_true(wii->gamecube->state.pi.reset_requested);
}

TEST(there_is_no_network_and_nothing_on_usb) {
    IosBuffer out = WORDS(7, 7, 7);
    int32_t daemon = open_path("/dev/net/kd/request", 0), hid = open_path("/dev/usb/hid", 0);
    assert_int_equal(control(daemon, 0x01, NOTHING, out), IOS_OK);
    assert_int_equal(load_be32(out.data), 0);
    assert_int_equal(control(daemon, 0x06, NOTHING, out), IOS_OK);
    assert_true((int32_t)load_be32(out.data) < 0);
    assert_true(control(open_path("/dev/net/ip/top", 0), 0x0F, out, NOTHING) < 0);
    assert_int_equal(open_path("/dev/usb/oh0/46d/a03", 0), IOS_ABSENT);
    assert_int_equal(control(hid, 0x01, NOTHING, out), 0);
    uint32_t change = post_control(hid, 0x01, NOTHING, out);
    assert_int_equal(await(change, 10), IOS_LATER);
    assert_int_equal(control(hid, 0x02, NOTHING, NOTHING), IOS_OK);
    assert_int_equal(await(change, 10), IOS_OK);
}

int main(void) {
    return RUN_TESTS(.set_up = rig_set_up, .tear_down = rig_tear_down);
}
