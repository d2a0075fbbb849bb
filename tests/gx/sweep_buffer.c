/* The pages for the frame buffer: depth, clipping, blending, copies and reading back. */
#include "sweep_pages.h"

static void set_depth(unsigned compare, bool write) {
    load_bp(BP_DEPTH,
            with(DEPTH_TEST, 1) | with(DEPTH_COMPARE, compare) | with(DEPTH_WRITE, write));
}

/* Bands of colour that show how deep each pixel is. */
static void show_depths(void) {
    sweep_enter_cell();
    set_depth(COMPARE_LESS, false);
    for (unsigned band = 0; band < 4; band++)
        draw_rectangle(-1, 0.5F, 1, -1, 0.11F + 0.25F * (float)band, 0x3FC02000 * (band + 1));
}

/* Anywhere up to `reach` from the middle, and from `near` to `far` in depth. */
static void draw_triangle(float reach, float near, float far) {
    uint32_t color = bits();
    begin(DRAW_TRIANGLES, 3);
    for (unsigned corner = 0; corner < 3; corner++) {
        Vertex vertex = {.colors = {color}};
        vertex.position[0] = reach * (corner == 2 ? between(-1, 1) : corner ? 1 : -1);
        vertex.position[1] = reach * (corner == 2 ? 1 : between(-1, 0));
        vertex.position[2] = -near - (far - near) * between(0, 1);
        put_vertex(&vertex);
    }
}

/* A texture's alpha cuts holes, and may also be its depth. */
void sweep_early_depth(void) {
    draw_rectangle(-1, 1, 1, -1, 0.75F, bits());
    load_bp(BP_PIXEL, with(PIXEL_EARLY_DEPTH, below(2)));
    set_texture(0, random_memory(64), GX_TEXTURE_RGBA8, 4, 4);
    show_texture();
    load_bp(BP_ALPHA_TEST,
            with(ALPHA_COMPARE, COMPARE_GREATER) | with(ALPHA_LOGIC, LOGIC_OR) | 128);
    load_bp(BP_DEPTH_TEXTURE, with(DEPTH_TEXTURE_MODE, below(3)) | with(DEPTH_TEXTURE_FORMAT, 2));
    load_bp(BP_DEPTH_TEXTURE_BIAS, 0);
    set_depth(COMPARE_LESS, true);
    draw_rectangle(-1, 1, 1, -1, 0.25F, 0);
    show_depths();
}

void sweep_frozen(void) {
    load_bp(BP_MODE, PLAIN_MODE | with(MODE_CULL, PICK(0, 0, CULL_ALL, CULL_FRONT, CULL_BACK)));
    draw_triangle(0.75F, 0.3F, 0.7F);
    load_bp(BP_MODE, PLAIN_MODE | with(MODE_FREEZE_DEPTH, 1));
    if (below(2))
        draw_floor();
    else
        draw_rectangle(-1, 1, 0.75F, -1, 0.99F, bits());
    show_depths();
}

/* Triangles that cross a small viewport's sides and its near and far planes. */
void sweep_clipping(void) {
    const float far = 16777215;
    set_viewport(cell_x + 16, cell_y + 16, 48, 48);
    if (!below(4)) {
        load_xf_floats(XF_VIEWPORT + 2, (float[]){1.5F * far}, 1);
        load_xf_floats(XF_VIEWPORT + 5, (float[]){1.25F * far}, 1);
    }
    load_xf(XF_CLIPPING, below(3) != 0);
    draw_triangle(1.5F, -0.5F, 1.5F);
    draw_triangle(1, 1.125F, 2);
    draw_rectangle(1.125F, 1, 1.5F, -1, 0.5F, bits());
    show_depths();
}

/* Boxes that are empty, one pixel wide or moved, with the viewport, by the offset. */
void sweep_scissor(void) {
    int across = 2 * (int)below(40), down = 2 * (int)below(40);
    load_bp(BP_SCISSOR_OFFSET,
            with(OFFSET_X, (342 + across) / 2) | with(OFFSET_Y, (342 + down) / 2));
    set_viewport(cell_x + across, cell_y + down, SWEEP_CELL, SWEEP_CELL);
    for (unsigned i = 0; i < 4; i++) {
        int x = cell_x + across + (int)below(40), y = cell_y + down + (int)below(40);
        int width = (int)PICK(0, 1, 17, 40);
        set_scissor(x, y, width, (int)PICK(0, 1, 23, 40));
        fill(bits());
    }
}

static uint32_t fog_float(float value) {
    uint32_t word;
    __builtin_memcpy(&word, &value, sizeof word);
    return word >> 12;
}

