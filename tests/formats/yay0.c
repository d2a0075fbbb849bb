#include "formats/yay0.h"
#include "base/file.h"
#include "formats/unpack.h"

static size_t round_trip(Bytes plain) {
    Bytes packed = yay0_encode(plain), unpacked = unpack_yay0(packed);
    size_t size = packed.size;
    assert_int_equal(unpacked.size, plain.size);
    assert_memory_equal(unpacked.data, plain.data, plain.size);
    file_free(&packed);
    file_free(&unpacked);
    return size;
}

TEST(any_bytes_come_back) {
    static uint8_t plain[20000];
    unsigned seed = 1;
    for (int run = 0; run < 40; run++) {
        size_t size = run < 8 ? (size_t)run : rand_r(&seed) % sizeof plain;
        size_t period = 1 + rand_r(&seed) % 5000;
        for (size_t i = 0; i < size; i++)
            plain[i] = i >= period && rand_r(&seed) % 50 ? plain[i - period] : rand_r(&seed);
        round_trip((Bytes){plain, size});
    }
}

TEST(long_runs_shrink) {
    static const uint8_t zeros[27300];
    assert_in_range(round_trip((Bytes){zeros, sizeof zeros}), 300, 340);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_bytes_come_back),
        cmocka_unit_test(long_runs_shrink),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
