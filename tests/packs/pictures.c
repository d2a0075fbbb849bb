/* The samples are DDS files of random blocks, and PNG files of what Pillow 9.4 decodes them to. The
 * BC7 one has every mode, and every partition in each mode that has 64. */
#include "capture/damage.h"
#include "formats/picture.h"

enum { AT_FLAGS = 8, AT_LEVELS = 28, AT_CODE = 84, HEADER_SIZE = 128 };

static const char *const samples[] = {"bc1", "bc2", "bc3", "bc7", "rgb", "rgba"};

static Bytes sample_of(const char *name, const char *ending) {
    char *whole = alloc_printf(SAMPLES "/%s.%s", name, ending);
    Bytes bytes = bytes_in(whole);
    free(whole);
    return bytes;
}

TEST(every_format_decodes_as_pillow_does) {
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        Bytes dds = sample_of(samples[i], "dds"), png = sample_of(samples[i], "png");
        Picture ours, theirs;
        Error error;
        assert_true(picture_decode(dds, &ours, &error));
        assert_true(picture_decode(png, &theirs, &error));
        assert_true(ours.width == theirs.width && ours.size == theirs.size);
        assert_memory_equal(ours.pixels, theirs.pixels, ours.size);
        free(ours.pixels);
        free(theirs.pixels);
        file_free(&dds);
        file_free(&png);
    }
}

TEST(a_dds_file_keeps_the_mipmaps_that_are_whole) {
    Bytes bc1 = sample_of("bc1", "dds"); /* 14 by 10: 12 blocks, then 4, 1 and 1. */
    uint8_t data[HEADER_SIZE + 18 * 8] = {0};
    memcpy(data, bc1.data, bc1.size);
    data[AT_FLAGS + 2] |= 2;
    data[AT_LEVELS] = 9;
    static const unsigned levels_by_blocks[][2] = {{12, 1}, {15, 1}, {16, 2}, {18, 4}};
    Picture picture;
    Error error;
    for (size_t i = 0; i < COUNT_OF(levels_by_blocks); i++) {
        assert_true(picture_decode((Bytes){data, HEADER_SIZE + 8 * levels_by_blocks[i][0]},
                                   &picture, &error));
        assert_int_equal(picture.levels, levels_by_blocks[i][1]);
        free(picture.pixels);
    }
    assert_false(picture_decode((Bytes){data, bc1.size - 1}, &picture, &error));
    assert_int_equal(error.kind, ERROR_DAMAGED);
    data[AT_CODE] = 'A';
    assert_false(picture_decode((Bytes){data, sizeof data}, &picture, &error));
    assert_int_equal(error.kind, ERROR_UNSUPPORTED);
    file_free(&bc1);
}

TEST(a_damaged_picture_is_refused_or_whole) {
    unsigned seed = 1;
    for (size_t i = 0; i < 2 * COUNT_OF(samples); i++) {
        Bytes file = sample_of(samples[i / 2], i % 2 ? "png" : "dds");
        for (unsigned long tries = damage_tries(file.size > 1000 ? 100 : 2000); tries--;) {
            Bytes changed = damage(file, &seed);
            Picture picture;
            Error error = {0};
            if (picture_decode(changed, &picture, &error)) {
                assert_true(picture.size >= (size_t)4 * picture.width * picture.height);
                free(picture.pixels);
            } else {
                assert_true(error.kind && *error.message);
            }
            file_free(&changed);
        }
        file_free(&file);
    }
}

int main(void) {
    return RUN_TESTS();
}
