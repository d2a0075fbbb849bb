/* The pages for vertices, textures and the combiners. */
#include "sweep_pages.h"

/* When Dolphin's software renderer subtracts in alpha it takes one too many, even from zero. So
 * only an alpha that is `shown` does, clamped: elsewhere that one could wrap or decide a
 * comparison. */
static uint32_t random_combiner(bool is_alpha, bool shown) {
    uint32_t control = bits();
    if (is_alpha && shown)
        return field_set(control, TEV_TARGET, 0) | with(TEV_CLAMP, 1);
    return is_alpha && field_get(control, TEV_BIAS) != BIAS_COMPARE
               ? field_set(control, TEV_SUBTRACT, 0)
               : control;
}

void sweep_combiners(void) {
    unsigned stages = cell_x == SWEEP_CELL ? 16 : 1 + below(6);
    for (unsigned map = 0; map < 8; map++)
        set_texture(map, random_memory(64), GX_TEXTURE_RGBA8, 4, 4);
    for (unsigned i = 0; i < 16; i++)
        load_bp(BP_TEV_COLOR + i % 8, (bits() & (i < 8 && i % 4 < 2 ? 0x7FF7FF : 0xFF0FF)) |
                                          with(TEV_COLOR_IS_KONST, i / 8));
    for (unsigned i = 0; i < 8; i++) {
        /* Only constants that exist: the top bit of each choice set, or its top two clear. */
        load_bp(BP_KONST + i, i % 4 == 1 ? bits() & 0x39CE7F : bits() | 0x842100);
        /* Any map, and either colour. */
        load_bp(BP_ORDER + i, (bits() & 0x087087) | 0x040040);
    }
    for (unsigned i = 0; i < 2 * stages; i++)
        load_bp(BP_COMBINER + i, random_combiner(i % 2, i / 2 + 1 == stages && stages < 16));
    load_bp(BP_MODE, PLAIN_MODE | with(MODE_LAST_STAGE, stages - 1));
    if (stages < 16 && below(3)) {
        draw_color_and_alpha(stages, PLAIN_MODE, draw_flat);
        return;
    }
    load_bp(BP_COMBINER + 2 * stages - 1, random_combiner(true, false));
    load_bp(BP_ALPHA_TEST, bits() | (stages < 16 ? 0 : 0x7F0000));
    fill(bits());
}

static const uint8_t texture_formats[] = {0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 14};

static uint32_t random_wraps(void) {
    uint32_t wraps = with(FILTER_WRAP_S, below(3));
    return wraps | with(FILTER_WRAP_T, below(3));
}

void sweep_textures(void) {
    unsigned format = texture_formats[(cell_x / SWEEP_CELL + cell_y / SWEEP_CELL * SWEEP_COLUMNS) %
                                      sizeof texture_formats];
    bool wrapped = below(2);
    unsigned width = wrapped ? 4U << below(2) : 1 + below(13);
    unsigned height = wrapped ? 4U << below(2) : 1 + below(13);
    uint32_t address = random_memory(1024);
    set_texture(0, address, format, width, height);
    uint32_t palette = random_memory(format == GX_TEXTURE_C14X2 ? 2 * 16384 : 512);
    load_palette(0, palette, format == GX_TEXTURE_C14X2 ? 16384 : 256, below(3));
    uint32_t filter = wrapped ? random_wraps() : 0;
    load_bp(gx_map_register(0, MAP_FILTER), filter | with(FILTER_MAGNIFY, wrapped && below(2)));
    if (!below(4) && format != GX_TEXTURE_RGBA8) {
        load_bp(BP_PRELOAD_ADDRESS, address / 32);
        load_bp(BP_PRELOAD_EVEN, 4000);
        load_bp(BP_PRELOAD, with(PRELOAD_TILES, 32) | with(PRELOAD_TYPE, 2));
        load_bp(gx_map_register(0, MAP_EVEN), 4000 | with(EVEN_PRELOADED, 1));
        load_bp(gx_map_register(0, MAP_ADDRESS), 0);
    }
    set_coord_matrix(wrapped ? 2.5F : 1.25F, wrapped ? -0.75F : -0.126F);
    show_texture();
    draw_color_and_alpha(1, PLAIN_MODE, draw_flat);
}

