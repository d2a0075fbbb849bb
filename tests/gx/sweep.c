#include "sweep_pages.h"

static uint32_t random_state;
int cell_x, cell_y;

uint32_t bits(void) {
    uint32_t z = random_state += 0x9E3779B9;
    z = (z ^ z >> 16) * 0x85EBCA6B;
    z = (z ^ z >> 13) * 0xC2B2AE35;
    return z ^ z >> 16;
}

uint32_t below(uint32_t limit) {
    return bits() % limit;
}

float between(int low, int high) {
    return (float)(64 * low + (int)below(64 * (high - low) + 1)) / 64;
}

uint32_t random_memory(size_t size) {
    uint32_t address;
    uint8_t *bytes = stream_memory(size, &address);
    for (size_t i = 0; i < size; i++)
        bytes[i] = bits();
    return address;
}

void random_floats(unsigned address, unsigned count, int low, int high) {
    for (unsigned i = 0; i < count; i++)
        load_xf_floats(address + i, (float[]){between(low, high)}, 1);
}

void smooth_texture(unsigned map, unsigned size) {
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

void set_coord_matrix(float scale, float offset) {
    load_xf_floats(XF_MATRICES + 4 * IDENTITY_ROW,
                   (float[]){scale, 0, 0, offset, 0, scale, 0, offset}, 8);
}

void draw_color_and_alpha(unsigned stages, uint32_t mode, void (*draw)(void)) {
    enum { COLOR_PREVIOUS_ALPHA = 1, ALPHA_PREVIOUS = 0 };
    for (unsigned half = 0; half < 2; half++) {
        set_scissor(cell_x, cell_y + half * SWEEP_CELL / 2, SWEEP_CELL, SWEEP_CELL / 2);
        load_bp(BP_MODE, mode | with(MODE_LAST_STAGE, stages - 1 + half));
        set_stage(stages, COLOR_PREVIOUS_ALPHA, ALPHA_PREVIOUS);
        draw();
    }
}

void draw_flat(void) {
    fill(bits());
}

void draw_floor(void) {
    load_xf_floats(XF_PROJECTION, (float[]){1, 0, 1, 0, -1.0F / 31, -16.0F / 31}, 6);
    load_xf(XF_ORTHOGRAPHIC, 0);
    uint32_t colors[] = {bits(), 0};
    colors[1] = colors[0] ^ 0x40404000;
    begin(DRAW_TRIANGLE_STRIP, 4);
    for (unsigned corner = 0; corner < 4; corner++) {
        float away = corner < 2 ? 1 : 9, side = corner % 2 ? 1 : -1;
        put_vertex(&(Vertex){{side * away, corner < 2 ? -1 : away, -away},
                             {0, 0, 1},
                             {colors[corner / 2], colors[corner / 2]},
                             {side * away, away}});
    }
}

const SweepPage sweep_pages[SWEEP_PAGES] = {
    {"combiners", sweep_combiners, false},
    {"textures", sweep_textures, false},
    {"mipmaps", sweep_mipmaps, false},
    {"vertices", sweep_vertices, false},
    {"skinning", sweep_skinning, false},
    {"lighting", sweep_lighting, false},
    {"coordinates", sweep_coordinates, false},
    {"emboss", sweep_emboss, false},
    {"indirect", sweep_indirect, false},
    {"lines", sweep_lines, false},
    {"depth", sweep_depth, false},
    {"early_depth", sweep_early_depth, false},
    {"frozen", sweep_frozen, false},
    {"clipping", sweep_clipping, false},
    {"scissor", sweep_scissor, false},
    {"blending", sweep_blending, false},
    {"alpha", sweep_blending, true},
    {"logic", sweep_logic, true},
    {"copies", sweep_copies, false},
    {"filters", sweep_filters, false},
    {"pieces", sweep_pieces, true},
    {"reading", sweep_reading, true},
    {"peeks", sweep_peeks, true},
    {"bounds", sweep_bounds, false},
};

void sweep_enter_cell(void) {
    stream_reset();
    set_viewport(cell_x, cell_y, SWEEP_CELL, SWEEP_CELL);
    set_scissor(cell_x, cell_y, SWEEP_CELL, SWEEP_CELL);
}

/* The screen has eight bits a channel, so a cell that has six and alpha is drawn again from a copy.
 */
static void draw_with_alpha(void (*draw)(void), uint32_t scratch) {
    load_bp(BP_PIXEL, PIXEL_RGBA6);
    fill(0);
    draw();
    sweep_enter_cell();
    copy(cell_x, cell_y, SWEEP_CELL, SWEEP_CELL, scratch, 16 * SWEEP_CELL, copy_format(COPY_RGBA8));
    load_bp(BP_PIXEL, PIXEL_RGB8);
    set_texture(0, scratch, GX_TEXTURE_RGBA8, SWEEP_CELL, SWEEP_CELL);
    show_texture();
    fill(0);
}

void sweep_draw(unsigned screen, uint32_t seed, unsigned rows) {
    uint32_t scratch;
    stream_memory(4 * SWEEP_CELL * SWEEP_CELL, &scratch);
    load_bp(BP_PIXEL, PIXEL_RGB8);
    stream_reset();
    draw_rectangle(-1, 1, 1, -1, 1, 0);
    for (unsigned cell = 0; cell < SWEEP_ROWS * SWEEP_COLUMNS; cell++) {
        unsigned row = screen * SWEEP_ROWS + cell / SWEEP_COLUMNS;
        const SweepPage *page = &sweep_pages[row / rows];
        random_state = seed << 16 | row << 8 | cell;
        random_state = bits();
        cell_x = cell % SWEEP_COLUMNS * SWEEP_CELL;
        cell_y = cell / SWEEP_COLUMNS * SWEEP_CELL;
        load_bp(BP_PIXEL, PIXEL_RGB8);
        sweep_enter_cell();
        if (page->has_alpha)
            draw_with_alpha(page->draw, scratch);
        else
            page->draw();
    }
    stream_reset();
}
