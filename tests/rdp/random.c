/* Whatever a program sends, the host lives and the frame is one that a renderer can take. */
#include "rig.h"

#include <math.h>

static unsigned seed = 1;

static uint32_t any(void) {
    uint32_t high = rand_r(&seed);
    return high << 16 ^ rand_r(&seed);
}

/* Small fields, and addresses that meet one another, reach further than plain noise. */
static uint32_t word(void) {
    uint32_t bits = any();
    switch (any() % 4) {
    case 0: return bits;
    case 1: return bits & any();
    case 2: return bits & 0x071FF1FF;
    default: return RIG_SCREEN + (bits & 0x180000) + (any() % 2 ? 0 : bits & 0xFFF8);
    }
}

static void check_draw(const Frame *frame, const FramePass *pass, const FrameDraw *draw) {
    const FrameView *view = &draw->view;
    FrameRect box = view->scissor;
    assert_true(box.x >= 0 && box.y >= 0 && box.width > 0 && box.height > 0);
    assert_true(box.x + box.width <= (int32_t)pass->color->width);
    assert_true(box.y + box.height <= (int32_t)pass->color->height);
    assert_true(view->width > 0 && view->height > 0 && view->width <= 4096 && view->height <= 4096);
    assert_true(fminf(view->far_depth, view->near_depth) >= 0);
    for (uint32_t i = 0; i < draw->index_count; i++)
        assert_true(frame->indices.items[draw->first_index + i] < draw->vertex_count);
    for (unsigned i = 0; i < FRAME_TEXTURES; i++) {
        const FrameImage *texture = draw->material.textures[i];
        assert_true(!texture || (texture != pass->color && texture != pass->depth));
        assert_true(!texture || (texture->width && MAX(texture->width, texture->height) <= 4096));
    }
}

static size_t check_frame(void) {
    uint32_t vi[RDP_VI_REGISTERS];
    for (unsigned i = 0; i < RDP_VI_REGISTERS; i++)
        vi[i] = any() % 4 ? rig.vi[i] : word();
    Frame *frame = rdp_take_frame(rig.rdp, vi);
    array_each(pass, &frame->passes) {
        assert_true(MAX(pass->color->width, pass->color->height) <= 4096);
        assert_true(!pass->depth || (pass->depth->width == pass->color->width &&
                                     pass->depth->height == pass->color->height));
        for (uint32_t i = 0; i < pass->draw_count; i++)
            check_draw(frame, pass, &frame->draws.items[pass->first_draw + i]);
    }
    size_t count = frame->draws.count;
    frame_destroy(frame);
    return count;
}

static bool replay_nothing(void *context, const Frame *frame, Error *error) {
    (void)context, (void)frame, (void)error;
    return true;
}

static bool read_ones(void *context, FrameImage *target, uint8_t *pixels, Error *error) {
    (void)context, (void)error;
    memset(pixels, 0xFF, (size_t)4 * target->width * target->height);
    return true;
}

static void start(void) {
    static FrameReader reader = {.replay = replay_nothing, .read = read_ones};
    rig.reader = &reader;
    rig_start(true, RGBA16);
    for (uint32_t at = RIG_SCREEN; at < RIG_HEAP; at += 0x80000)
        for (uint32_t i = 0; i < 0x10000; i += 4)
            store_be32(rig.ram + at + i, word());
}

static void put_random(uint32_t opcode) {
    uint32_t first = word();
    put(opcode << 24 | (first & 0xFFFFFF), word());
}

TEST(random_rdp_commands) {
    size_t draws = 0;
    start();
    for (unsigned frame = 0; frame < 30; frame++) {
        for (unsigned run = 0; run < 20; run++) {
            color_image(word(), 1 + any() % 3, any() % 2 ? SCREEN_WIDTH : 64);
            scissor(WHOLE_SCREEN);
            for (unsigned i = 0; i < 24; i++)
                put_random(any() % 16 ? 0x24 + any() % 0x1C : 0x08 + any() % 8);
            rig_run();
        }
        rdp_before_transfer(rig.rdp, word(), any() % 4096);
        rdp_write(rig.rdp, DP_STATUS, any() & 0x215);
        draws += check_frame();
    }
    assert_true(draws > 200);
}

TEST(random_display_lists) {
    static const struct {
        const char *name;
        uint32_t end;
        const char *opcodes;
    } dialects[] = {
        {"RSP Gfx ucode F3DZEX.NoN  fifo 2.08J", 0xDF,
         "\x01\x01\x02\x05\x06\x07\xD7\xD8\xD9\xDA\xDB\xDC\xE2\xE3"},
        {"RSP Gfx ucode L3DEX       fifo 2.08 ", 0xDF, "\x01\x02\x05\x06\x08\xD9\xDA\xDB\xDC"},
        {"RSP Gfx ucode F3DLP.Rej     1.23 ", 0xB8,
         "\x03\x04\xB1\xB2\xB5\xB6\xB7\xB9\xBA\xBB\xBC\xBD\xBF"},
        {"RSP Gfx ucode S2DEX       fifo 2.08 ", 0xDF,
         "\x01\x02\x05\x06\x07\x08\x09\x0A\x0B\xDA\xDB\xDC"},
    };
    size_t draws = 0;
    start();
    for (unsigned frame = 0; frame < 80; frame++) {
        __auto_type dialect = &dialects[frame % COUNT_OF(dialects)];
        rig_begin_list();
        color_image(RIG_SCREEN, RGBA16, SCREEN_WIDTH);
        scissor(WHOLE_SCREEN);
        if (dialect->end == 0xDF) {
            viewport(WHOLE_SCREEN);
            matrix(lens, MATRIX_PROJECTION | MATRIX_LOAD);
            matrix(identity, MATRIX_LOAD);
        }
        for (unsigned i = 0; i < 300; i++)
            put_random(any() % 8 ? (uint8_t)dialect->opcodes[any() % strlen(dialect->opcodes)]
                                 : 0xF2 + any() % 13);
        put(dialect->end << 24, 0);
        assert_true(rig_run_list(dialect->name));
        draws += check_frame();
    }
    assert_true(draws > 200);
}

static int stop(void **state) {
    rig.reader = NULL;
    return rig_tear_down(state);
}

int main(int count, char **arguments) {
    seed = count > 1 ? strtoul(arguments[1], NULL, 10) : seed;
    return RUN_TESTS(.stop = stop);
}