void sweep_mipmaps(void) {
    uint32_t address;
    uint8_t *texels = stream_memory(3 * 64 * 64, &address);
    for (unsigned size = 64; size; size /= 2)
        for (unsigned i = 0, color = bits(); i < (size < 4 ? 32 : 2 * size * size); i++)
            *texels++ = color >> i % 2 * 8;
    set_texture(0, address, GX_TEXTURE_RGB565, 64, 64);
    uint32_t filter = bits() & (field_mask(FILTER_MAGNIFY) | field_mask(FILTER_MINIFY) |
                                field_mask(FILTER_DIAGONAL));
    filter |= with(FILTER_BIAS, below(96) - 48);
    load_bp(gx_map_register(0, MAP_FILTER), filter | with(FILTER_LEVELS, 1 + below(2)));
    uint32_t least = with(LOD_MIN, below(24));
    load_bp(gx_map_register(0, MAP_LOD), least | with(LOD_MAX, 48 + below(49)));
    show_texture();
    draw_floor();
}

/* Where an attribute's values go: into the stream, or into an array that the stream indexes. */
typedef struct Attribute {
    unsigned mode, vat, stride, used;
    uint8_t *array;
} Attribute;

static Attribute random_attribute(unsigned array, unsigned types) {
    Attribute attribute = {.mode = 1 + below(3)};
    attribute.vat = with(VAT_TYPE, below(types));
    attribute.vat |= below(2);
    attribute.stride = 36 + below(8);
    uint32_t address;
    attribute.array = stream_memory(32 * attribute.stride, &address);
    load_cp(CP_ARRAY_BASE + array, address);
    load_cp(CP_ARRAY_STRIDE + array, attribute.stride);
    return attribute;
}

static void put_attribute(Attribute *attribute, const uint8_t *bytes, unsigned size,
                          unsigned indices) {
    unsigned index = 31 - attribute->used++;
    for (unsigned i = 0; i < size; i++)
        if (attribute->mode == VCD_DIRECT)
            put8(bytes[i]);
        else
            attribute->array[index * attribute->stride + i] = bytes[i];
    while (attribute->mode != VCD_DIRECT && indices--)
        (attribute->mode == VCD_INDEX8 ? put8 : put16)(index);
}

/* Values from 0 to 1, with 6 bits of fraction in a byte and 14 in two. */
static void put_numbers(Attribute *attribute, const float *values, unsigned count,
                        unsigned indices) {
    unsigned type = field_get(attribute->vat, VAT_TYPE), size = 1U << type / 2;
    uint8_t bytes[36];
    for (unsigned i = 0; i < count; i++) {
        uint32_t word = (uint32_t)(values[i] * 16384) << 16;
        if (type == VAT_F32)
            __builtin_memcpy(&word, &values[i], sizeof word);
        for (unsigned byte = 0; byte < size; byte++)
            bytes[i * size + byte] = word >> (24 - 8 * byte);
    }
    put_attribute(attribute, bytes, count * size, indices);
}

static uint32_t with_shift(const Attribute *attribute) {
    return attribute->vat | with(VAT_SHIFT, field_get(attribute->vat, VAT_TYPE) < VAT_U16 ? 6 : 14);
}

