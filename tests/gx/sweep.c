#include "sweep.h"

#include "formats/gx_texture.h"

#define PICK(...) ((const uint32_t[]){__VA_ARGS__})[below(sizeof(uint32_t[]){__VA_ARGS__} / 4)]

/* Arguments are evaluated in no fixed order, so no expression below draws twice. */
static uint32_t random_state;
static int cell_x, cell_y;

static uint32_t bits(void) {
    uint32_t z = random_state += 0x9E3779B9;
    z = (z ^ z >> 16) * 0x85EBCA6B;
    z = (z ^ z >> 13) * 0xC2B2AE35;
    return z ^ z >> 16;
}

static uint32_t below(uint32_t limit) {
    return bits() % limit;
}

/* In 64ths, which every compiler computes exactly. */
static float between(int low, int high) {
    return (float)(64 * low + (int)below(64 * (high - low) + 1)) / 64;
}

static uint32_t random_memory(size_t size) {
    uint32_t address;
    uint8_t *bytes = stream_memory(size, &address);
    for (size_t i = 0; i < size; i++)
        bytes[i] = bits();
    return address;
}

static void random_floats(unsigned address, unsigned count, int low, int high) {
    for (unsigned i = 0; i < count; i++)
        load_xf_floats(address + i, (float[]){between(low, high)}, 1);
}

/* RGBA8 whose channels are gentle waves, so that a small error in a coordinate stays small. */
static void smooth_texture(unsigned map, unsigned size) {
    uint32_t address, phases = bits();
    uint8_t *texels = stream_memory(4 * size * size, &address);
    for (unsigned i = 0; i < 4 * size * size; i++) {
        unsigned tile = i / 64, texel = i % 32 / 2, channel = i / 32 % 2 * 2 + i % 2;
        unsigned x = tile % (size / 4) * 4 + texel % 4, y = tile / (size / 4) * 4 + texel / 4;
        uint8_t wave = (channel == 1   ? x
                        : channel == 2 ? y
                                       : x + y) *
                           256 / size +
                       (phases >> 8 * channel);
        texels[i] = 64 + (wave < 128 ? wave : 255 - wave);
    }
    set_texture(map, address, GX_TEXTURE_RGBA8, size, size);
    load_bp(gx_map_register(map, MAP_FILTER), with(FILTER_WRAP_S, 1) | with(FILTER_WRAP_T, 1) |
                                                  with(FILTER_MAGNIFY, 1) | with(FILTER_MINIFY, 1));
}

static void set_coord_matrix(float scale, float offset) {
    load_xf_floats(XF_MATRICES + 4 * IDENTITY_ROW,
                   (float[]){scale, 0, 0, offset, 0, scale, 0, offset}, 8);
}

/* Colour in the top half of the cell, and alpha in the bottom half. */
static void draw_color_and_alpha(unsigned stages, uint32_t mode, void (*draw)(void)) {
    enum { COLOR_PREVIOUS_ALPHA = 1, ALPHA_PREVIOUS = 0 };
    for (unsigned half = 0; half < 2; half++) {
        set_scissor(cell_x, cell_y + half * SWEEP_CELL / 2, SWEEP_CELL, SWEEP_CELL / 2);
        load_bp(BP_MODE, mode | with(MODE_LAST_STAGE, stages - 1 + half));
        set_stage(stages, COLOR_PREVIOUS_ALPHA, ALPHA_PREVIOUS);
        draw();
    }
}

static void draw_flat(void) {
    fill(bits());
}

static void sweep_combiners(void) {
    unsigned stages = below(12) ? 1 + below(4) : 16;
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
        load_bp(BP_COMBINER + i, bits());
    if (!below(3))
        load_bp(BP_ALPHA_TEST, bits());
    fill(bits());
}

static const uint8_t texture_formats[] = {0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 14};

static uint32_t random_wraps(void) {
    uint32_t wraps = with(FILTER_WRAP_S, below(3));
    return wraps | with(FILTER_WRAP_T, below(3));
}

