#include "formats/delta.h"

#include "base/file.h"
#include "support/testing.h"

#include <zlib.h>

#define LITERAL(text) {(const uint8_t *)(text), sizeof(text) - 1}

static const char source[] = "abcdefghijklmnop";
static const char result[] = "abcdwxyzefghefghefghefghzzzz";
static Error error;

/* RFC 3284's example: copy, add, copy, a copy that overlaps itself, and a run. */
static const Bytes vcdiff = LITERAL("\xD6\xC3\xC4\0\0\x01\x10\0\x13\x1C\0\x05\x06\x03"
                                    "wxyzz\x14\x05\x14\x1C\0\x04\0\x04\x18");
static const Bytes ips = LITERAL("PATCH\0\0\4\0\x14wxyzefghefghefghefgh\0\0\x18\0\0\0\4zEOF");

static void add_crc(ByteBuffer *patch, Bytes of) {
    uint32_t crc = crc32_z(0, of.data, of.size);
    buffer_append(patch, &crc, sizeof crc);
}

/* The same steps. */
static Bytes make_bps(Bytes steps) {
    ByteBuffer patch = {0};
    buffer_append(&patch, steps.data, steps.size);
    add_crc(&patch, bytes_of_text(source));
    add_crc(&patch, bytes_of_text(result));
    add_crc(&patch, buffer_bytes(&patch));
    return buffer_bytes(&patch);
}

static const Bytes bps_steps = LITERAL("BPS1\x90\x9C\x80\x8C\x8Dwxyz\x8E\x88\xAF\x90\x81z\x8B\x88");

static bool gives(Bytes patch, const char *from, const char *expected) {
    DeltaTarget target = {.limit = 1 << 20};
    bool done = delta_apply(patch, delta_source(bytes_of_text(from)), &target, &error);
    if (done && expected) {
        assert_int_equal(target.held.count, strlen(expected));
        assert_memory_equal(target.held.items, expected, target.held.count);
    }
    free(target.held.items);
    return done;
}

TEST(the_three_formats_agree) {
    Bytes bps = make_bps(bps_steps);
    assert_true(gives(ips, source, result));
    assert_true(gives(vcdiff, source, result));
    assert_true(gives(bps, source, result));
    assert_false(gives(bps, "abcdefghijklmnoq", NULL));
    assert_contains(error.message, "another revision");
    assert_true(gives((Bytes)LITERAL("PATCHEOF\0\0\3"), source, "abc"));
    file_free(&bps);
}

TEST(a_patch_that_is_cut_off_is_refused) {
    Bytes bps = make_bps(bps_steps);
    const Bytes patches[] = {ips, vcdiff, bps};
    for (size_t i = 0; i < COUNT_OF(patches); i++)
        for (size_t size = 0; size < patches[i].size; size++)
            assert_false(gives((Bytes){patches[i].data, size}, source, NULL));
    file_free(&bps);
}

TEST(damage_never_gets_past_a_checksum_or_the_limit) {
    const Bytes samples[] = {bps_steps, vcdiff};
    unsigned seed = 1;
    for (unsigned i = 0; i < 4000; i++) {
        Bytes patch = bytes_copy(samples[i % 2]);
        for (int edits = 0; edits < 2; edits++)
            ((uint8_t *)patch.data)[4 + rand_r(&seed) % (patch.size - 4)] = rand_r(&seed);
        Bytes whole = i % 2 ? bytes_copy(patch) : make_bps(patch);
        error.kind = ERROR_NONE;
        assert_true(gives(whole, source, i % 2 ? NULL : result) || error.kind);
        file_free(&patch);
        file_free(&whole);
    }
}

int main(void) {
    return RUN_TESTS();
}