/* Texel times colour, where the coordinate comes from the normal or from any of the eight. */
void sweep_vertices(void) {
    static const uint8_t color_sizes[] = {2, 3, 4, 2, 3, 4};
    unsigned which = below(8), matrices = below(4), index3 = below(2), primitive = PICK(0, 2, 3, 4);
    Attribute position = random_attribute(ARRAY_POSITION, 5),
              normal = random_attribute(ARRAY_NORMAL, 5);
    Attribute color = random_attribute(ARRAY_COLOR, 6),
              coord = random_attribute(ARRAY_COORD + which, 5);
    uint64_t later = which ? (uint64_t)with_shift(&coord) << 9 * (which - 1) : 0;
    load_cp(CP_VCD_LOW, matrices | with(VCD_POSITION, position.mode) |
                            with(VCD_NORMAL, normal.mode) | with(VCD_COLOR, color.mode));
    load_cp(CP_VCD_HIGH, with(gx_nth(VCD_COORD, which), coord.mode));
    load_cp(CP_VAT_A, with(VAT_POSITION, with_shift(&position)) | with(VAT_NORMAL, normal.vat) |
                          with(VAT_COLOR, color.vat | 1) | with(VAT_COORD, with_shift(&coord)) |
                          with(VAT_NORMAL_INDEX3, index3) | 1U << 30);
    load_cp(CP_VAT_B, later | 1U << 31);
    load_cp(CP_VAT_C, later >> 31);
    load_xf(XF_VERTEX_SPECIFICATION, 1 | (1 + normal.vat % 2) << 2 | 1 << 4);
    load_xf(XF_TEXGEN, with(TEXGEN_SOURCE, below(2)         ? SOURCE_COORD + which
                                           : normal.vat % 2 ? SOURCE_BINORMAL
                                                            : SOURCE_NORMAL));
    load_xf_floats(XF_MATRICES, (float[]){2, 0, 0, -1, 0, 2, 0, -1, 0, 0, -0.5F, -0.25F}, 12);
    load_xf_floats(XF_MATRICES + 12, (float[]){1, 0, 0, -0.5F, 0, 1, 0, -0.5F, 0, 0, 0, -0.5F}, 12);
    smooth_texture(0, 32);
    show_texture();
    load_bp(BP_COMBINER, with(COLOR_A, COLOR_TEXEL) | with(COLOR_B, COLOR_RASTER) |
                             with(COLOR_C, COLOR_RASTER_ALPHA) | with(COLOR_D, COLOR_ZERO));
    load_bp(BP_MODE, PLAIN_MODE | with(MODE_CULL, PICK(0, 0, CULL_BACK, CULL_FRONT)));
    unsigned count = primitive == DRAW_QUADS ? 8 : 6;
    for (begin(primitive, count); count--;) {
        for (unsigned i = 0; i < 2; i++)
            if (matrices >> i & 1)
                put8(3 * below(2));
        float values[9];
        for (unsigned i = 0; i < 9; i++)
            values[i] = between(0, 1);
        put_numbers(&position, values, 2 + position.vat % 2, 1);
        put_numbers(&normal, values, normal.vat % 2 ? 9 : 3, normal.vat % 2 && index3 ? 3 : 1);
        uint32_t rgba = bits();
        put_attribute(&color, (uint8_t[]){rgba, rgba >> 8, rgba >> 16, rgba >> 24},
                      color_sizes[field_get(color.vat, VAT_TYPE)], 1);
        put_numbers(&coord, values + 4, 1 + coord.vat % 2, 1);
    }
}

/* A dome of 16 quads. */
static void draw_dome(void) {
    uint32_t colors[2] = {bits()};
    colors[1] = bits();
    for (int row = -2; row < 2; row++) {
        begin(DRAW_TRIANGLE_STRIP, 10);
        for (int i = 0; i < 10; i++) {
            int column = i / 2 - 2;
            float x = (float)column / 2, y = (float)(row + i % 2) / 2;
            put_vertex(&(Vertex){{x, y, (x * x + y * y) / -4 - 0.25F},
                                 {x, y, 1},
                                 {colors[0], colors[1]},
                                 {x + 1, y / 2}});
        }
    }
}

static void random_lights(void) {
    for (unsigned light = XF_LIGHTS; light < XF_LIGHTS_END; light += 16) {
        load_xf(light + 3, bits() & 0x7F7F7F7F);
        random_floats(light + 4, 3, 0, 1);
        random_floats(light + 7, 1, 1, 2);
        random_floats(light + 8, 2, 0, 1);
        random_floats(light + 10, 2, -2, 2);
        random_floats(light + 12, 1, 0, 2);
        random_floats(light + 13, 2, -1, 1);
        random_floats(light + 15, 1, 0, 1);
    }
}

void sweep_lighting(void) {
    random_lights();
    random_floats(XF_NORMAL_MATRICES, 6, -1, 1);
    for (unsigned i = 0; i < 4; i++) {
        load_xf(XF_AMBIENT + i, i < 2 ? bits() & 0x3F3F3F3F : bits() | 0x80808080);
        load_xf(XF_CHANNEL + i, field_set(bits() & 0x7FFF, CHANNEL_DIFFUSE, 0) |
                                    with(CHANNEL_DIFFUSE, (cell_x / SWEEP_CELL + i) % 3) |
                                    with(CHANNEL_LIT, cell_x != 0));
    }
    load_bp(BP_ORDER, with(ORDER_CHANNEL, below(2)));
    draw_color_and_alpha(1, PLAIN_MODE, draw_dome);
}

/* Each vertex names one of four matrices for its position and normal, and one for its coordinate.
 * The matrices come from arrays. */
