#include "stream.h"

bool stream_is_list;

static uint32_t corner(int x, int y) {
    return (uint32_t)(4 * x) << 12 | 4 * y;
}

void color_image(uint32_t address, unsigned format, unsigned width) {
    put(0xFF000000 | format << 19 | (width - 1), address);
}

void depth_image(uint32_t address) {
    put(0xFE000000, address);
}

void texture_image(uint32_t address, unsigned format, unsigned width) {
    put(0xFD000000 | format << 19 | (width - 1), address);
}

void scissor(Box box) {
    put(0xED000000 | corner(box.x, box.y), corner(box.x + box.width, box.y + box.height));
}

static uint32_t upper_modes;

void modes(uint32_t upper, uint32_t lower) {
    upper_modes = upper;
    put(0xE7000000, 0);
    put(0xEF000000 | upper, lower);
}

void combine(Cycle first, Cycle second) {
    const uint8_t *c0 = first.color, *a0 = first.alpha, *c1 = second.color, *a1 = second.alpha;
    put(0xFC000000 | (c0[0] & 15) << 20 | (c0[2] & 31) << 15 | (a0[0] & 7) << 12 |
            (a0[2] & 7) << 9 | (c1[0] & 15) << 5 | (c1[2] & 31),
        (c0[1] & 15U) << 28 | (c1[1] & 15) << 24 | (a1[0] & 7) << 21 | (a1[2] & 7) << 18 |
            (c0[3] & 7) << 15 | (a0[1] & 7) << 12 | (a0[3] & 7) << 9 | (c1[3] & 7) << 6 |
            (a1[1] & 7) << 3 | (a1[3] & 7));
}

void primitive_color(uint32_t rgba) {
    put(0xFA000000, rgba);
}

void tile(unsigned number, unsigned format, unsigned line, unsigned start, uint32_t wraps) {
    put(0xF5000000 | format << 19 | line << 9 | start, number << 24 | wraps);
}

static void put_box(uint32_t opcode, unsigned number, Box box) {
    put(opcode << 24 | corner(box.x, box.y),
        number << 24 | corner(box.x + box.width - 1, box.y + box.height - 1));
}

void tile_size(unsigned number, Box box) {
    put_box(0xF2, number, box);
}

void load_tile(unsigned number, Box box) {
    put_box(0xF4, number, box);
}

void load_block(unsigned number, unsigned texels, unsigned line) {
    put(0xF3000000, number << 24 | (texels - 1) << 12 | (2048 + line - 1) / line);
}

void load_palette(uint32_t address, unsigned first, unsigned count) {
    texture_image(address, RGBA16, 1);
    tile(7, I4, 0, 256 + first, 0);
    put(0xF0000000, 7 << 24 | (count - 1) << 14);
}

/* A fill and a copy include their last pixel. */
static void put_rectangle(uint32_t opcode, unsigned number, Box box) {
    int past = upper_modes & COPY ? 0 : 1;
    put(opcode << 24 | corner(box.x + box.width - 1 + past, box.y + box.height - 1 + past),
        number << 24 | corner(box.x, box.y));
}

void rectangle(Box box) {
    put_rectangle(0xF6, 0, box);
}

void fill(Box box, uint32_t value) {
    modes(FILL, 0);
    put(0xF7000000, value);
    rectangle(box);
}

void texture_rectangle(unsigned number, Box box, int s, int t, int s_step, int t_step) {
    uint32_t first = (uint32_t)s << 16 | (uint16_t)t;
    uint32_t steps = (uint32_t)s_step << 16 | (uint16_t)t_step;
    put_rectangle(0xE4, number, box);
    put(stream_is_list ? 0xE1000000 : first, stream_is_list ? first : steps);
    if (stream_is_list)
        put(0xF1000000, steps);
}

void sync_full(void) {
    put(0xE9000000, 0);
}

/* Display lists */

const float lens[4][4] = {
    {1}, {0, 1}, {0, 0, -4112.0F / 4080, -2 * 16 * 4096.0F / 4080}, {0, 0, -1}};
const float identity[4][4] = {{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}};

uint32_t store_words(const uint32_t *words, size_t count) {
    uint32_t address;
    uint8_t *bytes = stream_memory(4 * count, &address);
    for (size_t i = 0; i < 4 * count; i++)
        bytes[i] = words[i / 4] >> (24 - i % 4 * 8);
    return address;
}

uint32_t store_matrix(const float rows[4][4]) {
    uint32_t words[16] = {0};
    for (unsigned i = 0; i < 16; i++) {
        uint32_t value = (int32_t)(rows[i % 4][i / 4] * 65536);
        words[i / 2] |= value >> 16 << (i % 2 ? 0 : 16);
        words[8 + i / 2] |= (value & 0xFFFF) << (i % 2 ? 0 : 16);
    }
    return store_words(words, 16);
}

static uint32_t pair(int high, int low) {
    return (uint32_t)high << 16 | (uint16_t)low;
}

uint32_t store_vertices(const Vertex *vertices, size_t count) {
    uint32_t first = 0;
    for (const Vertex *v = vertices; v < vertices + count; v++) {
        uint32_t address = store_words(
            (uint32_t[]){pair(v->x, v->y), pair(v->z, 0), pair(v->s, v->t), v->color}, 4);
        first = v == vertices ? address : first;
    }
    return first;
}

uint32_t store_viewport(Box box) {
    return store_words((uint32_t[]){pair(2 * box.width, 2 * box.height), pair(511, 0),
                                    pair(4 * box.x + 2 * box.width, 4 * box.y + 2 * box.height),
                                    pair(511, 0)},
                       4);
}

uint32_t store_name(const char *name) {
    uint32_t address;
    uint8_t *bytes = stream_memory(2048, &address) + 0x138;
    while (*name)
        *bytes++ = *name++;
    return address;
}

void matrix(const float rows[4][4], unsigned flags) {
    put(0xDA380000 | (flags ^ MATRIX_PUSH), store_matrix(rows));
}

void pop_matrix(void) {
    put(0xD8380002, 64);
}

void viewport(Box box) {
    put(0xDC080008, store_viewport(box));
}

void geometry(uint32_t bits) {
    put(0xD9000000, bits);
}

void vertices(const Vertex *given, unsigned count) {
    put(0x01000000 | count << 12 | count << 1, store_vertices(given, count));
}

void triangle(unsigned a, unsigned b, unsigned c) {
    put(0x05000000 | a << 17 | b << 9 | c << 1, 0);
}

void square(int x, int y, int z, int half, uint32_t color) {
    vertices((Vertex[]){{x - half, y - half, z, 0, 0, color},
                        {x + half, y - half, z, 0, 0, color},
                        {x + half, y + half, z, 0, 0, color},
                        {x - half, y + half, z, 0, 0, color}},
             4);
    put(0x06000204, 0x00000406);
}

void end_list(void) {
    put(0xDF000000, 0);
}
