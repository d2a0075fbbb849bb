#include "rig.h"

Rig rig;
const GxScanOut rig_scan = {{RIG_DISPLAY}, 1, SCREEN_STRIDE, SCREEN_WIDTH, SCREEN_HEIGHT};

static void note_interrupt(void *context, GxInterrupt line, bool raised) {
    (void)context;
    assert_int_not_equal(rig.raised[line], raised);
    rig.raised[line] = raised;
}

static void stop(void) {
    gx_destroy(rig.gx);
    if (rig.machine)
        machine_destroy(rig.machine);
    free(rig.picture.pixels);
    rig = (Rig){.renderer = rig.renderer, .reader = rig.reader};
}

void rig_start(bool record) {
    stop();
    Error error;
    rig.machine = machine_create(&ppc_model, RIG_RAM_SIZE, &error);
    assert_non_null(rig.machine);
    rig.gx = gx_create(rig.machine, record, note_interrupt, NULL);
    if (!rig.reader)
        rig.reader = render_reader_create();
    gx_set_reader(rig.gx, rig.reader);
    rig.ram = machine_ram(rig.machine, 0, RIG_RAM_SIZE);
    rig.write_at = RIG_FIFO;
    rig.heap = RIG_HEAP;
    rig_set_pointer(CP_BASE, RIG_FIFO);
    rig_set_pointer(CP_END, RIG_FIFO + RIG_FIFO_SIZE - 4);
    rig_set_pointer(CP_HIGH, RIG_FIFO_SIZE);
    rig_set_pointer(CP_WRITE_AT, RIG_FIFO);
    rig_set_pointer(CP_READ_AT, RIG_FIFO);
    gx_cp_write(rig.gx, CP_CONTROL, CP_READ | CP_LINK);
}

int rig_set_up(void **state) {
    (void)state;
    rig_start(true);
    stream_reset();
    rig_flush();
    return 0;
}

int rig_tear_down(void **state) {
    (void)state;
    stop();
    render_destroy(rig.renderer);
    render_reader_destroy(rig.reader);
    rig = (Rig){0};
    return 0;
}

void rig_set_pointer(uint32_t offset, uint32_t value) {
    gx_cp_write(rig.gx, offset, value);
    gx_cp_write(rig.gx, offset + 2, value >> 16);
}

uint32_t rig_pointer(uint32_t offset) {
    return gx_cp_read(rig.gx, offset) | (uint32_t)gx_cp_read(rig.gx, offset + 2) << 16;
}

/* A line at a time, so that most commands arrive in pieces. */
void put8(uint32_t byte) {
    rig.ram[rig.write_at++] = byte;
    if (rig.write_at == RIG_FIFO + RIG_FIFO_SIZE)
        rig.write_at = RIG_FIFO;
    if (rig.write_at % 32 == 0)
        gx_fifo_written(rig.gx, 32);
}

void rig_flush(void) {
    while (rig.write_at % 32)
        put8(COMMAND_NOP);
}

uint8_t *stream_memory(size_t size, uint32_t *address) {
    *address = rig.heap;
    rig.heap += (size + 31) & -32;
    assert_in_range(rig.heap, 0, RIG_RAM_SIZE);
    return rig.ram + *address;
}

Frame *rig_frame(const GxScanOut *scan) {
    rig_flush();
    return gx_scan_out(rig.gx, scan);
}

void rig_show(const GxScanOut *scan) {
    show_frame(&rig.renderer, rig_frame(scan), &rig.picture);
}

void rig_show_screen(void) {
    copy_screen(RIG_DISPLAY);
    rig_show(&rig_scan);
}

uint32_t rig_pixel(unsigned x, unsigned y) {
    return load_be32(rig.picture.pixels + 4 * (y * rig.picture.width + x));
}

int rig_difference(uint32_t a, uint32_t b) {
    int most = 0;
    for (unsigned shift = 8; shift < 32; shift += 8)
        most = MAX(most, abs((int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF)));
    return most;
}
