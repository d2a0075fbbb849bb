/* Display lists are decoded once, are never stale, and merge into few batches. */
#include "console/gamecube/gx/recorder.h"
#include "rig.h"

enum { LIST_SIZE = 640, ARRAY_SIZE = 4096, ARRAYS = 3, STRIP_VERTICES = 6 };

static const unsigned arrays[ARRAYS] = {ARRAY_POSITION, ARRAY_COLOR, ARRAY_COORD};
static uint8_t *list, *array_bytes;
static uint32_t list_address, array_address;
static unsigned seed;

static uint32_t below(uint32_t limit) {
    return rand_r(&seed) % limit;
}

static void call(uint32_t address, uint32_t size) {
    put8(COMMAND_CALL);
    put32(address);
    put32(size);
}

static void set_format(unsigned shift) {
    uint32_t shorts = with(VAT_MORE, 1) | with(VAT_TYPE, VAT_S16) | with(VAT_SHIFT, shift);
    load_cp(CP_VAT_A, with(VAT_POSITION, shorts) | with(VAT_COLOR, with(VAT_TYPE, VAT_RGBA8)) |
                          with(VAT_COORD, shorts));
}

/* A vertex is four bytes: a matrix's row, and an index into each array. Few of them differ. */
static void write_list(void) {
    memset(list, 0, LIST_SIZE);
    for (uint8_t *at = list; at + GX_DRAW_HEADER + 4 * STRIP_VERTICES <= list + LIST_SIZE;) {
        *at = COMMAND_DRAW | with(DRAW_PRIMITIVE, below(DRAW_LINES));
        store_be16(at + 1, STRIP_VERTICES);
        at += GX_DRAW_HEADER;
        for (unsigned i = 0; i < STRIP_VERTICES; i++, at += 4) {
            unsigned point = below(16);
            memcpy(at, (uint8_t[]){point % 4 * 3, point * 17, point, point * 9}, 4);
        }
    }
}

static int set_up(void **state) {
    rig_set_up(state);
    seed = 1;
    list = stream_memory(LIST_SIZE, &list_address);
    array_bytes = stream_memory(2 * ARRAY_SIZE, &array_address);
    for (unsigned i = 0; i < 2 * ARRAY_SIZE; i++)
        array_bytes[i] = below(256);
    for (unsigned i = 0; i < ARRAYS; i++) {
        load_cp(CP_ARRAY_BASE + arrays[i], array_address);
        load_cp(CP_ARRAY_STRIDE + arrays[i], 6);
    }
    load_cp(CP_VCD_LOW,
            with(VCD_MATRICES, 1) | with(VCD_POSITION, VCD_INDEX8) | with(VCD_COLOR, VCD_INDEX8));
    load_cp(CP_VCD_HIGH, with(VCD_COORD, VCD_INDEX8));
    set_format(8);
    write_list();
    return 0;
}

static Frame *end_frame(void) {
    return rig_frame(&(GxScanOut){0});
}

typedef ARRAY(uint8_t) Corners;

static void append(Corners *corners, const uint8_t *bytes, size_t size) {
    array_reserve(corners, size);
    memcpy(corners->items + corners->count, bytes, size);
    corners->count += size;
}

/* The matrix in the slot that a byte of a vertex names. */
static const uint8_t *matrix_of(const Frame *frame, const FrameDraw *draw, uint8_t slot) {
    return frame->parameters.items + draw->material.blocks[BLOCK_MATRICES] +
           slot * sizeof(float[6][4]);
}

static const uint8_t *vertex_of(const Frame *frame, const FrameDraw *draw, uint32_t corner) {
    uint32_t index = frame->indices.items[draw->first_index + corner];
    assert_in_range(index, 0, draw->vertex_count - 1);
    return frame->vertices.items + draw->vertex_offset +
           index * draw->material.shader->layout.stride;
}

/* Each triangle's corners in order, with their matrices in place of the slots. */
static Corners corners_of(Frame *frame) {
    Corners corners = {0};
    array_each(draw, &frame->draws) {
        for (uint32_t i = 0; i < draw->index_count; i++) {
            const uint8_t *vertex = vertex_of(frame, draw, i);
            append(&corners, matrix_of(frame, draw, vertex[0]), sizeof(float[6][4]));
            append(&corners, matrix_of(frame, draw, vertex[1]), sizeof(float[3][4]));
            append(&corners, vertex + 4, draw->material.shader->layout.stride - 4);
        }
    }
    frame_destroy(frame);
    return corners;
}

/* With no invalidation: the guest just writes. */
static void change_something(void) {
    rig_flush();
    switch (below(12)) {
    case 0: list[GX_DRAW_HEADER + below(4 * STRIP_VERTICES)] = below(256); break;
    case 1: write_list(); break;
    case 2:
    case 3: array_bytes[below(128)]++; break;
    case 4: array_bytes[6 * 17 * below(15) + below(6)]++; break;
    case 5: set_format(below(3)); break;
    case 6: load_cp(CP_ARRAY_BASE + arrays[below(ARRAYS)], array_address + 32 * below(4)); break;
    case 7: load_cp(CP_ARRAY_BASE + arrays[below(ARRAYS)], RIG_RAM_SIZE - 64); break;
    case 8: load_cp(CP_ARRAY_STRIDE + arrays[below(ARRAYS)], 2 * below(6)); break;
    case 9: load_xf(XF_MATRICES + below(XF_MATRICES_END), below(1000)); break;
    case 10: load_xf(XF_NORMAL_MATRICES + below(36), below(1000)); break;
    default: load_cp(CP_ARRAY_BASE + arrays[below(ARRAYS)], array_address + 2 * below(3)); break;
    }
}

