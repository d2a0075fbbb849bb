/* A busy F3DEX2 scene: 120 lit, textured and fogged models, 3,840 triangles, and a line of text. It
 * has only the microcode's name, which is all that an emulator of display lists looks at. */
#include "task.h"

#include <n64.h>

enum { MODELS = 8, COLUMNS = 12, ROWS = 10, SIDE = 5, TEXTURE = 32, GLYPHS = 40 };

static uint32_t models[MODELS], font, lights[2], frame;
static float sine, cosine = 1;

void start_retraces(void);
void draw_frame(void);

static uint32_t store_texture(unsigned seed) {
    uint32_t address;
    uint16_t *texels = (uint16_t *)stream_memory(2 * TEXTURE * TEXTURE, &address);
    for (unsigned i = 0; i < TEXTURE * TEXTURE; i++)
        texels[i] = ((i ^ i / TEXTURE) & 4 ? 0xFFFF : (seed + 1) * 0x39A6) | 1;
    return address;
}

static void use_texture(uint32_t address) {
    texture_image(address, RGBA16, TEXTURE);
    tile(7, RGBA16, 0, 0, 0);
    load_block(7, TEXTURE * TEXTURE, TEXTURE / 4);
    tile(0, RGBA16, TEXTURE / 4, 0, 0x14050);
    tile_size(0, (Box){0, 0, TEXTURE, TEXTURE});
}

/* A dome. */
static uint32_t store_model(unsigned seed) {
    Vertex grid[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE - 2, y = i / SIDE - 2;
        uint32_t normal = (uint32_t)(uint8_t)(32 * x) << 24 | (uint8_t)(32 * y) << 16 | 0x58FF;
        grid[i] =
            (Vertex){12 * x, 12 * y, -(x * x + y * y) * (2 + seed % 3), 512 * x, 512 * y, normal};
    }
    uint32_t list = task_begin();
    use_texture(store_texture(seed));
    vertices(grid, SIDE * SIDE);
    for (unsigned i = 0; i < SIDE * (SIDE - 1); i++)
        if (i % SIDE < SIDE - 1)
            put(0x06000000 | i << 17 | (i + 1) << 9 | (i + SIDE) << 1,
                (i + 1) << 17 | (i + SIDE + 1) << 9 | (i + SIDE) << 1);
    end_list();
    return list;
}

static void draw_models(void) {
    viewport(WHOLE_SCREEN);
    matrix(lens, MATRIX_PROJECTION | MATRIX_LOAD);
    geometry(HAS_DEPTH | HAS_SHADE | SMOOTH | CULL_BACK | LIGHTING | FOG);
    put(0xDB020000, 24);
    put(0xDC08060A, lights[0]);
    put(0xDC08090A, lights[1]);
    put(0xDB080000, 0x0500FB80);
    put(0xF8000000, 0x406080FF);
    put(0xD7000002, 0x80008000);
    modes(PLAIN | TWO_CYCLES | PERSPECTIVE | FILTER, FOGGED | 0x00112078);
    combine((Cycle){{TEXEL0, NOTHING, SHADE, NOTHING}, {NOTHING, NOTHING, NOTHING, TEXEL0}},
            JUST(COMBINED));
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        int x = 64 * (i % COLUMNS) - 352, y = 72 * (i / COLUMNS) - 324;
        const float placed[4][4] = {{cosine, -sine, 0, x},
                                    {sine, cosine, 0, y},
                                    {0, 0, 1, -380 - 16 * (i % 7)},
                                    {0, 0, 0, 1}};
        matrix(placed, MATRIX_LOAD);
        put(0xDE000000, models[i % MODELS]);
    }
}

void draw_frame(void) {
    static const uint32_t screens[] = {0x200000, 0x240000};
    if (!task_is_done())
        return;
    n64_show((const void *)(0x80000000 | screens[frame++ % 2]), SCREEN_WIDTH, 16);
    sine += cosine / 64;
    cosine -= sine / 64;
    task_forget();
    uint32_t list = task_begin();
    scissor(WHOLE_SCREEN);
    depth_image(0x280000);
    color_image(0x280000, RGBA16, SCREEN_WIDTH);
    fill(WHOLE_SCREEN, 0xFFFCFFFC);
    color_image(screens[frame % 2], RGBA16, SCREEN_WIDTH);
    fill(WHOLE_SCREEN, 0x43214321);
    draw_models();
    modes(PLAIN, 0);
    combine(JUST(TEXEL0), JUST(TEXEL0));
    use_texture(font);
    for (int i = 0; i < GLYPHS; i++)
        texture_rectangle(0, (Box){8 * i, 8, 7, 8}, 32 * (i + frame), 0, 1024, 1024);
    task_start(list);
}

int main(void) {
    for (unsigned i = 0; i < MODELS; i++)
        models[i] = store_model(i);
    font = store_texture(MODELS);
    lights[0] = store_words((uint32_t[]){0xD0D0B000, 0xD0D0B000, 0x49494900, 0}, 4);
    lights[1] = store_words((uint32_t[]){0x30304000, 0x30304000, 0, 0}, 4);
    task_keep();
    n64_show((const void *)0x80200000, SCREEN_WIDTH, 16);
    start_retraces();
    return 0;
}
