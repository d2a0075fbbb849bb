#include "rig.h"

Rig rig;

static void count_interrupt(void *context) {
    (void)context;
    rig.interrupts++;
}

static void stop(void) {
    rdp_destroy(rig.rdp);
    if (rig.machine)
        machine_destroy(rig.machine);
    free(rig.picture.pixels);
    rig = (Rig){.renderer = rig.renderer, .reader = rig.reader};
}

void rig_start(bool record, unsigned format) {
    stop();
    Error error;
    rig.machine = machine_create(&mips_model, RIG_RAM_SIZE, &error);
    assert_non_null(rig.machine);
    if (!rig.reader)
        rig.reader = render_reader_create();
    if (rig.renderer)
        render_set_quality(rig.renderer, &(RenderQuality){0});
    rig.rdp = rdp_create((RdpHost){rig.machine, RIG_RAM_SIZE, rig.dmem, count_interrupt,
                                   .record_frames = record, .reader = rig.reader});
    rig.ram = machine_ram(rig.machine, 0, RIG_RAM_SIZE);
    rig.start = rig.end = RIG_COMMANDS;
    rig.heap = RIG_HEAP;
    const uint32_t vi[RDP_VI_REGISTERS] = {
        format,   RIG_SCREEN,           SCREEN_WIDTH, [6] = 0x20D, [VI_ACROSS] = 0x6C02EC,
        0x230203, [VI_X_SCALE] = 0x200, 0x400};
    memcpy(rig.vi, vi, sizeof vi);
    stream_is_list = false;
    color_image(RIG_SCREEN, format, SCREEN_WIDTH);
    depth_image(RIG_DEPTH);
    scissor(WHOLE_SCREEN);
}

int rig_set_up(void **state) {
    (void)state;
    rig_start(true, RGBA32);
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

void put(uint32_t w0, uint32_t w1) {
    assert_in_range(rig.end, 0, RIG_SCREEN - 8);
    store_be64(rig.ram + rig.end, (uint64_t)w0 << 32 | w1);
    rig.end += 8;
}

uint8_t *stream_memory(size_t size, uint32_t *address) {
    *address = rig.heap;
    rig.heap += (size + 7) & -8;
    assert_in_range(rig.heap, 0, RIG_RAM_SIZE);
    return rig.ram + *address;
}

void rig_run(void) {
    rdp_write(rig.rdp, DP_START, rig.start);
    rdp_write(rig.rdp, DP_END, rig.end);
    rig.start = rig.end;
}

void rig_begin_list(void) {
    rig_run();
    stream_is_list = true;
}

uint32_t rig_run_list(const char *name) {
    uint8_t *task = rig.dmem + 0xFC0;
    store_be32(task, 1);
    store_be32(task + 0x18, store_name(name));
    store_be32(task + 0x30, rig.start);
    rig.start = rig.end;
    stream_is_list = false;
    return rdp_run_task(rig.rdp);
}

void rig_show(void) {
    rig_run();
    show_frame(&rig.renderer, rdp_take_frame(rig.rdp, rig.vi), &rig.picture);
}

uint32_t rig_pixel(unsigned x, unsigned y) {
    return load_be32(rig.picture.pixels + 4 * (y * rig.picture.width + x)) >> 8;
}

int rig_difference(uint32_t a, uint32_t b) {
    int most = 0;
    for (unsigned shift = 0; shift < 24; shift += 8)
        most = MAX(most, abs((int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF)));
    return most;
}
