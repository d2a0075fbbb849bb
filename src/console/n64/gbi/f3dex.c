/* Fast3D, and F3DEX and L3DEX, which grew from it. */
#include "console/n64/gbi/interpreter.h"

enum { WORD_MATRIX, WORD_LIGHT_COUNT = 2, WORD_CLIP = 4, WORD_SEGMENT = 6, WORD_FOG = 8 };
enum { WORD_LIGHT_COLOR = 10, WORD_VERTEX = 12 };

enum {
    PARAMETER = FIELD(16, 8),
    LENGTH = FIELD(0, 16),
    MATRIX_PROJECTION = FIELD(16, 1),
    MATRIX_LOAD = FIELD(17, 1),
    MATRIX_PUSH = FIELD(18, 1),
    TEXTURE_LEVELS = FIELD(11, 3),
    TEXTURE_TILE = FIELD(8, 3),
    WORD_OFFSET = FIELD(8, 16),
    WORD_INDEX = FIELD(0, 8),
    MODES_SHIFT = FIELD(8, 8),
    MODES_WIDTH = FIELD(0, 8),
    /* In DMEM. */
    LIGHT_SIZE = 32,
    VERTEX_SIZE = 40,
    CLIP_RATIO_OFFSET = 4,
};

enum { MOVE_VIEWPORT = 0x80, MOVE_LOOK_AT_Y = 0x82, MOVE_LOOK_AT_X = 0x84, MOVE_LAST_LIGHT = 0x94 };
enum { MOVE_MATRIX_2 = 0x98, MOVE_MATRIX_1 = 0x9E, MOVE_SIZE = 16 };

static unsigned byte_of(uint32_t word, unsigned index) {
    return word >> 8 * index & 0xFF;
}

/* What later dialects have too */

void gbi_move_word(Gbi *gbi, unsigned index, uint32_t offset, uint32_t value, unsigned light_size) {
    GbiScene *scene = gbi->scene;
    uint8_t bytes[sizeof value];
    store_be32(bytes, value);
    if (index == WORD_SEGMENT)
        gbi->segments[offset / sizeof value % GBI_SEGMENTS] = value;
    if (!scene)
        return;
    if (index == WORD_MATRIX) {
        gbi_patch_product(gbi, offset, (Bytes){bytes, sizeof bytes});
    } else if (index == WORD_LIGHT_COUNT) {
        /* Before F3DEX2, the top bit is set and the ambient light is counted. */
        uint32_t count = field_get(value, LENGTH) / light_size - (light_size == LIGHT_SIZE);
        scene->light_count = MIN(count, GBI_LIGHTS - 1U);
        scene->lights_known = false;
    } else if (index == WORD_CLIP && offset == CLIP_RATIO_OFFSET) {
        scene->clip_ratio = MAX((int16_t)value, 1);
        scene->lens_known = scene->placement_known = false;
    } else if (index == WORD_FOG) {
        scene->fog_scale = value >> 16;
        scene->fog_offset = value;
    } else if (index == WORD_LIGHT_COLOR) {
        gbi_set_light(gbi, GBI_LOOK_AT + offset / light_size, offset % light_size,
                      (Bytes){bytes, sizeof bytes});
    }
}

void gbi_texture(Gbi *gbi, uint32_t w0, uint32_t w1, bool on) {
    GbiScene *scene = gbi->scene;
    scene->levels = field_get(w0, TEXTURE_LEVELS);
    scene->tile = field_get(w0, TEXTURE_TILE);
    scene->textured = on;
    scene->texture_scale[0] = w1 >> 16;
    scene->texture_scale[1] = w1;
}

void gbi_packed_triangle(Gbi *gbi, uint32_t word) {
    gbi_triangle(gbi, byte_of(word, 2) / 2, byte_of(word, 1) / 2, byte_of(word, 0) / 2);
}

void gbi_two_triangles(Gbi *gbi, uint32_t w0, uint32_t w1) {
    gbi_packed_triangle(gbi, w0);
    gbi_packed_triangle(gbi, w1);
}

void gbi_modify(Gbi *gbi, uint32_t w0, uint32_t w1) {
    gbi_modify_vertex(gbi, field_get(w0, LENGTH) / 2, field_get(w0, PARAMETER), w1);
}

