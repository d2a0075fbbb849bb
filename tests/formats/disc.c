/* Sound images, in every container. */
#include "formats/disc/extract.h"
#include "formats/disc_sample.h"

#include <unistd.h>
#include <zlib.h>

static const char key[16] = "a made-up key...";

TEST(one_game_comes_out_of_every_container) {
    write_pressed("decrypted.iso", NULL);
    write_pressed("encrypted.iso", key);
    write_keys(key);
    static const char *const images[] = {"gamecube.iso", "wii.iso", "decrypted.iso",
                                         "encrypted.iso"};
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        assert_sample(images[i], "iso", i > 0);
        write_ciso(images[i], "image");
        assert_sample("image", "ciso", i > 0);
        write_wbfs(images[i], "image");
        assert_sample("image", "wbfs", i > 0);
        write_gcz(images[i], "image");
        assert_sample("image", "gcz", i > 0);
        write_rvz(images[i], "image", (WiaMethod[]){WIA_BZIP2, WIA_ZSTD, WIA_NONE}[i % 3]);
        assert_sample("image", "rvz", i > 0);
    }
    assert_sample("gamecube", "folder", false);
    assert_sample("wii/", "folder", true);
}

TEST(what_wit_writes_is_read) {
    run("for kind in ciso wbfs gcz; do wit -q copy gamecube.iso wit.$kind || exit 1; done");
    assert_sample("wit.ciso", "ciso", false);
    assert_sample("wit.wbfs", "wbfs", false);
    assert_sample("wit.gcz", "gcz", false);
    write_with_wit();
    static const char *const names[] = {"none.wia", "purge.wia", "bzip2.wia", "lzma.wia",
                                        "lzma2.wia"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_sample(names[i], "wia", false);
    assert_sample("1.wdf", "wdf", false);
    assert_sample("2.wdf", "wdf", true);
    assert_sample("wit.iso", "iso", true);
    assert_sample("wii.wia", "wia", true);
}

/* wit adds folders, and leaves the accented name in the disc's encoding. */
TEST(what_wit_extracts_is_a_disc) {
    run("wit -q extract gamecube.iso '[by wit]'; mkdir both; cp -r wii both/DATA");
    assert_sample("[by wit]", "folder", false);
    assert_sample("both", "folder", true);
}

/* The sum is of what the generator in Dolphin's description of RVZ gives for this seed. */
TEST(junk_is_what_the_format_describes) {
    Bytes junk = bytes_in("gamecube/files/junk");
    assert_int_equal(crc32_z(0, junk.data, junk.size), 0x42630A93);
    file_free(&junk);
}

TEST(any_range_reads_as_in_the_plain_image) {
    write_ciso("gamecube.iso", "ciso");
    write_gcz("gamecube.iso", "gcz");
    write_rvz("gamecube.iso", "rvz", WIA_ZSTD);
    static const char *const paths[] = {"gamecube.iso", "gamecube", "ciso", "gcz", "rvz"};
    static uint8_t read[100000], expected[sizeof read];
    Bytes plain = bytes_in("gamecube.iso");
    unsigned seed = 1;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Error error;
        Disc *disc = disc_open(paths[i], &error);
        for (int round = 0; round < 60; round++) {
            uint64_t offset = round ? rand_r(&seed) % (plain.size + 9999) : UINT64_MAX - 5;
            size_t size = rand_r(&seed) % sizeof read;
            for (size_t at = 0; at < size; at++)
                expected[at] = round && offset + at < plain.size ? plain.data[offset + at] : 0;
            assert_true(disc_read(disc, offset, read, size, &error));
            assert_int_equal(memcmp(read, expected, size), 0);
        }
        disc_close(disc);
    }
    file_free(&plain);
}

TEST(a_split_image_is_one_image) {
    write_wbfs("wii.iso", "whole");
    run("split -d -a 1 -n 3 whole GAME.WBF && mv GAME.WBF0 GAME.WBFS");
    assert_sample("GAME.WBFS", "wbfs", true);
    unlink("GAME.WBF2");
    assert_unreadable("GAME.WBFS", ERROR_DAMAGED, ".wbf2");
    run("split -d -a 1 -n 2 gamecube.iso two.iso. && mv two.iso.0 two.iso");
    assert_sample("two.iso", "iso", false);
    run("mv gamecube.iso two.iso.1");
    assert_unreadable("two.iso", ERROR_DAMAGED, "cut off");
}

