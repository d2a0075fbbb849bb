#include "support/testing.h"

static const uint8_t sample[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
static const Bytes bytes = {sample, sizeof sample};

TEST(numbers_are_big_endian_at_any_alignment) {
    Reader reader = reader_at(bytes, 0);
    assert_int_equal(reader_u8(&reader), 1);
    assert_int_equal(reader_be16(&reader), 0x0203);
    assert_int_equal(reader_be32(&reader), 0x04050607);
    assert_int_equal(reader_be64(&reader), 0x08090A0B0C0D0E0F);
    assert_false(reader.overrun);
}

TEST(everything_from_an_overrun_on_is_zero) {
    Reader reader = reader_at(bytes, 12);
    assert_int_equal(reader_be32(&reader), 0);
    assert_int_equal(reader_u8(&reader), 0);
    assert_true(reader.overrun);
}

TEST(a_reader_may_start_at_the_end_but_not_past_it) {
    assert_false(reader_at(bytes, sizeof sample).overrun);
    assert_true(reader_at(bytes, sizeof sample + 1).overrun);
    assert_false(reader_at((Bytes){0}, 0).overrun);
}

TEST(a_size_cannot_wrap_round) {
    Reader reader = reader_at(bytes, 4);
    assert_ptr_equal(reader_bytes(&reader, 2).data, sample + 4);
    assert_int_equal(reader_bytes(&reader, UINT64_MAX - 3).size, 0);
    assert_true(reader.overrun);
}

int main(void) {
    return RUN_TESTS();
}
