/* What holds for every sample: its layout in each direction, and no harm from a damaged copy. */
#include "base/file.h"
#include "formats/listing.h"
#include "fuzz/targets.h"
#include "support/testing.h"

static size_t each_sample(bool (*check)(const Asset *sample)) {
    Asset folder;
    Listing listing;
    Error error;
    size_t count = 0;
    assert_true(asset_open(SAMPLES, &folder, &error));
    assert_true(listing_open(&folder, &listing, &error));
    listing_each_in(index, &listing, 0) {
        Asset sample;
        assert_true(listing_load(&listing, &listing.members.items[index], &sample, &error));
        count += sample.format && sample.bytes.size && check(&sample);
        asset_close(&sample);
    }
    listing_close(&listing);
    asset_close(&folder);
    return count;
}

static Bytes swapped(LayoutWalk *walk, Bytes file, bool is_little) {
    Bytes copy = bytes_copy(file);
    Error error;
    assert_true(layout_swap(walk, file, (LayoutStyle){.is_little = is_little}, (uint8_t *)copy.data,
                            &error));
    return copy;
}

static bool check_swap(const Asset *sample) {
    if (!sample->format->cooks)
        return false;
    Error error;
    Bytes little = swapped(sample->format->layout, sample->bytes, false);
    Bytes back = swapped(sample->format->layout, little, true);
    Asset cooked = asset_of(sample->path, little);
    assert_true(cooked.format == sample->format && cooked.is_cooked);
    json_t *before = asset_tree(sample, &error), *after = asset_tree(&cooked, &error);
    if (!json_equal(before, after) || memcmp(back.data, sample->bytes.data, back.size) != 0)
        fail_msg("%s does not survive a swap", sample->path);
    json_decref(before);
    json_decref(after);
    asset_close(&cooked);
    file_free(&little);
    file_free(&back);
    return true;
}

TEST(a_swap_keeps_every_value_and_undoes_itself) {
    assert_int_equal(each_sample(check_swap), 19);
}

static bool check_damage(const Asset *sample) {
    unsigned seed = sample->bytes.size;
    for (int run = 0; run < (sample->format->is_ordinary || sample->format->read_movie ? 4 : 40);
         run++) {
        size_t size = run % 4 ? sample->bytes.size : 1 + rand_r(&seed) % sample->bytes.size;
        uint8_t *data = memcpy(alloc_zeroed(size, 1), sample->bytes.data, size);
        for (int edits = 1 + rand_r(&seed) % 3; edits > 0; edits--)
            data[rand_r(&seed) % (run % 2 ? size : MIN(size, 128U))] =
                rand_r(&seed) % 2 ? rand_r(&seed) : 0xFF;
        assert_int_equal(fuzz_run(sample->format->name, (Bytes){data, size}), 1);
        free(data);
    }
    return true;
}

TEST(damaged_files_are_read_or_refused) {
    assert_in_range(each_sample(check_damage), 34, 50);
}

TEST(damaged_files_of_a_port_are_read_or_refused) {
    static const char *const pairs[][2] = {{"codes", "codes.ini"},
                                           {"codes", "codes.txt"},
                                           {"riivolution", "riivolution.xml"},
                                           {"port", "port.ini"},
                                           {"profile", "port.ini"}};
    unsigned seed = 1;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        char *path = alloc_printf(TEXT_SAMPLES "/%s", pairs[i][1]);
        Bytes sample;
        Error error;
        assert_true(file_read(path, 1 << 20, &sample, &error));
        for (int run = 0; run < 30; run++) {
            Bytes text = run ? mutate((const char *)sample.data, &seed) : bytes_copy(sample);
            assert_int_equal(fuzz_run(pairs[i][0], text), 1);
            file_free(&text);
        }
        file_free(&sample);
        free(path);
    }
}

int main(void) {
    return RUN_TESTS();
}