void sweep_skinning(void) {
    enum { BONES = 4, WORDS = 12 };
    uint32_t address;
    uint8_t *table = stream_memory(BONES * WORDS * 4, &address);
    for (unsigned i = 0; i < BONES * WORDS; i++) {
        float value = between(-1, 1) / 8 + (i % WORDS % 5 == 0 ? 0.75F : 0);
        uint32_t word;
        __builtin_memcpy(&word, &value, sizeof word);
        for (unsigned byte = 0; byte < 4; byte++)
            *table++ = word >> (24 - 8 * byte);
    }
    for (unsigned i = 0; i < 3 * BONES; i++) {
        unsigned array = i % 3, bone = i / 3;
        uint32_t places[] = {WORDS * bone, XF_NORMAL_MATRICES + 9 * bone, WORDS * (10 + bone)};
        load_cp(CP_ARRAY_BASE + ARRAY_INDEXED + array, address);
        load_cp(CP_ARRAY_STRIDE + ARRAY_INDEXED + array, 4 * WORDS);
        put8(COMMAND_LOAD_INDEXED + 8 * array);
        put32(with(INDEXED_INDEX, below(BONES)) | with(INDEXED_LAST, array == 1 ? 8 : 11) |
              places[array]);
    }
    random_lights();
    load_xf(XF_AMBIENT, 0x404040FF);
    load_xf(XF_MATERIAL, bits() | 0xC0C0C0C0);
    load_xf(XF_CHANNEL, with(CHANNEL_LIT, 1) | with(CHANNEL_LIGHTS_LOW, 1 + below(15)) |
                            with(CHANNEL_DIFFUSE, DIFFUSE_CLAMPED));
    smooth_texture(0, 32);
    if (below(2))
        show_texture();
    load_cp(CP_VCD_LOW, with(VCD_MATRICES, 3) | with(VCD_POSITION, VCD_DIRECT) |
                            with(VCD_NORMAL, VCD_DIRECT) | with(VCD_COLOR, VCD_DIRECT) |
                            with(gx_nth(VCD_COLOR, 1), VCD_DIRECT));
    begin(DRAW_TRIANGLE_STRIP, 6);
    for (int i = 0; i < 6; i++) {
        int column = i / 2 - 1;
        float x = (float)column, y = i % 2 ? 1 : -1;
        put8(3 * below(BONES));
        put8(30 + 3 * below(BONES));
        put_vertex(&(Vertex){{x, y, -0.625F}, {x, y, 1}, .coord = {x / 2, y / 2}});
    }
}

void sweep_coordinates(void) {
    smooth_texture(0, 32);
    random_floats(XF_MATRICES + 4 * IDENTITY_ROW, 8, -1, 1);
    load_xf_floats(XF_MATRICES + 4 * IDENTITY_ROW + 8, (float[]){0.25F, -0.25F, 0.25F, 1.5F}, 4);
    random_floats(XF_POST_MATRICES + 4 * IDENTITY_POST_ROW, 8, -1, 1);
    uint32_t control = bits() & (field_mask(TEXGEN_PROJECTED) | field_mask(TEXGEN_THREE_INPUTS));
    control |= with(TEXGEN_SOURCE, PICK(SOURCE_POSITION, SOURCE_NORMAL, SOURCE_COORD));
    load_xf(XF_TEXGEN, below(6)
                           ? control
                           : with(TEXGEN_TYPE, TEXGEN_COLOR + below(2)) | with(TEXGEN_SOURCE, 2));
    load_xf(XF_POST, IDENTITY_POST_ROW | with(POST_NORMALIZE, below(2)));
    load_xf(XF_DUAL_TEXTURE, below(4) != 0);
    show_texture();
    draw_dome();
}

