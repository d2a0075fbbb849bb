#include "stream.h"

void put16(uint32_t value) {
    put8(value >> 8);
    put8(value);
}

void put32(uint32_t value) {
    put16(value >> 16);
    put16(value);
}

void put_float(float value) {
    uint32_t bits;
    __builtin_memcpy(&bits, &value, sizeof bits);
    put32(bits);
}

void load_cp(unsigned address, uint32_t value) {
    put8(COMMAND_LOAD_CP);
    put8(address);
    put32(value);
}

void load_xf(unsigned address, uint32_t value) {
    put8(COMMAND_LOAD_XF);
    put32(address);
    put32(value);
}

void load_xf_floats(unsigned address, const float *values, unsigned count) {
    put8(COMMAND_LOAD_XF);
    put32(address | with(LOAD_XF_LAST, count - 1));
    for (unsigned i = 0; i < count; i++)
        put_float(values[i]);
}

void load_bp(unsigned address, uint32_t value) {
    put8(COMMAND_LOAD_BP);
    put32(with(LOAD_BP_ADDRESS, address) | with(LOAD_BP_VALUE, value));
}

/* The bias is spelt out here, so that a wrong one in the device cannot hide. */
void set_viewport(int x, int y, int width, int height) {
    const float far = 16777215, half_width = (float)width / 2, half_height = (float)height / 2;
    load_xf_floats(
        XF_VIEWPORT,
        (float[]){half_width, -half_height, far, 342 + x + half_width, 342 + y + half_height, far},
        6);
}

void set_scissor(int x, int y, int width, int height) {
    load_bp(BP_SCISSOR_FIRST, with(SCISSOR_X, 342 + x) | with(SCISSOR_Y, 342 + y));
    load_bp(BP_SCISSOR_LAST, with(SCISSOR_X, 341 + x + width) | with(SCISSOR_Y, 341 + y + height));
}

void set_stage(unsigned stage, unsigned color, unsigned alpha) {
    load_bp(BP_COMBINER + 2 * stage, with(COLOR_A, COLOR_ZERO) | with(COLOR_B, COLOR_ZERO) |
                                         with(COLOR_C, COLOR_ZERO) | with(COLOR_D, color) |
                                         with(TEV_CLAMP, 1));
    load_bp(BP_COMBINER + 2 * stage + 1, with(ALPHA_A, ALPHA_ZERO) | with(ALPHA_B, ALPHA_ZERO) |
                                             with(ALPHA_C, ALPHA_ZERO) | with(ALPHA_D, alpha) |
                                             with(TEV_CLAMP, 1));
}

void set_texture(unsigned map, uint32_t address, unsigned format, unsigned width, unsigned height) {
    load_bp(gx_map_register(map, MAP_FILTER), 0);
    load_bp(gx_map_register(map, MAP_LOD), 0);
    load_bp(gx_map_register(map, MAP_EVEN), 0);
    load_bp(gx_map_register(map, MAP_IMAGE),
            pair(width - 1, height - 1) | with(IMAGE_FORMAT, format));
    load_bp(gx_map_register(map, MAP_ADDRESS), address / 32);
    load_bp(BP_COORD_SIZE, width - 1);
    load_bp(BP_COORD_SIZE + 1, height - 1);
    load_bp(BP_INVALIDATE_TEXTURES, 0);
}

void show_texture(void) {
    load_bp(BP_ORDER, with(ORDER_TEXTURED, 1));
    set_stage(0, COLOR_TEXEL, ALPHA_TEXEL);
}

void load_palette(unsigned map, uint32_t address, unsigned entries, unsigned format) {
    load_bp(BP_PALETTE_ADDRESS, address / 32);
    load_bp(BP_PALETTE_LOAD, with(PALETTE_PLACE, 8) | with(PALETTE_LINES, entries / 16));
    load_bp(gx_map_register(map, MAP_PALETTE),
            with(PALETTE_PLACE, 8) | with(PALETTE_FORMAT, format));
}

static void reset_vertices(void) {
    enum { TWO_COLORS_NORMAL_COORD = 2 | 1 << 2 | 1 << 4 };
    uint32_t floats = with(VAT_MORE, 1) | with(VAT_TYPE, VAT_F32);
    uint32_t color = with(VAT_MORE, 1) | with(VAT_TYPE, VAT_RGBA8);
    load_cp(CP_VCD_LOW, with(VCD_POSITION, VCD_DIRECT) | with(VCD_NORMAL, VCD_DIRECT) |
                            with(VCD_COLOR, VCD_DIRECT) | with(gx_nth(VCD_COLOR, 1), VCD_DIRECT));
    load_cp(CP_VCD_HIGH, with(VCD_COORD, VCD_DIRECT));
    load_cp(CP_VAT_A, with(VAT_POSITION, floats) | with(VAT_NORMAL, with(VAT_TYPE, VAT_F32)) |
                          with(VAT_COLOR, color) | with(gx_nth(VAT_COLOR, 1), color) |
                          with(VAT_COORD, floats));
    load_xf(XF_VERTEX_SPECIFICATION, TWO_COLORS_NORMAL_COORD);
    for (unsigned half = 0; half < 2; half++) {
        uint32_t indices = 0;
        for (unsigned i = !half; i < 5 - half; i++)
            indices |= with(gx_nth(MATRIX_INDEX, i), IDENTITY_ROW);
        load_cp(CP_MATRIX_INDEX + 0x10 * half, indices);
        load_xf(XF_MATRIX_INDEX + half, indices);
    }
}