/* A survey has no vertices, and takes both ways. */
void gbi_branch_if(Gbi *gbi, bool taken) {
    if (taken || !gbi->scene)
        gbi_call(gbi, gbi->half, !gbi->scene);
}

void gbi_branch_on_depth(Gbi *gbi, uint32_t w0, uint32_t w1) {
    const GbiScene *scene = gbi->scene;
    const GbiVertex *vertex = scene ? &scene->vertices[byte_of(w0, 0) / 2] : NULL;
    gbi_branch_if(
        gbi, scene && (vertex->clip[3] <= 0 || gbi_on_screen(scene, vertex).z * GBI_SCREEN_DEPTH <
                                                   (float)(int32_t)w1 / 0x10000));
}

/* Fast3D */

static void matrix(Gbi *gbi, uint32_t w0, uint32_t w1) {
    if (field_get(w0, LENGTH) != GBI_MATRIX_SIZE)
        gbi_refuse(gbi, "has matrices of another size");
    else if (gbi->scene)
        gbi_matrix(gbi, w1, field_get(w0, MATRIX_PROJECTION), field_get(w0, MATRIX_LOAD),
                   field_get(w0, MATRIX_PUSH));
}

static void pop_matrix(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0, (void)w1;
    gbi_pop_matrices(gbi, 1);
}

static void move_memory(Gbi *gbi, uint32_t w0, uint32_t w1) {
    unsigned place = field_get(w0, PARAMETER);
    Bytes data = {gbi_data(gbi, w1, MOVE_SIZE), MOVE_SIZE};
    if (place == MOVE_VIEWPORT)
        gbi_viewport(gbi, w1);
    else if (place == MOVE_LOOK_AT_X || place == MOVE_LOOK_AT_Y)
        gbi_set_light(gbi, place == MOVE_LOOK_AT_Y, 0, data);
    else if (place > MOVE_LOOK_AT_X && place <= MOVE_LAST_LIGHT)
        gbi_set_light(gbi, (place - MOVE_LOOK_AT_Y) / 2, 0, data);
    else if (place >= MOVE_MATRIX_2 && place <= MOVE_MATRIX_1)
        gbi_patch_product(gbi, ((place - MOVE_MATRIX_2) / 2 + 1) % 4 * MOVE_SIZE, data);
}

static void move_word(Gbi *gbi, uint32_t w0, uint32_t w1) {
    uint32_t index = field_get(w0, WORD_INDEX), offset = field_get(w0, WORD_OFFSET);
    if (index == WORD_VERTEX && gbi->scene)
        gbi_modify_vertex(gbi, offset / VERTEX_SIZE, offset % VERTEX_SIZE, w1);
    else
        gbi_move_word(gbi, index, offset, w1, LIGHT_SIZE);
}

static void fast3d_vertices(Gbi *gbi, uint32_t w0, uint32_t w1) {
    unsigned count = field_get(w0, FIELD(20, 4)) + 1;
    if (field_get(w0, LENGTH) != count * GBI_VERTEX_SIZE)
        gbi_refuse(gbi, "has vertices of another size");
    else if (gbi->scene)
        gbi_load_vertices(gbi, w1, field_get(w0, FIELD(16, 4)), count);
}

/* Indices are multiplied by ten. The top byte says which gives a flat colour. */
static void fast3d_triangle(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0;
    const unsigned corners[] = {byte_of(w1, 2), byte_of(w1, 1), byte_of(w1, 0)};
    unsigned first = byte_of(w1, 3);
    if (corners[0] % 10 || corners[1] % 10 || corners[2] % 10)
        gbi_refuse(gbi, "numbers its vertices another way");
    else if (gbi->scene)
        gbi_triangle(gbi, corners[first % 3] / 10, corners[(first + 1) % 3] / 10,
                     corners[(first + 2) % 3] / 10);
}

/* Three bits lie elsewhere than in F3DEX2, and one is the switch that the texture command sets. */
enum { TEXTURED = 1 << 1, SMOOTH = 1 << 9, CULL = FIELD(12, 2) };

static uint32_t geometry_bits(uint32_t bits) {
    return (bits & ~(SMOOTH | GBI_CULL_BACK | GBI_SMOOTH | GBI_POINT_LIGHTS | TEXTURED)) |
           (bits & SMOOTH ? GBI_SMOOTH : 0) | field_get(bits, CULL) * GBI_CULL_FRONT;
}