/* The same changes, between draws of the list or of its bytes sent through the FIFO. */
static Corners play(void **state, bool as_list, uint32_t changes) {
    set_up(state);
    seed = changes;
    for (unsigned round = 0; round < 150; round++) {
        if (as_list)
            call(list_address, LIST_SIZE);
        for (unsigned i = 0; !as_list && i < LIST_SIZE; i++)
            put8(list[i]);
        change_something();
    }
    return corners_of(end_frame());
}

TEST(a_list_draws_what_its_commands_would_whatever_the_guest_rewrites) {
    for (uint32_t changes = 1; changes <= 8; changes++) {
        Corners direct = play(state, false, changes), listed = play(state, true, changes);
        assert_in_range(rig.gx->recorder->meshes.decoded, 10, 75);
        assert_int_equal(listed.count, direct.count);
        assert_int_equal(memcmp(listed.items, direct.items, direct.count), 0);
        free(direct.items);
        free(listed.items);
    }
}

TEST(a_list_is_decoded_once_though_its_arrays_move_and_change) {
    for (unsigned i = 0; i < 10; i++) {
        array_bytes[i]++;
        load_cp(CP_ARRAY_BASE + ARRAY_POSITION, array_address + i % 2 * ARRAY_SIZE);
        call(list_address, LIST_SIZE);
        Frame *frame = end_frame();
        if (i)
            assert_in_range(frame->draws.items[0].vertex_count, 8, 16);
        frame_destroy(frame);
    }
    assert_int_equal(rig.gx->recorder->meshes.decoded, 1);
}

TEST(a_decoded_list_leaves_its_last_normal_behind) {
    load_cp(CP_VCD_LOW, with(VCD_POSITION, VCD_INDEX8) | with(VCD_NORMAL, VCD_DIRECT));
    load_cp(CP_VCD_HIGH, 0);
    load_cp(CP_VAT_A, with(VAT_NORMAL, with(VAT_TYPE, VAT_S8)));
    enum { VERTICES = 12 };
    memset(list, 0, LIST_SIZE);
    *list = COMMAND_DRAW | with(DRAW_PRIMITIVE, DRAW_TRIANGLES);
    store_be16(list + 1, VERTICES);
    for (unsigned i = 0; i < VERTICES; i++)
        list[GX_DRAW_HEADER + 4 * i + 1] = i == 1 ? 32 : 64;
    for (unsigned i = 0; i < 2; i++) {
        call(list_address, LIST_SIZE);
        frame_destroy(end_frame());
        assert_float_equal(rig.gx->recorder->last_normals[0][0], 1, 0);
    }
    assert_int_equal(rig.gx->recorder->meshes.decoded, 1);
}

TEST(a_list_that_is_cut_short_draws_only_what_is_left) {
    size_t counts[3];
    for (unsigned i = 0; i < 3; i++) {
        call(list_address, i < 2 ? LIST_SIZE : LIST_SIZE / 2);
        Frame *frame = end_frame();
        counts[i] = frame->indices.count;
        frame_destroy(frame);
    }
    assert_int_equal(counts[1], counts[0]);
    assert_in_range(counts[2], counts[0] / 4, counts[0] * 3 / 4);
}

TEST(loading_a_matrix_does_not_end_a_batch) {
    enum { MODELS = 1000 };
    stream_reset();
    for (unsigned i = 0; i < MODELS; i++) {
        load_xf_floats(XF_MATRICES + 3, &(float){(float)i}, 1);
        fill(WHITE);
    }
    Frame *frame = end_frame();
    assert_in_range(frame->draws.count, 1, MODELS / 150);
    assert_int_equal(frame->matrices.count, MODELS);
    unsigned model = 0;
    array_each(draw, &frame->draws) {
        for (uint32_t i = 0; i < draw->index_count; i += GX_QUAD_INDICES, model++) {
            const uint8_t *matrix = matrix_of(frame, draw, vertex_of(frame, draw, i)[0]);
            assert_memory_equal(matrix + 3 * sizeof(float), &(float){(float)model}, sizeof(float));
            assert_ptr_equal(matrix, frame->parameters.items + frame->matrices.items[model].offset);
        }
    }
    assert_int_equal(model, MODELS);
    frame_destroy(frame);
}

TEST(lists_make_about_as_many_batches_as_there_are_materials) {
    enum { LISTS = 500, MATERIALS = 200 };
    for (unsigned i = 0; i < LISTS; i++) {
        load_xf(XF_MATERIAL, i * MATERIALS / LISTS);
        load_xf(XF_MATRICES, i);
        load_cp(CP_ARRAY_BASE + ARRAY_POSITION, array_address + i);
        call(list_address, LIST_SIZE);
    }
    Frame *frame = end_frame();
    assert_in_range(frame->draws.count, MATERIALS, MATERIALS + 5);
    frame_destroy(frame);
}

TEST(meshes_that_are_no_longer_drawn_are_freed) {
    call(list_address, LIST_SIZE);
    call(list_address, LIST_SIZE);
    frame_destroy(end_frame());
    assert_in_range(rig.gx->recorder->meshes.size, LIST_SIZE / 2, 4 * LIST_SIZE);
    for (unsigned i = 0; i < 700; i++)
        frame_destroy(end_frame());
    assert_int_equal(rig.gx->recorder->meshes.size, 0);
}

int main(void) {
    return RUN_TESTS(.set_up = set_up, .stop = rig_tear_down);
}