TEST(a_volume_gives_its_files_its_ticket_and_its_tmd) {
    Error error;
    Disc *disc = disc_open("wii.iso", &error);
    assert_int_equal(disc_info(disc)->number, 1);
    assert_int_equal(disc_info(disc)->revision, 2);
    assert_int_equal(disc_info(disc)->capacity, DISC_SINGLE_LAYER_CAPACITY);
    assert_null(disc_open_partition(disc, SAMPLE_PARTITION + 4, &error));
    DiscVolume *volume = disc_open_partition(disc, SAMPLE_PARTITION, &error);
    const DiscContents *contents = disc_volume_contents(volume);
    assert_int_equal(contents->title_id, 0x0001000047465945);
    assert_memory_equal(contents->tmd.data + 0x18C, contents->ticket.data + 0x1DC, 8);
    const DiscFile *noise = disc_find_file(contents, "/Stage/deep//NOISE.bin");
    assert_int_equal(noise->extent.size, 70001);
    assert_int_equal(noise->extent.offset % 0x8000, 0);
    assert_true(disc_find_file(contents, "zeros") < disc_find_file(contents, "_last"));
    assert_true(disc_find_file(contents, "stage/")->is_folder);
    assert_null(disc_find_file(contents, "noise.bin"));
    assert_null(disc_find_file(contents, "zero"));
    disc_volume_close(volume);
    disc_close(disc);
}

static uint64_t read_last_file(const char *path, uint64_t *capacity) {
    Error error;
    Disc *disc = disc_open(path, &error);
    assert_non_null(disc);
    DiscVolume *volume = disc_open_game(disc, &error);
    assert_non_null(volume);
    uint64_t offset = disc_find_file(disc_volume_contents(volume), "_last")->extent.offset;
    char text[3];
    assert_true(disc_volume_read(volume, offset, text, sizeof text, &error));
    assert_memory_equal(text, "end", sizeof text);
    *capacity = disc_info(disc)->capacity;
    disc_volume_close(volume);
    disc_close(disc);
    return offset;
}

static void point_last_file_at(const char *path, unsigned shift, uint64_t offset) {
    uint64_t capacity;
    uint8_t entry[8];
    store_be64(entry, read_last_file(path, &capacity) >> shift << 32 | 3);
    Bytes image = bytes_in(path);
    const uint8_t *place = memmem(image.data, image.size, entry, sizeof entry);
    assert_non_null(place);
    store_be32(entry, offset >> shift);
    patch(path, place - image.data, entry, 4);
    file_free(&image);
}

TEST(a_file_on_the_second_layer_is_read) {
    uint64_t capacity;
    uint64_t far = UINT64_C(7) << 30, stored_block = 40000;
    uint8_t number[2];
    store_be16(number, stored_block);
    write_wbfs("wii.iso", "wbfs");
    point_last_file_at("wbfs", 2, far);
    patch("wbfs", 0x300 + (SAMPLE_PARTITION_DATA + far) / 0x8000 * 2, number, sizeof number);
    patch("wbfs", stored_block * 0x8000, (uint8_t[0x8000]){"end"}, 0x8000);
    assert_int_equal(read_last_file("wbfs", &capacity), far);
    assert_int_equal(capacity, DISC_DUAL_LAYER_CAPACITY);

    run("truncate -s 3900M wii/files/big1 wii/files/big2");
    assert_true(read_last_file("wii", &capacity) > UINT64_C(7800) << 20);
    assert_int_equal(capacity, DISC_DUAL_LAYER_CAPACITY);
    run("truncate -s 1G wii/files/big3");
    assert_unreadable("wii", ERROR_UNSUPPORTED, "do not fit");
}

TEST(an_extracted_disc_keeps_its_layout_until_its_files_change) {
    Error error;
    uint64_t capacity;
    point_last_file_at("gamecube.iso", 0, 0x100000);
    patch("gamecube.iso", 0x100000, "end", 3);
    assert_true(disc_extract("gamecube.iso", "moved", NULL, NULL, &error));
    assert_int_equal(read_last_file("moved", &capacity), 0x100000);
    put("moved/files/empty", "no longer", 9);
    assert_int_not_equal(read_last_file("moved", &capacity), 0x100000);

    assert_true(disc_extract("wii.iso", "again", NULL, NULL, &error));
    write_iso("again", "again.iso");
    run("cmp wii.iso again.iso");
}

TEST(names_are_shift_jis_in_japan) {
    run("touch gamecube/files/ソース");
    assert_unreadable("gamecube", ERROR_UNSUPPORTED, "ソース");
    patch("gamecube/sys/bi2.bin", 0x1B, "", 1);
    write_iso("gamecube", "japan.iso");
    Error error;
    assert_true(disc_extract("japan.iso", "out", NULL, NULL, &error));
    run("test -e out/files/ソース && LC_ALL=C grep -qP '\\x83\\x5C\\x81\\x5B' out/sys/fst.bin");
}

/* Enough for several windows, and so for every thread. */
TEST(a_large_file_is_put_together_from_its_windows) {
    for (uint64_t offset = 0; offset < 13 << 20; offset += 99991)
        patch("gamecube/files/large", offset, &offset, sizeof offset);
    write_iso("gamecube", "gamecube.iso");
    assert_sample("gamecube.iso", "iso", false);
}

int main(void) {
    return RUN_TESTS(.set_up = sample_start, .tear_down = folder_teardown);
}
