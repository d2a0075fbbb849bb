/* The pack's writer, which has liblz4, against the reader that engines take. */
#include "base/file.h"
#include "content/images/files.h"
#include "support/testing.h"

#include <ferry/pack.h>
#include <zlib.h>

static Bytes pack_of(const Listing *files) {
    Bytes pack;
    Error error;
    AssetTarget target = {.stream = asset_memory_stream(&pack)};
    assert_true(asset_pack.build(files, &target, &error));
    fclose(target.stream);
    return pack;
}

static void add_random_file(Listing *files, unsigned number, unsigned *seed) {
    size_t size = number ? rand_r(seed) % (1 << number % 18) : 0, reach = 1 + rand_r(seed) % 300;
    uint8_t *data = alloc_zeroed(size + 1, 1);
    for (size_t i = 0; i < size; i++)
        data[i] = i < reach || rand_r(seed) % (1 + number * number % 700) == 0 ? rand_r(seed)
                                                                               : data[i - reach];
    char *path = alloc_printf("%c/%u.bin", "aB_z"[number % 4], number);
    Error error;
    assert_true(files_add(files, path, (Bytes){data, size}, &error));
    free(path);
}

TEST(every_file_comes_back) {
    Listing files = {0};
    for (unsigned i = 0, seed = 1; i < 90; i++)
        add_random_file(&files, i, &seed);
    Bytes file = pack_of(&files);
    FerryPack pack = {0};
    FerryPackEntry entry = {0};
    size_t shrunk = 0;
    assert_true(ferry_pack_open(&pack, file.data, ferry_pack_index_size(file.data)));
    array_each(member, &files.members) {
        assert_int_equal(ferry_pack_find(&pack, member->path, &entry), !member->is_folder);
        uint8_t *data = alloc_zeroed(entry.size + 1, 1);
        if (!member->is_folder) {
            assert_true(ferry_pack_unpack(&entry, file.data + entry.offset, data));
            assert_int_equal(entry.size, member->bytes.size);
            assert_memory_equal(data, member->bytes.data, entry.size);
            assert_int_equal(entry.checksum, adler32(1, data, entry.size));
            shrunk += entry.stored_size < entry.size;
        }
        free(data);
    }
    assert_in_range(shrunk, 20, 80);
    file_free(&file);
    listing_close(&files);
}

/* As it was released: a change to the format must still open this. */
static const char version_1[] = "FPAK\1\0\0\0\1\0\0\0\x36\0\0\0"
                                "n64\0\0\0\0\0\0\0\0\0\0\0\0\0"
                                "\x34\0\0\0\x38\0\0\0\x0A\0\0\0\x14\0\0\0\x95\x07\xA6\x4F"
                                "a\0\0\0"
                                "\x1A"
                                "a\1\0\x50"
                                "aaaaa";

static bool opens(Bytes file, Error *error) {
    Asset pack = asset_of("", file), inner = {0};
    Listing listing;
    bool done = listing_open(&pack, &listing, error) && listing.members.count == 2 &&
                listing_load(&listing, &listing.members.items[1], &inner, error);
    if (done) {
        assert_int_equal(inner.bytes.size, 20);
        assert_memory_equal(inner.bytes.data, "aaaaaaaaaaaaaaaaaaaa", 20);
    }
    asset_close(&inner);
    listing_close(&listing);
    asset_close(&pack);
    return done;
}

TEST(version_1_opens_and_damage_gives_no_wrong_bytes) {
    Error error;
    Bytes file = bytes_copy((Bytes){(const uint8_t *)version_1, sizeof version_1 - 1});
    uint8_t *bytes = (uint8_t *)file.data;
    assert_true(opens(file, &error));
    for (size_t bit = 0; bit < 8 * file.size; bit++) {
        assert_false(opens((Bytes){bytes, bit / 8}, &error));
        bytes[bit / 8] ^= 1 << bit % 8;
        opens(file, &error);
        bytes[bit / 8] ^= 1 << bit % 8;
    }
    bytes[4] = 2;
    assert_false(opens(file, &error));
    assert_non_null(strstr(error.message, "version 2"));
    file_free(&file);
}

int main(void) {
    return RUN_TESTS();
}