static void set_geometry(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0;
    gbi->scene->geometry |= geometry_bits(w1);
    gbi->scene->textured |= (w1 & TEXTURED) != 0;
}

static void clear_geometry(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0;
    gbi->scene->geometry &= ~geometry_bits(w1);
    gbi->scene->textured &= !(w1 & TEXTURED);
}

static void set_lower_modes(Gbi *gbi, uint32_t w0, uint32_t w1) {
    gbi_set_modes(gbi, false, field_get(w0, MODES_SHIFT), field_get(w0, MODES_WIDTH), w1);
}

static void set_upper_modes(Gbi *gbi, uint32_t w0, uint32_t w1) {
    gbi_set_modes(gbi, true, field_get(w0, MODES_SHIFT), field_get(w0, MODES_WIDTH), w1);
}

static void texture(Gbi *gbi, uint32_t w0, uint32_t w1) {
    gbi_texture(gbi, w0, w1, w0 & 1);
}

/* Games rely on the two directions for generated coordinates, which are crossed, and on the count.
 */
static void start(GbiScene *scene) {
    enum { DIRECTION = 8, FULL = 127 };
    scene->light_data[0][DIRECTION + 1] = scene->light_data[1][DIRECTION] = FULL;
    scene->light_count = 1;
    scene->light_data[GBI_LOOK_AT + 1][0] = UINT8_MAX;
    scene->fog_scale = 256;
}

/* 0xBE would end a list whose bounding box is off the screen. Other views need what it holds. */
const GbiDialect gbi_fast3d = {.base = &gbi_rdp,
                               .commands =
                                   {
                                       [0x00] = {.run = gbi_no_op},
                                       [0x01] = {matrix, .surveyed = true},
                                       [0x03] = {.run = move_memory},
                                       [0x04] = {fast3d_vertices, .surveyed = true},
                                       [0x06] = {gbi_display_list, .surveyed = true},
                                       [0xB4] = {gbi_half, .surveyed = true},
                                       [0xB6] = {.run = clear_geometry},
                                       [0xB7] = {.run = set_geometry},
                                       [0xB8] = {gbi_end, .surveyed = true},
                                       [0xB9] = {.run = set_lower_modes},
                                       [0xBA] = {.run = set_upper_modes},
                                       [0xBB] = {.run = texture},
                                       [0xBC] = {move_word, .surveyed = true},
                                       [0xBD] = {.run = pop_matrix},
                                       [0xBE] = {.run = gbi_nothing},
                                       [0xBF] = {fast3d_triangle, .surveyed = true},
                                       [0xC0] = {.run = gbi_nothing},
                                   },
                               .start = start};

/* F3DEX */

static void f3dex_vertices(Gbi *gbi, uint32_t w0, uint32_t w1) {
    gbi_load_vertices(gbi, w1, field_get(w0, FIELD(17, 7)), field_get(w0, FIELD(10, 6)));
}

static void f3dex_triangle(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0;
    gbi_packed_triangle(gbi, w1);
}

static void quadrangle(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0;
    gbi_packed_triangle(gbi, w1 >> 8);
    gbi_triangle(gbi, byte_of(w1, 3) / 2, byte_of(w1, 1) / 2, byte_of(w1, 0) / 2);
}

const GbiDialect gbi_f3dex = {.base = &gbi_fast3d,
                              .commands = {
                                  [0x04] = {.run = f3dex_vertices},
                                  [0xAF] = {gbi_load_microcode, .surveyed = true},
                                  [0xB0] = {gbi_branch_on_depth, .surveyed = true},
                                  [0xB1] = {.run = gbi_two_triangles},
                                  [0xB2] = {.run = gbi_modify},
                                  [0xB5] = {.run = quadrangle},
                                  [0xBF] = {.run = f3dex_triangle},
                              }};

static void line(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0;
    gbi_line(gbi, byte_of(w1, 2) / 2, byte_of(w1, 1) / 2, byte_of(w1, 0));
}

const GbiDialect gbi_l3dex = {.base = &gbi_f3dex, .commands = {[0xB5] = {.run = line}}};