void sweep_depth(void) {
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

static void show_target_alpha(void) {
    load_bp(BP_BLEND, WRITE_BOTH | with(BLEND_ENABLE, 1) | with(BLEND_SOURCE, FACTOR_TARGET_ALPHA));
    draw_rectangle(-1, -0.5F, 1, -1, 0.5F, 0xFFFFFFFF);
}

void sweep_blending(void) {
    fill(bits());
    draw_rectangle(0, 1, 1, -1, 0.5F, bits());
    uint32_t blend = bits() & 0xFFFF;
    blend = field_set(blend, BLEND_SUBTRACT, !below(8)) | (blend % 8 ? WRITE_BOTH : 0);
    load_bp(BP_BLEND, blend);
    load_bp(BP_CONSTANT_ALPHA, bits() & 0x1FF);
    for (unsigned layers = 1 + below(3); layers--;)
        fill(bits());
    show_target_alpha();
}

void sweep_logic(void) {
    fill(bits());
    load_bp(BP_BLEND, WRITE_BOTH | with(BLEND_LOGIC_ENABLE, 1) |
                          (bits() & (field_mask(BLEND_LOGIC) | field_mask(BLEND_DITHER))));
    load_bp(BP_CONSTANT_ALPHA, bits() & 0x1FF);
    fill(bits());
    show_target_alpha();
}

/* The texture format for each of a copy's, and the bytes that a column adds to a row of tiles. */
static const uint8_t sampled_as[] = {0, 1, 2, 3, 4, 5, 6, 1, 1, 1, 1, 3, 3};
static const uint8_t row_bytes[] = {4, 4, 4, 8, 8, 8, 16};
enum { SIZE = 16 };

/* Sixteen random colours in the cell's corner, to be copied. */
static void draw_source(void) {
    set_texture(0, random_memory(64), GX_TEXTURE_RGBA8, 4, 4);
    show_texture();
    set_viewport(cell_x, cell_y, SIZE, SIZE);
    draw_rectangle(-1, 1, 1, -1, between(0, 1) * 0.75F + 0.123F, 0);
    set_viewport(cell_x, cell_y, SWEEP_CELL, SWEEP_CELL);
}

/* Some are drawn in one format of the frame buffer and copied in the other. */
void sweep_copies(void) {
    unsigned column = cell_x / SWEEP_CELL;
    load_bp(BP_PIXEL, column % 4 == 1 ? PIXEL_RGB8 : PIXEL_RGBA6);
    draw_source();
    bool depth = !below(5), halve = !below(4);
    unsigned format = depth ? PICK(COPY_R4, COPY_R8_TOO, COPY_G8, COPY_RG8) : below(13);
    /* Dolphin's software renderer takes the wrong byte for a halved copy of 16 bits of depth. */
    halve &= !depth || format != COPY_RG8;
    unsigned size = SIZE >> halve;
    uint32_t address = random_memory(4 * SIZE * SIZE);
    bool intensity = !depth && format <= COPY_RA8 && below(2);
    load_bp(BP_PIXEL, depth ? PIXEL_DEPTH : column % 4 == 3 ? PIXEL_RGB8 : PIXEL_RGBA6);
    copy(cell_x, cell_y, SIZE, SIZE, address, size * row_bytes[sampled_as[format]],
         copy_format(format) | with(COPY_HALVE, halve) |
             with(COPY_TO_YUV, intensity ? COPY_YUV : 2));
    load_bp(BP_PIXEL, PIXEL_RGB8);
    bool paletted = sampled_as[format] <= GX_TEXTURE_I8 && !intensity && !halve && below(2);
    set_texture(0, address, sampled_as[format] + (paletted ? GX_TEXTURE_C4 : 0), size, size);
    load_palette(0, random_memory(512), 256, GX_PALETTE_RGB5A3);
    draw_color_and_alpha(1, PLAIN_MODE, draw_flat);
}

/* Dolphin's software renderer makes display copies only from the left edge, so the cell's corner
 * goes there first, below the screen. */
static void copy_to_display(uint32_t address, uint32_t control) {
    uint32_t corner = random_memory(4 * SIZE * SIZE);
    copy(cell_x, cell_y, SIZE, SIZE, corner, 16 * SIZE, copy_format(COPY_RGBA8));
    set_texture(0, corner, GX_TEXTURE_RGBA8, SIZE, SIZE);
    set_viewport(0, SCREEN_HEIGHT, SIZE, SIZE);
    set_scissor(0, SCREEN_HEIGHT, SIZE, SIZE);
    fill(0);
    load_bp(BP_COPY_FILTER, bits() & 0x3CF3CF);
    load_bp(BP_COPY_FILTER + 1, bits() & 0xF3CF);
    copy(0, SCREEN_HEIGHT, SIZE, SIZE, address, 2 * SIZE, control | with(COPY_TO_DISPLAY, 1));
    sweep_enter_cell();
}

/* A display copy's filter and gamma, seen as a texture of its bytes, and a clear through the write
 * masks. */
void sweep_filters(void) {
    draw_source();
    uint32_t address = random_memory(4 * SIZE * SIZE);
    copy_to_display(address, with(COPY_GAMMA, below(3)));
    set_texture(0, address, GX_TEXTURE_I8, 8, 8);
    show_texture();
    fill(0);
    load_bp(BP_CLEAR_AR, bits() & 0xFFFF);
    load_bp(BP_CLEAR_GB, bits() & 0xFFFF);
    load_bp(BP_BLEND, bits() & WRITE_BOTH);
    copy(cell_x, cell_y, SIZE, SIZE, address, 4 * SIZE, copy_format(COPY_R8) | with(COPY_CLEAR, 1));
}

/* A texture over two small copies, which may overlap, start in it or before it, have another format
 * or be its mipmaps. */
void sweep_pieces(void) {
    draw_source();
    uint32_t address = random_memory(4096);
    unsigned first = below(13),
             format = below(2) ? sampled_as[first] : PICK(0, 1, 2, 3, 4, 5, 6, 9, 14);
    for (unsigned i = 0; i < 2; i++) {
        unsigned kind = i && below(2) ? below(13) : first;
        uint32_t stride = (8U << below(2)) * row_bytes[sampled_as[kind]];
        copy(cell_x + 8 * i, cell_y, 8, SIZE, address + 64 * below(3), stride, copy_format(kind));
    }
    set_texture(0, address + 64 * below(2), format, format == GX_TEXTURE_CMPR ? 16 : 8, 8);
    load_palette(0, random_memory(512), 256, GX_PALETTE_RGB5A3);
    if (!below(4)) {
        load_bp(gx_map_register(0, MAP_FILTER), with(FILTER_LEVELS, 1));
        load_bp(gx_map_register(0, MAP_LOD), with(LOD_MIN, 16) | with(LOD_MAX, 16));
    }
    draw_color_and_alpha(1, PLAIN_MODE, draw_flat);
}

/* Each of sixteen words as a square of its three low bytes, with a strip for the high one. */
static void show_words(const uint32_t words[16]) {
    sweep_enter_cell();
    for (unsigned i = 0; i < 16; i++) {
        int x = cell_x + (int)(i % 4 * 20), y = cell_y + (int)(i / 4 * 20);
        set_scissor(x, y, 20, 12);
        fill(words[i] << 8);
        set_scissor(x, y + 12, 20, 8);
        fill((words[i] >> 24) * 0x01010100);
    }
}

/* The CPU reads the bytes of a copy. */
void sweep_reading(void) {
    draw_source();
    uint32_t address, words[16] = {0};
    const uint8_t *bytes = stream_memory(4 * SIZE * SIZE, &address);
    unsigned format = below(13), stride = SIZE * row_bytes[sampled_as[format]];
    copy(cell_x, cell_y, SIZE, SIZE, address, stride, copy_format(format));
    stream_finish();
    for (unsigned i = 0; i < 16; i++)
        for (unsigned at = below(2 * stride - 4), end = at + 4; at < end; at++)
            words[i] = words[i] << 8 | bytes[at];
    show_words(words);
}

/* The CPU reads colours and depths. Dolphin's software renderer ignores its writes. */
void sweep_peeks(void) {
    draw_source();
    stream_finish();
    uint32_t words[16];
    for (unsigned i = 0; i < 16; i++) {
        bool depth = i % 4 == 3;
        uint32_t offset = depth << 22 | (cell_y + below(SIZE)) << 12 | (cell_x + i) << 2;
        /* A depth's last bits depend on how it was interpolated. */
        words[i] = stream_peek(offset) >> (depth ? 8 : 0);
    }
    show_words(words);
}

void sweep_bounds(void) {
    set_texture(0, random_memory(64), GX_TEXTURE_RGBA8, 4, 4);
    show_texture();
    load_bp(BP_ALPHA_TEST,
            with(ALPHA_COMPARE, COMPARE_GREATER) | with(ALPHA_LOGIC, LOGIC_OR) | 192);
    /* Dolphin loses the first zeros that are written to the box. */
    load_bp(BP_BOUNDS, pair(1, 1));
    load_bp(BP_BOUNDS + 1, pair(1, 1));
    load_bp(BP_BOUNDS, pair(1023, 0));
    load_bp(BP_BOUNDS + 1, pair(1023, 0));
    int x = cell_x + (int)below(40), y = cell_y + (int)below(40);
    set_viewport(x, y, 36, 28);
    fill(0);
    stream_finish();
    uint32_t words[16];
    for (unsigned i = 0; i < 16; i++)
        words[i] = stream_bound(i % 4) * 0x8040201U;
    show_words(words);
}
