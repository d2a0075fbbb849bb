/* Seeded random command streams and register writes: no crash, no hang, and sound frames. */
#include "machine/watch.h"
#include "rig.h"

#include <math.h>
#include <xxhash.h>

static unsigned seed;

static uint32_t below(uint32_t limit) {
    return rand_r(&seed) % limit;
}

/* Often small, so that addresses fall in RAM and sizes stay modest; sometimes at RAM's end. */
static uint32_t word(void) {
    uint32_t bits = (uint32_t)rand_r(&seed) << 16;
    bits ^= rand_r(&seed);
    switch (below(8)) {
    case 0: return RIG_RAM_SIZE - bits % 256;
    case 1: return RIG_RAM_SIZE / 32 - bits % 64;
    case 2:
    case 3: return bits >> below(32);
    default: return bits;
    }
}

/* Enough bytes to end any draw of this many vertices; what is left over is no-ops. */
static void random_draw(void) {
    enum { LARGEST_VERTEX = 129 };
    unsigned count = below(9);
    put8(COMMAND_DRAW | below(64));
    put16(count);
    for (unsigned i = 0; i < count * LARGEST_VERTEX; i++)
        put8(i < count ? (below(4) ? word() : 0xFF) : 0);
}

static void random_command(bool garbage) {
    static const uint8_t triggers[] = {BP_COPY, BP_PRELOAD, BP_PALETTE_LOAD,  BP_TOKEN_INTERRUPT,
                                       BP_DONE, BP_BOUNDS,  BP_CLEAR_COUNTERS};
    uint32_t value = word();
    switch (below(garbage ? 16 : 14)) {
    case 0:
    case 1: load_cp(below(256), value); break;
    case 2: load_xf(XF_REGISTERS + below(0x60), value); break;
    case 3: load_xf(below(0x700), value); break;
    case 4: load_bp(triggers[below(sizeof triggers)], value); break;
    case 5:
        put8(COMMAND_LOAD_INDEXED + 8 * below(4));
        put32(value);
        break;
    case 6:
    case 7: random_draw(); break;
    case 14:
        put8(COMMAND_CALL);
        put32(value);
        put32(word() % 4096);
        break;
    case 15: put32(value); break;
    default: load_bp(below(256), value);
    }
}

static void check_draw(const Frame *frame, const FramePass *pass, const FrameDraw *draw) {
    const FrameView *view = &draw->view;
    assert_true(view->width > 0 && view->height > 0);
    assert_true(fabsf(view->x) + view->width <= 8192 && fabsf(view->y) + view->height <= 8192);
    assert_true(view->far_depth >= 0 && view->far_depth <= 1 && view->near_depth >= 0 &&
                view->near_depth <= 1);
    assert_in_range(view->scissor.x + view->scissor.width, view->scissor.x + 1, pass->color->width);
    assert_in_range(view->scissor.y + view->scissor.height, view->scissor.y + 1,
                    pass->color->height);
    assert_in_range(draw->vertex_offset + draw->vertex_count * draw->material.shader->layout.stride,
                    0, frame->vertices.count);
    for (uint32_t i = 0; i < draw->index_count; i++)
        assert_in_range(frame->indices.items[draw->first_index + i], 0, draw->vertex_count - 1);
    for (unsigned i = 0; i < FRAME_BLOCKS; i++)
        assert_in_range(draw->material.blocks[i], 0, frame->parameters.count);
    for (unsigned i = 0; i < FRAME_TEXTURES; i++)
        assert_ptr_not_equal(draw->material.textures[i], pass->color);
}

/* Returns the number of draws. */
static size_t check_frame(Frame *frame) {
    if (!frame)
        return 0;
    array_each(pass, &frame->passes) {
        for (uint32_t i = 0; i < pass->draw_count; i++)
            check_draw(frame, pass, &frame->draws.items[pass->first_draw + i]);
    }
    size_t draws = frame->draws.count;
    frame_destroy(frame);
    return draws;
}

static GxScanOut random_scan(void) {
    GxScanOut scan = {.fields = 1 + below(2)};
    scan.address[0] = word();
    scan.address[1] = word();
    scan.stride = below(8192);
    scan.width = below(1024);
    scan.height = below(600);
    return scan;
}

