/* GX's general shaders give the pixels of its special ones. */
#include "render/shaders.h"
#include "rig.h"

enum { SIDE = 32, TEXELS = 16, RGBA8 = 6 };

/* Two lit stages, the second with a filtered texture on another map. */
static void draw(void) {
    uint32_t address;
    uint8_t *texels = stream_memory(4 * TEXELS * TEXELS, &address);
    for (unsigned i = 0; i < 4 * TEXELS * TEXELS; i++)
        texels[i] = i * i / 7;
    set_viewport(0, 0, SIDE, SIDE);
    set_texture(5, address, RGBA8, TEXELS, TEXELS);
    load_bp(gx_map_register(5, MAP_FILTER), with(FILTER_MAGNIFY, 1) | with(FILTER_MINIFY, 1));
    load_bp(BP_MODE, PLAIN_MODE | with(MODE_LAST_STAGE, 1));
    load_bp(BP_ORDER, with(gx_nth(ORDER, 1), with(ORDER_TEXTURED, 1) | with(ORDER_MAP, 5)));
    set_stage(1, COLOR_ZERO, ALPHA_TEXEL);
    load_bp(BP_COMBINER + 2, with(COLOR_A, COLOR_ZERO) | with(COLOR_B, COLOR_TEXEL) |
                                 with(COLOR_C, COLOR_PREVIOUS) | with(COLOR_D, COLOR_ZERO));
    load_xf(XF_AMBIENT, 0xC0E0FFFF);
    load_xf(XF_CHANNEL, with(CHANNEL_VERTEX_MATERIAL, 1) | with(CHANNEL_LIT, 1));
    fill(0xFFC080FF);
}

static uint8_t *pixels_with(RenderShaders mode, const Frame *frame) {
    Error error;
    Renderer *renderer = render_create(NULL, &error);
    assert_non_null(renderer);
    render_set_shaders(renderer, mode);
    uint8_t *pixels = alloc_zeroed(GX_EFB_WIDTH * GX_EFB_HEIGHT, 4);
    if (!render_replay(renderer, frame, &error) ||
        !render_read_image(renderer, frame->passes.items[0].color, pixels, &error))
        fail_msg("%s", error.message);
    assert_int_equal(render_stats(renderer).general_batches, mode == RENDER_SHADERS_GENERAL);
    render_destroy(renderer);
    return pixels;
}

TEST(a_general_shader_draws_what_the_special_one_does) {
    draw();
    Frame *frame = rig_frame(&(GxScanOut){0});
    uint8_t *special = pixels_with(RENDER_SHADERS_WAIT, frame);
    uint8_t *general = pixels_with(RENDER_SHADERS_GENERAL, frame);
    assert_memory_not_equal(special, special + 4 * 8, 4 * 8);
    assert_int_equal(memcmp(special, general, 4 * GX_EFB_WIDTH * GX_EFB_HEIGHT), 0);
    free(special);
    free(general);
    frame_destroy(frame);
}

int main(void) {
    return RUN_TESTS(.set_up = rig_set_up, .stop = rig_tear_down);
}
