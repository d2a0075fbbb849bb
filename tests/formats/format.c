#include "formats/format.h"
#include "support/testing.h"

static Format identify_with(unsigned offset, const char *signature) {
    uint8_t head[FORMAT_HEAD_SIZE] = {0};
    memcpy(head + offset, signature, strlen(signature) + 1);
    return format_identify((Bytes){head, sizeof head});
}

TEST(signatures_are_recognised) {
    assert_int_equal(identify_with(0, "\177ELF"), FORMAT_ELF);
    assert_int_equal(identify_with(0x1C, "\xC2\x33\x9F\x3D"), FORMAT_GAMECUBE_DISC);
    assert_int_equal(identify_with(0x18, "\x5D\x1C\x9E\xA3"), FORMAT_WII_DISC);
    assert_int_equal(identify_with(0, "RVZ\1"), FORMAT_PACKED_DISC);
    assert_int_equal(identify_with(0, "WBFS"), FORMAT_PACKED_DISC);
    assert_int_equal(identify_with(0, "\x80\x37\x12\x40"), FORMAT_N64_ROM);
    assert_int_equal(identify_with(0, "\x37\x80\x40\x12"), FORMAT_N64_ROM);
    assert_int_equal(identify_with(0, "PK\3\4"), FORMAT_ARCHIVE);
    assert_int_equal(identify_with(0, "\x89PNG"), FORMAT_PNG);
}

TEST(nothing_zeros_and_text_are_told_apart) {
    assert_int_equal(format_identify((Bytes){0}), FORMAT_EMPTY);
    assert_int_equal(identify_with(0, ""), FORMAT_UNKNOWN);
    assert_int_equal(format_identify(bytes_of_text("<html>\r\n\tNot found")), FORMAT_TEXT);
}

TEST(noise_is_not_taken_for_a_dol) {
    unsigned seed = 1;
    uint8_t head[FORMAT_HEAD_SIZE];
    for (int run = 0; run < 2000; run++) {
        for (size_t i = 0; i < sizeof head; i++)
            head[i] = rand_r(&seed);
        assert_int_equal(format_identify((Bytes){head, sizeof head}), FORMAT_UNKNOWN);
    }
}

int main(void) {
    return RUN_TESTS();
}