/* The second coordinate is the first, shifted towards a light. */
void sweep_emboss(void) {
    smooth_texture(0, 32);
    random_lights();
    load_cp(CP_VCD_LOW, with(VCD_POSITION, VCD_DIRECT) | with(VCD_NORMAL, VCD_DIRECT));
    uint32_t floats = with(VAT_MORE, 1) | with(VAT_TYPE, VAT_F32);
    load_cp(CP_VAT_A,
            with(VAT_POSITION, floats) | with(VAT_NORMAL, floats) | with(VAT_COORD, floats));
    load_xf(XF_VERTEX_SPECIFICATION, 2 << 2 | 1 << 4);
    load_xf(XF_TEXGENS, 2);
    load_xf(XF_TEXGEN + 1, with(TEXGEN_TYPE, TEXGEN_EMBOSS) | with(TEXGEN_SOURCE, SOURCE_COORD) |
                               with(TEXGEN_EMBOSS_LIGHT, below(8)));
    load_bp(BP_MODE, PLAIN_MODE + with(MODE_TEXGENS, 1));
    load_bp(BP_COORD_SIZE + 2, 31);
    load_bp(BP_COORD_SIZE + 3, 31);
    show_texture();
    load_bp(BP_ORDER, with(ORDER_TEXTURED, 1) | with(ORDER_COORD, 1));
    begin(DRAW_TRIANGLE_STRIP, 4);
    for (unsigned corner = 0; corner < 4; corner++) {
        put_float(corner & 1 ? 1 : -1);
        put_float(corner & 2 ? 1 : -1);
        put_float(-0.5F);
        for (unsigned i = 0; i < 9 + 2; i++)
            put_float(between(0, 1));
    }
    /* These vertices have only a normal, and go on with the last tangent and binormal. */
    load_cp(CP_VAT_A, with(VAT_POSITION, floats) | with(VAT_NORMAL, with(VAT_TYPE, VAT_F32)) |
                          with(VAT_COORD, floats));
    load_xf(XF_VERTEX_SPECIFICATION, 1 << 2 | 1 << 4);
    begin(DRAW_TRIANGLE_STRIP, 4);
    for (unsigned corner = 0; corner < 4; corner++) {
        put_float(corner & 1 ? 1 : -1);
        put_float(corner & 2 ? 0 : -1);
        put_float(-0.5F);
        for (unsigned i = 0; i < 3 + 2; i++)
            put_float(between(0, 1));
    }
}

void sweep_indirect(void) {
    set_texture(1, random_memory(64), GX_TEXTURE_RGBA8, 4, 4);
    load_bp(gx_map_register(1, MAP_FILTER), with(FILTER_WRAP_S, 1) | with(FILTER_WRAP_T, 1));
    smooth_texture(0, 64);
    load_bp(BP_INDIRECT_ORDER, with(ORDER_MAP, 1));
    load_bp(BP_INDIRECT_SCALE, 0x44 + (bits() & 0x11));
    for (unsigned i = 0; i < 9; i++)
        load_bp(BP_INDIRECT_MATRIX + i, field_set(bits(), COLUMN_SCALE,
                                                  i % 3 == 1 ? 3
                                                  : i % 3    ? 0
                                                             : i / 3 + 1));
    for (unsigned stage = 0; stage < 2; stage++) {
        uint32_t control = field_set(bits() & 0x1FFFFC, INDIRECT_DYNAMIC, 0);
        if (field_get(control, INDIRECT_MATRIX))
            control |= with(INDIRECT_DYNAMIC, below(3));
        load_bp(BP_INDIRECT + stage, stage ? control : field_set(control, INDIRECT_ADD, 0));
    }
    load_bp(BP_MODE, PLAIN_MODE | with(MODE_LAST_STAGE, 1) | with(MODE_INDIRECT_STAGES, 1));
    load_bp(BP_ORDER, with(gx_nth(ORDER, 1),
                           with(ORDER_TEXTURED, 1) | with(ORDER_CHANNEL, RASTER_BUMP + below(2))));
    set_stage(1, below(4) ? COLOR_TEXEL : COLOR_RASTER, ALPHA_TEXEL);
    fill(0);
}

void sweep_lines(void) {
    smooth_texture(0, 32);
    if (below(2))
        show_texture();
    load_bp(BP_LINE_POINT, (bits() & 0x3F3F3F) | 0x404);
    load_bp(BP_COORD_SIZE,
            31 | (bits() & (field_mask(COORD_LINE_STEP) | field_mask(COORD_POINT_STEP))));
    int shift = 2 * below(4);
    load_bp(BP_SCISSOR_OFFSET, with(OFFSET_X, (342 - shift) / 2) | with(OFFSET_Y, 342 / 2));
    set_scissor(cell_x + 3, cell_y + 5, 60 + below(10), 70);
    begin(DRAW_LINES + below(3), 4);
    for (unsigned i = 0; i < 4; i++) {
        Vertex vertex = {{between(-1, 1) * 0.75F, 0, -0.5F}, .coord = {i, 0}};
        vertex.position[1] = between(-1, 1) * 0.75F;
        vertex.colors[0] = bits();
        put_vertex(&vertex);
    }
}
