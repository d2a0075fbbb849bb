/* tests/gx/dolphin.c holds every format to an independent decoder; these pin the layout. */
#include "formats/gx_texture.h"
#include "support/testing.h"

static uint32_t texel(GxTextureFormat format, const uint8_t *data, GxPalette palette,
                      unsigned index) {
    uint8_t rgba[4 * 4 * 4];
    gx_texture_decode(format, data, 4, 4, palette, rgba);
    return load_be32(rgba + 4 * index);
}

TEST(sizes_are_whole_tiles) {
    assert_int_equal(gx_texture_size(GX_TEXTURE_I4, 1, 1), 32);
    assert_int_equal(gx_texture_size(GX_TEXTURE_C8, 9, 5), 4 * 32);
    assert_int_equal(gx_texture_size(GX_TEXTURE_RGBA8, 640, 480), 4 * 640 * 480);
    assert_int_equal(gx_texture_size(7, 8, 8), 0);
    assert_int_equal(gx_texture_size(99, 8, 8), 0);
}

TEST(padding_is_left_out_of_the_picture) {
    uint8_t tiles[64] = {[8] = 1, [32 + 8] = 2}, rgba[4 * 9 * 2];
    gx_texture_decode(GX_TEXTURE_I8, tiles, 9, 2, (GxPalette){0}, rgba);
    assert_int_equal(load_be32(rgba + 4 * 9), 0x01010101);
    assert_int_equal(load_be32(rgba + 4 * 17), 0x02020202);
}

TEST(narrow_channels_reach_both_ends) {
    const uint8_t tile[32] = {0xFC, 0x00, 0x70, 0x0F, 0x40, 0x80};
    assert_int_equal(texel(GX_TEXTURE_RGB5A3, tile, (GxPalette){0}, 0), 0xFF0000FF);
    assert_int_equal(texel(GX_TEXTURE_RGB5A3, tile, (GxPalette){0}, 1), 0x0000FFFF);
    assert_int_equal(texel(GX_TEXTURE_RGB5A3, tile, (GxPalette){0}, 2), 0x00880092);
}

TEST(an_index_past_the_palette_is_zero) {
    const uint8_t tile[32] = {0, 1};
    GxPalette palette = {GX_PALETTE_IA8, {(const uint8_t[]){0x80, 0x40, 0xFF}, 3}};
    assert_int_equal(texel(GX_TEXTURE_C8, tile, palette, 0), 0x40404080);
    assert_int_equal(texel(GX_TEXTURE_C8, tile, palette, 1), 0);
}

int main(void) {
    return RUN_TESTS();
}