static void reset_transform(void) {
    static const float identity[12] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    load_xf_floats(XF_MATRICES, identity, 12);
    load_xf_floats(XF_MATRICES + 4 * IDENTITY_ROW, identity, 12);
    load_xf_floats(XF_POST_MATRICES + 4 * IDENTITY_POST_ROW, identity, 12);
    load_xf_floats(XF_NORMAL_MATRICES, (float[]){1, 0, 0, 0, 1, 0, 0, 0, 1}, 9);
    load_xf_floats(XF_PROJECTION, (float[]){1, 0, 1, 0, -1, -1}, 6);
    load_xf(XF_ORTHOGRAPHIC, 1);
    load_xf(XF_CLIPPING, 0);
    load_xf(XF_CHANNELS, 2);
    for (unsigned i = 0; i < 4; i++)
        load_xf(XF_CHANNEL + i, with(CHANNEL_VERTEX_MATERIAL, 1));
    load_xf(XF_DUAL_TEXTURE, 1);
    load_xf(XF_TEXGENS, 1);
    load_xf(XF_TEXGEN, with(TEXGEN_SOURCE, SOURCE_COORD));
    load_xf(XF_POST, IDENTITY_POST_ROW);
    set_viewport(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT);
}

static void reset_pixels(void) {
    load_bp(BP_MODE, PLAIN_MODE);
    set_scissor(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT);
    load_bp(BP_SCISSOR_OFFSET, with(OFFSET_X, 342 / 2) | with(OFFSET_Y, 342 / 2));
    load_bp(BP_ORDER, 0);
    set_stage(0, COLOR_RASTER, ALPHA_RASTER);
    for (unsigned i = 0; i < 16; i++)
        load_bp(BP_INDIRECT + i, 0);
    for (unsigned i = 0; i < 8; i++)
        load_bp(BP_KONST + i, i % 2 ? 2 | 3 << 2 : 0 | 1 << 2);
    load_bp(BP_ALPHA_TEST,
            with(ALPHA_COMPARE, COMPARE_ALWAYS) | with(gx_nth(ALPHA_COMPARE, 1), COMPARE_ALWAYS));
    load_bp(BP_DEPTH_TEXTURE, 0);
    load_bp(BP_FOG_C, 0);
    load_bp(BP_FOG_RANGE, 0);
    load_bp(BP_DEPTH,
            with(DEPTH_TEST, 1) | with(DEPTH_COMPARE, COMPARE_ALWAYS) | with(DEPTH_WRITE, 1));
    load_bp(BP_BLEND, WRITE_BOTH);
    load_bp(BP_CONSTANT_ALPHA, 0);
    load_bp(BP_COPY_FILTER,
            with(gx_nth(FILTER_WEIGHT, 2), 21) | with(gx_nth(FILTER_WEIGHT, 3), 22));
    load_bp(BP_COPY_FILTER + 1, 21);
    load_bp(BP_COPY_SCALE, 256);
    load_bp(BP_CLEAR_AR, 0);
    load_bp(BP_CLEAR_GB, 0);
    load_bp(BP_CLEAR_DEPTH, 0xFFFFFF);
}

void stream_reset(void) {
    reset_vertices();
    reset_transform();
    reset_pixels();
}

void begin(unsigned primitive, unsigned count) {
    put8(COMMAND_DRAW | with(DRAW_PRIMITIVE, primitive));
    put16(count);
}

void put_vertex(const Vertex *vertex) {
    for (unsigned i = 0; i < 6; i++)
        put_float(i < 3 ? vertex->position[i] : vertex->normal[i - 3]);
    put32(vertex->colors[0]);
    put32(vertex->colors[1]);
    put_float(vertex->coord[0]);
    put_float(vertex->coord[1]);
}

void draw_rectangle(float left, float top, float right, float bottom, float depth, uint32_t color) {
    begin(DRAW_QUADS, 4);
    for (unsigned corner = 0; corner < 4; corner++) {
        bool across = corner == 1 || corner == 2, down = corner >= 2;
        put_vertex(&(Vertex){{across ? right : left, down ? bottom : top, -depth},
                             {0, 0, 1},
                             {color, ~color},
                             {across, down}});
    }
}

void fill(uint32_t color) {
    draw_rectangle(-1, 1, 1, -1, 0.5F, color);
}

void copy(int x, int y, int width, int height, uint32_t address, uint32_t stride,
          uint32_t control) {
    load_bp(BP_COPY_CORNER, pair(x, y));
    load_bp(BP_COPY_LAST, pair(width - 1, height - 1));
    load_bp(BP_COPY_ADDRESS, address / 32);
    load_bp(BP_COPY_STRIDE, stride / 32);
    load_bp(BP_COPY, control | with(COPY_CLAMP_TOP, 1) | with(COPY_CLAMP_BOTTOM, 1));
}

uint32_t copy_format(unsigned format) {
    return with(COPY_FORMAT_HIGH, format >> 3) | with(COPY_FORMAT_LOW, format);
}

void copy_screen(uint32_t address) {
    copy(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, address, SCREEN_STRIDE,
         with(COPY_TO_DISPLAY, 1) | with(COPY_CLEAR, 1));
}