static void sweep_textures(void) {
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

/* A floor that runs from 1 to 9 units away. */
static void draw_floor(void) {
    load_xf_floats(XF_PROJECTION, (float[]){1, 0, 1, 0, -1.0F / 31, -16.0F / 31}, 6);
    load_xf(XF_ORTHOGRAPHIC, 0);
    uint32_t color = bits();
    begin(DRAW_TRIANGLE_STRIP, 4);
    for (unsigned corner = 0; corner < 4; corner++) {
        float away = corner < 2 ? 1 : 9, side = corner % 2 ? 1 : -1;
        put_vertex(&(Vertex){{side * away, corner < 2 ? -1 : away, -away},
                             {0, 0, 1},
                             {color, color},
                             {side * away, away}});
    }
}

static void sweep_mipmaps(void) {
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
static void sweep_vertices(void) {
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

static void sweep_lighting(void) {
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

static void sweep_coordinates(void) {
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
static void sweep_emboss(void) {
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
}

static void sweep_indirect(void) {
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

static uint32_t fog_float(float value) {
    uint32_t word;
    __builtin_memcpy(&word, &value, sizeof word);
    return word >> 12;
}

static void sweep_depth(void) {
    draw_rectangle(-1, 1, 0, -1, 0.875F, bits());
    load_bp(BP_DEPTH, with(DEPTH_TEST, 1) | with(DEPTH_COMPARE, below(8)) | with(DEPTH_WRITE, 1));
    if (!below(3)) {
        set_texture(0, random_memory(64), GX_TEXTURE_RGBA8, 4, 4);
        show_texture();
        load_bp(BP_DEPTH_TEXTURE, with(DEPTH_TEXTURE_MODE, 1 + below(2)) | cell_x / SWEEP_CELL % 3);
        load_bp(BP_DEPTH_TEXTURE_BIAS, bits());
    }
    bool orthographic = below(2);
    load_bp(BP_FOG_A, fog_float(between(1, 2) / (orthographic ? 1 : 128)));
    load_bp(BP_FOG_B, 0x421084);
    load_bp(BP_FOG_SHIFT, 2);
    load_bp(BP_FOG_COLOR, bits());
    uint32_t type = with(FOG_TYPE, PICK(0, 2, 2, 4, 5, 6, 7));
    load_bp(BP_FOG_C, fog_float(between(0, 1) / (orthographic ? 1 : 8)) | type |
                          with(FOG_ORTHOGRAPHIC, orthographic));
    draw_floor();
}

static void sweep_blending(void) {
    fill(bits());
    draw_rectangle(0, 1, 1, -1, 0.5F, bits());
    uint32_t blend = bits() & 0xFFFF;
    blend = field_set(blend, BLEND_SUBTRACT, !below(8)) | (blend % 8 ? WRITE_BOTH : 0);
    load_bp(BP_BLEND, blend);
    bool logic = !field_get(blend, BLEND_ENABLE) && field_get(blend, BLEND_LOGIC_ENABLE);
    load_bp(BP_CONSTANT_ALPHA, logic ? 0 : bits() & 0x1FF);
    fill(bits());
    load_bp(BP_BLEND, WRITE_BOTH | with(BLEND_ENABLE, 1) | with(BLEND_SOURCE, FACTOR_TARGET_ALPHA));
    draw_rectangle(-1, -0.5F, 1, -1, 0.5F, 0xFFFFFFFF);
}

static void sweep_copies(void) {
    static const uint8_t sampled_as[] = {0, 1, 2, 3, 4, 5, 6, 1, 1, 1, 1, 3, 3};
    static const uint8_t row_bytes[] = {4, 4, 4, 8, 8, 8, 16};
    enum { SIZE = 16 };
    set_texture(0, random_memory(64), GX_TEXTURE_RGBA8, 4, 4);
    show_texture();
    set_viewport(cell_x, cell_y, SIZE, SIZE);
    draw_rectangle(-1, 1, 1, -1, between(0, 1) * 0.75F + 0.123F, 0);
    set_viewport(cell_x, cell_y, SWEEP_CELL, SWEEP_CELL);
    bool depth = !below(5), halve = !below(4);
    unsigned format = depth ? PICK(COPY_R4, COPY_R8_TOO, COPY_G8) : below(13), size = SIZE >> halve;
    uint32_t address = random_memory(4 * SIZE * SIZE),
             pixel_format = with(PIXEL_FORMAT, PIXEL_RGBA6);
    bool intensity = !depth && format <= COPY_RA8 && below(2);
    load_bp(BP_PIXEL, depth ? with(PIXEL_FORMAT, PIXEL_DEPTH) : pixel_format);
    copy(cell_x, cell_y, SIZE, SIZE, address, size * row_bytes[sampled_as[format]],
         copy_format(format) | with(COPY_HALVE, halve) |
             with(COPY_TO_YUV, intensity ? COPY_YUV : 2));
    load_bp(BP_PIXEL, pixel_format);
    bool paletted = sampled_as[format] <= GX_TEXTURE_I8 && !intensity && !halve && below(2);
    set_texture(0, address, sampled_as[format] + (paletted ? GX_TEXTURE_C4 : 0), size, size);
    load_palette(0, random_memory(512), 256, GX_PALETTE_RGB5A3);
    draw_color_and_alpha(1, PLAIN_MODE, draw_flat);
}

static void sweep_lines(void) {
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

const char *const sweep_names[SWEEP_PAGES] = {
    "combiners", "textures", "mipmaps", "vertices", "lighting", "coordinates", "indirect",
    "depth",     "blending", "copies",  "lines",    "emboss",   "alpha"};

void sweep_draw(unsigned page, uint32_t seed, unsigned cells, uint32_t display) {
    static void (*const pages[SWEEP_PAGES])(void) = {
        sweep_combiners,   sweep_textures, sweep_mipmaps, sweep_vertices, sweep_lighting,
        sweep_coordinates, sweep_indirect, sweep_depth,   sweep_blending, sweep_copies,
        sweep_lines,       sweep_emboss,   sweep_blending};
    /* The last page blends again, in a frame buffer that has alpha. */
    bool has_alpha = pages[page] == sweep_copies || page == SWEEP_PAGES - 1;
    load_bp(BP_PIXEL, with(PIXEL_FORMAT, has_alpha ? PIXEL_RGBA6 : PIXEL_RGB8));
    stream_reset();
    copy_screen(display);
    for (unsigned cell = 0; cell < cells; cell++) {
        random_state = seed << 16 | page << 8 | cell;
        random_state = bits();
        cell_x = cell % SWEEP_COLUMNS * SWEEP_CELL;
        cell_y = cell / SWEEP_COLUMNS * SWEEP_CELL;
        stream_reset();
        set_viewport(cell_x, cell_y, SWEEP_CELL, SWEEP_CELL);
        set_scissor(cell_x, cell_y, SWEEP_CELL, SWEEP_CELL);
        pages[page]();
    }
    stream_reset();
}
