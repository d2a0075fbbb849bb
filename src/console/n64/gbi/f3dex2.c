/* F3DEX2, with F3DZEX and L3DEX2. */
#include "console/n64/gbi/interpreter.h"

enum {
    MATRIX_NO_PUSH = FIELD(0, 1),
    MATRIX_LOAD = FIELD(1, 1),
    MATRIX_PROJECTION = FIELD(2, 1),
    VERTICES_COUNT = FIELD(12, 8),
    VERTICES_END = FIELD(1, 7),
    TEXTURE_ON = FIELD(1, 1),
    GEOMETRY_KEPT = FIELD(0, 24),
    WORD_INDEX = FIELD(16, 8),
    WORD_OFFSET = FIELD(0, 16),
    /* The first two count eights of bytes, and the size is one less. */
    MOVE_SIZE = FIELD(19, 5),
    MOVE_OFFSET = FIELD(8, 8),
    MOVE_INDEX = FIELD(0, 8),
    MODES_ABOVE = FIELD(8, 8),
    MODES_LAST = FIELD(0, 8),
    FIRST_CORNER = FIELD(17, 7),
    SECOND_CORNER = FIELD(9, 7),
    THIRD_CORNER = FIELD(1, 7),
    LINE_WIDTH = FIELD(0, 8),
    LIGHT_SIZE = 24,
};

enum { MOVE_MODEL_VIEW = 2, MOVE_PROJECTION = 6, MOVE_VIEWPORT = 8, MOVE_LIGHT = 10 };
enum { MOVE_PRODUCT = 14 };

static void vertices(Gbi *gbi, uint32_t w0, uint32_t w1) {
    uint32_t count = field_get(w0, VERTICES_COUNT);
    gbi_load_vertices(gbi, w1, field_get(w0, VERTICES_END) - count, count);
}

static void triangle(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w1;
    gbi_packed_triangle(gbi, w0);
}

static void texture(Gbi *gbi, uint32_t w0, uint32_t w1) {
    gbi_texture(gbi, w0, w1, field_get(w0, TEXTURE_ON));
}

static void pop_matrices(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0;
    gbi_pop_matrices(gbi, w1 / GBI_MATRIX_SIZE);
}

static void geometry(Gbi *gbi, uint32_t w0, uint32_t w1) {
    gbi->scene->geometry = (gbi->scene->geometry & field_get(w0, GEOMETRY_KEPT)) | w1;
}

static void matrix(Gbi *gbi, uint32_t w0, uint32_t w1) {
    gbi_matrix(gbi, w1, field_get(w0, MATRIX_PROJECTION), field_get(w0, MATRIX_LOAD),
               !field_get(w0, MATRIX_NO_PUSH));
}

static void move_word(Gbi *gbi, uint32_t w0, uint32_t w1) {
    gbi_move_word(gbi, field_get(w0, WORD_INDEX), field_get(w0, WORD_OFFSET), w1, LIGHT_SIZE);
}

static void move_memory(Gbi *gbi, uint32_t w0, uint32_t w1) {
    uint32_t index = field_get(w0, MOVE_INDEX), offset = 8 * field_get(w0, MOVE_OFFSET);
    uint32_t size = 8 * (field_get(w0, MOVE_SIZE) + 1);
    Bytes data = {gbi_data(gbi, w1, size), size};
    if (index == MOVE_MODEL_VIEW || index == MOVE_PROJECTION)
        gbi_matrix(gbi, w1, index == MOVE_PROJECTION, true, false);
    else if (index == MOVE_VIEWPORT)
        gbi_viewport(gbi, w1);
    else if (index == MOVE_PRODUCT)
        gbi_patch_product(gbi, offset, data);
    for (uint32_t at = 0; index == MOVE_LIGHT && at < size; at += LIGHT_SIZE)
        gbi_set_light(gbi, (offset + at) / LIGHT_SIZE, offset % LIGHT_SIZE,
                      (Bytes){data.data + at, size - at});
}

static void set_modes(Gbi *gbi, uint32_t w0, uint32_t w1, bool upper) {
    unsigned width = field_get(w0, MODES_LAST) + 1;
    gbi_set_modes(gbi, upper, 32 - field_get(w0, MODES_ABOVE) - width, width, w1);
}

static void set_lower_modes(Gbi *gbi, uint32_t w0, uint32_t w1) {
    set_modes(gbi, w0, w1, false);
}

static void set_upper_modes(Gbi *gbi, uint32_t w0, uint32_t w1) {
    set_modes(gbi, w0, w1, true);
}

/* 0x03 would end a list whose bounding box is off the screen. Other views need what it holds. */
const GbiDialect gbi_f3dex2 = {.base = &gbi_rdp,
                               .commands = {
                                   [0x00] = {.run = gbi_no_op},
                                   [0x01] = {.run = vertices},
                                   [0x02] = {.run = gbi_modify},
                                   [0x03] = {.run = gbi_nothing},
                                   [0x04] = {gbi_branch_on_depth, .surveyed = true},
                                   [0x05] = {.run = triangle},
                                   [0x06] = {.run = gbi_two_triangles},
                                   [0x07] = {.run = gbi_two_triangles},
                                   [0x08] = {.run = gbi_nothing},
                                   [0xD3 ... 0xD5] = {.run = gbi_nothing},
                                   [0xD7] = {.run = texture},
                                   [0xD8] = {.run = pop_matrices},
                                   [0xD9] = {.run = geometry},
                                   [0xDA] = {.run = matrix},
                                   [0xDB] = {move_word, .surveyed = true},
                                   [0xDC] = {.run = move_memory},
                                   [0xDD] = {gbi_load_microcode, .surveyed = true},
                                   [0xDE] = {gbi_display_list, .surveyed = true},
                                   [0xDF] = {gbi_end, .surveyed = true},
                                   [0xE0] = {.run = gbi_nothing},
                                   [0xE1] = {gbi_half, .surveyed = true},
                                   [0xE2] = {.run = set_lower_modes},
                                   [0xE3] = {.run = set_upper_modes},
                               }};

static void branch_on_w(Gbi *gbi, uint32_t w0, uint32_t w1) {
    gbi_branch_if(gbi, gbi->scene && gbi->scene->vertices[field_get(w0, THIRD_CORNER)].clip[3] <
                                         (float)(int32_t)w1);
}

const GbiDialect gbi_f3dzex = {.base = &gbi_f3dex2,
                               .commands = {[0x04] = {branch_on_w, .surveyed = true}}};

static void line(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w1;
    gbi_line(gbi, field_get(w0, FIRST_CORNER), field_get(w0, SECOND_CORNER),
             field_get(w0, LINE_WIDTH));
}

static void outline(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w1;
    static const unsigned corners[] = {FIRST_CORNER, SECOND_CORNER, THIRD_CORNER};
    for (unsigned i = 0; i < 3; i++)
        gbi_line(gbi, field_get(w0, corners[i]), field_get(w0, corners[(i + 1) % 3]), 0);
}

static void two_outlines(Gbi *gbi, uint32_t w0, uint32_t w1) {
    outline(gbi, w0, 0);
    outline(gbi, w1, 0);
}

const GbiDialect gbi_l3dex2 = {.base = &gbi_f3dex2,
                               .commands = {[0x05] = {.run = outline},
                                            [0x06 ... 0x07] = {.run = two_outlines},
                                            [0x08] = {.run = line}}};