/* Returns a hash of all that the guest could have seen. */
static uint64_t run(unsigned first_seed, bool record, size_t *draws) {
    seed = first_seed;
    rig_start(record);
    gx_set_reader(rig.gx, NULL);
    for (unsigned i = 0; i < 1 << 16; i++)
        rig.ram[i] = below(256);
    uint64_t seen = 0;
    for (unsigned frame = 0; frame < 16; frame++) {
        gx_fifo_reset(rig.gx);
        stream_reset();
        for (unsigned i = 0; i < 400; i++)
            random_command(frame % 4 == 3);
        if (frame >= 14)
            for (unsigned i = 0; i < 40; i++) {
                uint32_t offset = 2 * below(0x24), value = word();
                (below(8) ? gx_cp_write : gx_pe_write)(rig.gx, offset,
                                                       offset % 4 ? value % 4 : value);
            }
        GxScanOut scan = random_scan();
        *draws += check_frame(rig_frame(&scan));
        for (uint32_t offset = 0; offset < 0x40; offset += 2)
            seen = (seen * 31 + gx_cp_read(rig.gx, offset)) * 31 + gx_pe_read(rig.gx, offset);
    }
    watch_touch(rig.ram, RIG_RAM_SIZE);
    return XXH3_64bits_withSeed(rig.ram, RIG_RAM_SIZE, seen);
}

static unsigned seeds = 6;

TEST(random_streams_leave_the_same_state_whether_or_not_recorded) {
    size_t draws = 0;
    for (unsigned i = 1; i <= seeds; i++)
        assert_int_equal(run(i, true, &draws), run(i, false, &draws));
    assert_true(draws > 100 * seeds);
}

TEST_WITH(random_state_renders_and_reads_back, rig_set_up, NULL) {
    for (seed = 1; seed <= seeds / 2; seed++) {
        unsigned next = seed;
        stream_reset();
        for (unsigned i = 0; i < 60; i++)
            random_command(false);
        rig_show(&rig_scan);
        watch_touch(rig.ram, RIG_RAM_SIZE);
        for (uint32_t offset = 0; offset < 0x30; offset += 2)
            gx_pe_read(rig.gx, offset);
        gx_efb_read(rig.gx, word() % (1 << 23));
        seed = next;
    }
    gx_fifo_reset(rig.gx);
    load_bp(BP_MASK, 0xFFFFFF);
    load_bp(BP_MASK, 0xFFFFFF);
    load_bp(BP_PIXEL, 0);
    stream_reset();
    fill(GREEN);
    rig_show_screen();
    assert_pixel(320, 240, GREEN);
}

TEST_WITH(endless_work_is_cut_short_and_the_next_frame_is_whole, rig_set_up, NULL) {
    enum { LIST_SIZE = 8 << 20, DRAW_SIZE = 3 + 2 * 0xFFFF };
    uint32_t address;
    uint8_t *list = stream_memory(LIST_SIZE, &address);
    for (size_t at = 0; at + DRAW_SIZE <= LIST_SIZE; at += DRAW_SIZE)
        memcpy(list + at, (uint8_t[]){COMMAND_DRAW | DRAW_POINTS << 3, 0xFF, 0xFF}, 3);
    load_cp(CP_VCD_LOW, with(VCD_POSITION, VCD_INDEX16));
    load_cp(CP_VCD_HIGH, 0);
    for (unsigned i = 0; i < 5000; i++) {
        put8(COMMAND_CALL);
        put32(address);
        put32(LIST_SIZE);
    }
    Frame *frame = rig_frame(&rig_scan);
    assert_in_range(frame->vertices.count, 1, 256 << 20);
    frame_destroy(frame);
    load_bp(BP_TOKEN, 1);
    rig_flush();
    assert_int_equal(gx_pe_read(rig.gx, PE_TOKEN), 1);
}

/* An argument gives the number of seeds, for a longer hunt. */
int main(int count, char **arguments) {
    if (count > 1)
        seeds = strtoul(arguments[1], NULL, 10);
    return RUN_TESTS(.stop = rig_tear_down);
}
