#include "formats/n64_texture.h"
#include "support/testing.h"

TEST(each_format_decodes) {
    static const uint8_t data[] = {0xB5, 0x4F, 0x12, 0x80};
    static const struct {
        N64TextureFormat format;
        uint32_t first;
    } cases[] = {
        {N64_TEXTURE_RGBA16, 0xB5AD39FF}, {N64_TEXTURE_RGBA32, 0xB54F1280},
        {N64_TEXTURE_YUV16, 0xB5124F4F},  {N64_TEXTURE_IA4, 0xB6B6B6FF},
        {N64_TEXTURE_IA8, 0xBBBBBB55},    {N64_TEXTURE_IA16, 0xB5B5B54F},
        {N64_TEXTURE_I4, 0xBBBBBBBB},     {N64_TEXTURE_I8, 0xB5B5B5B5},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint8_t rgba[4];
        n64_texture_decode(cases[i].format, data, 1, (N64Palette){0}, rgba);
        assert_int_equal(load_be32(rgba), cases[i].first);
    }
}

TEST(an_index_past_the_palette_is_clear) {
    static const uint8_t colors[] = {0, 0, 0x80, 0x40};
    uint8_t rgba[8];
    n64_texture_decode(N64_TEXTURE_CI4, (const uint8_t[]){0x12}, 2,
                       (N64Palette){N64_TEXTURE_IA16, {colors, sizeof colors}}, rgba);
    assert_int_equal(load_be64(rgba), 0x8080804000000000);
}

TEST(encoding_undoes_decoding) {
    static const N64TextureFormat formats[] = {
        N64_TEXTURE_RGBA16, N64_TEXTURE_RGBA32, N64_TEXTURE_IA4, N64_TEXTURE_IA8,
        N64_TEXTURE_IA16,   N64_TEXTURE_I4,     N64_TEXTURE_I8};
    uint8_t data[256], rgba[8 * sizeof data], again[sizeof data];
    for (size_t i = 0; i < sizeof data; i++)
        data[i] = 37 * i;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        size_t count = 8 * sizeof data / n64_texture_bits(formats[i]);
        n64_texture_decode(formats[i], data, count, (N64Palette){0}, rgba);
        n64_texture_encode(formats[i], rgba, count, again);
        assert_memory_equal(again, data, sizeof data);
    }
}

int main(void) {
    return RUN_TESTS();
}
