/* Images that are cut off, damaged, locked or ill-meant. */
#include "formats/disc/extract.h"
#include "formats/disc_sample.h"

#include <unistd.h>

static const char key[16] = "a made-up key...";

/* Replaces the first `before` in a copy of gamecube.iso, bad.iso. */
static void replace(const char *before, const char *after) {
    Bytes image = bytes_in("gamecube.iso");
    uint8_t *place = memmem(image.data, image.size, before, strlen(before) + 1);
    assert_non_null(place);
    memcpy(place, after, strlen(after) + 1);
    put("bad.iso", image.data, image.size);
    file_free(&image);
}

static void flip(const char *path, size_t offset) {
    Bytes image = bytes_in(path);
    patch(path, offset, &(uint8_t){~image.data[offset]}, 1);
    file_free(&image);
}

static void write_containers(void) {
    write_pressed("pressed.iso", key);
    write_keys(key);
    write_ciso("gamecube.iso", "ciso");
    write_wbfs("wii.iso", "wbfs");
    write_gcz("gamecube.iso", "gcz");
    write_rvz("gamecube.iso", "rvz", WIA_ZSTD);
}

TEST(an_image_that_is_cut_off_is_called_that) {
    write_containers();
    static const char *const paths[] = {"gamecube.iso", "wii.iso", "pressed.iso", "ciso",
                                        "wbfs",         "gcz",     "rvz"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Bytes image = bytes_in(paths[i]);
        /* The last sector of a plain image is mostly padding. */
        for (size_t size = image.size - (i < 3 ? 0x10000 : 1); size > 0x20; size = size * 2 / 3) {
            put("cut", image.data, size);
            assert_unreadable("cut", ERROR_DAMAGED, "cut off");
        }
        file_free(&image);
    }
}

TEST(damage_that_a_checksum_covers_is_found) {
    write_containers();
    flip("gcz", 20000);
    assert_unreadable("gcz", ERROR_DAMAGED, "checksum");
    flip("pressed.iso", SAMPLE_PARTITION_DATA + 0x1A000);
    assert_unreadable("pressed.iso", ERROR_DAMAGED, "0xa8000 does not match its hashes");
    flip("rvz", 0x124);
    assert_unreadable("rvz", ERROR_DAMAGED, "does not decompress");
    flip("rvz", 0x60);
    assert_unreadable("rvz", ERROR_DAMAGED, "header");
}

TEST(a_scrubbed_sector_reads_as_zeros) {
    static uint8_t sector[0x8000], read[0x7C00];
    write_containers();
    Bytes image = bytes_in("pressed.iso");
    size_t count = (image.size - SAMPLE_PARTITION_DATA) / sizeof sector;
    uint8_t size[4];
    store_be32(size, (count + 1) * sizeof sector / 4);
    patch("pressed.iso", SAMPLE_PARTITION + 0x2BC, size, sizeof size);
    patch("pressed.iso", image.size, sector, sizeof sector);
    file_free(&image);
    Error error;
    Disc *disc = disc_open("pressed.iso", &error);
    DiscVolume *volume = disc_open_game(disc, &error);
    assert_true(disc_volume_read(volume, count * sizeof read, read, sizeof read, &error));
    assert_memory_equal(read, sector, sizeof read);
    disc_volume_close(volume);
    disc_close(disc);
}

TEST(an_encrypted_image_says_what_it_needs) {
    write_pressed("pressed.iso", key);
    assert_unreadable("pressed.iso", ERROR_UNSUPPORTED,
                      "ferry/keys.bin. RVZ images and extracted folders need no key");
    write_keys("some other key..");
    assert_unreadable("pressed.iso", ERROR_DAMAGED, "lacks the common key");
    patch("pressed.iso", SAMPLE_PARTITION + 0x1F1, "\1", 1);
    assert_unreadable("pressed.iso", ERROR_DAMAGED, "lacks the Korean key");
    patch("ferry/keys.bin", 0x274, key, sizeof key);
    assert_sample("pressed.iso", "iso", true);
    put("ferry/keys.bin", key, sizeof key);
    assert_unreadable("pressed.iso", ERROR_DAMAGED, "has 16 bytes");
}

TEST(other_kinds_of_file_are_named) {
    patch("gamecube.iso", 0x200, "NKIT v01", 8);
    write_gcz("gamecube.iso", "nkit.gcz");
    assert_unreadable("gamecube.iso", ERROR_UNSUPPORTED, "NKit");
    assert_unreadable("nkit.gcz", ERROR_UNSUPPORTED, "NKit");
    put("channel", "\0\0\0\x20Is\0\0", 8);
    assert_unreadable("channel", ERROR_UNSUPPORTED, "WAD");
    put("handheld", (uint8_t[0x9000]){"CISO\x18"}, 0x9000);
    assert_unreadable("handheld", ERROR_FOREIGN, "another console");
    assert_unreadable("wii/files", ERROR_FOREIGN, "sys/boot.bin");
    assert_unreadable("absent", ERROR_SYSTEM, "No such file");
    unlink("wii/sys/main.dol");
    assert_unreadable("wii", ERROR_SYSTEM, "sys/main.dol");
}

TEST(a_name_never_leads_out_of_the_folder) {
    static const char *const names[] = {"..", ".", "", "../..", "/x", "a/b"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        replace("stage", names[i]);
        assert_unreadable("bad.iso", ERROR_DAMAGED, "not that of a file in a folder");
    }
    replace("noise.bin", "../../../");
    assert_unreadable("bad.iso", ERROR_DAMAGED, "'../../../'");
    replace("zeros", "stage");
    assert_unreadable("bad.iso", ERROR_DAMAGED, "lists files/stage twice");
}

TEST(a_folder_serves_nothing_from_outside_itself) {
    Error error;
    run("ln -s ../../wii.iso gamecube/files/link");
    assert_unreadable("gamecube", ERROR_UNSUPPORTED, "files/link is a link that leads out");
    run("ln -sf . gamecube/files/link");
    assert_unreadable("gamecube", ERROR_SYSTEM, "levels of symbolic links");
    run("ln -sfn zeros gamecube/files/link; mkfifo wii/files/pipe");
    assert_sample("gamecube", "folder", false);
    assert_unreadable("wii", ERROR_UNSUPPORTED, "neither a file nor a folder");

    assert_true(disc_extract("gamecube.iso", "listed", NULL, NULL, &error));
    Bytes table = bytes_in("listed/sys/fst.bin");
    const uint8_t *name = memmem(table.data, table.size, "_last", 5);
    patch("listed/sys/fst.bin", name - table.data, "../up", 5);
    put("listed/up", "bad", 3);
    file_free(&table);
    run("rm gamecube/files/link");
    assert_sample("listed", "folder", false);
}

TEST(extracting_replaces_nothing_and_an_interruption_leaves_nothing) {
    Error error;
    atomic_bool interrupted = true;
    run("mkdir -p mine/sys kept; echo notes >kept/notes");
    assert_false(disc_extract("gamecube.iso", "mine", NULL, NULL, &error));
    assert_contains(error.message, "mine/sys is already there");
    assert_false(disc_extract("gamecube.iso", "kept", NULL, &interrupted, &error));
    assert_contains(error.message, "interrupted");
    run("test \"$(find mine kept | xargs)\" = 'mine mine/sys kept kept/notes'");
    assert_true(disc_extract("gamecube.iso", "kept", NULL, NULL, &error));
    run("test \"$(ls -A kept | xargs)\" = 'files notes sys'");
}

/* Returns whether the game could be opened and the start of each file read. */
static bool read_through(const char *path) {
    static uint8_t buffer[0x9000];
    Error error = {0};
    Disc *disc = disc_open(path, &error);
    DiscVolume *volume = disc ? disc_open_game(disc, &error) : NULL;
    bool sound = volume != NULL;
    for (size_t i = 0; sound && i < disc_volume_contents(volume)->files.count; i++) {
        DiscExtent extent = disc_volume_contents(volume)->files.items[i].extent;
        assert_true(disc_volume_block_end(volume, extent.offset) > extent.offset);
        sound = disc_volume_read(volume, extent.offset, buffer, MIN(extent.size, sizeof buffer),
                                 &error);
    }
    assert_true(sound || (error.kind != ERROR_NONE && strstr(error.message, path)));
    disc_volume_close(volume);
    disc_close(disc);
    return sound;
}

/* A stretch of a file that steers a parser; a negative start counts from the end. */
typedef struct Target {
    const char *image, *file;
    long start, size;
} Target;

static void fuzz(Target target, int rounds, unsigned *seed) {
    const char *path = target.file ? target.file : target.image;
    Bytes file = bytes_in(path);
    size_t start = target.start < 0 ? file.size + target.start : (size_t)target.start;
    uint8_t *copy = alloc_zeroed(file.size, 1);
    memcpy(copy, file.data, file.size);
    bool is_wia = memcmp(copy, "WIA", 3) == 0 || memcmp(copy, "RVZ", 3) == 0;
    int refused = 0;
    for (int round = 0; round <= rounds; round++) {
        memcpy(copy + start, file.data + start, target.size);
        for (int edits = round < rounds ? 1 + rand_r(seed) % 4 : 0; edits > 0; edits--) {
            static const uint8_t edges[] = {0, 1, 0x7F, 0x80, 0xFF};
            copy[start + rand_r(seed) % target.size] =
                rand_r(seed) % 2 ? edges[rand_r(seed) % sizeof edges] : rand_r(seed);
        }
        if (is_wia) {
            rehash_wia(copy);
            patch(path, 0, copy, 0x48);
        }
        patch(path, start, copy + start, target.size);
        refused += !read_through(target.image);
    }
    assert_true(read_through(target.image));
    /* A folder's own table is only advice on where its files lie. */
    if (refused == 0 && !strstr(path, "fst.bin"))
        fail_msg("no change to %s at %ld was refused", path, target.start);
    free(copy);
    file_free(&file);
}

/* FERRY_ROUNDS asks for a longer run. */
TEST(changed_bytes_give_an_error_or_a_disc) {
    Error error;
    write_containers();
    write_rvz("gamecube.iso", "plain.rvz", WIA_NONE);
    assert_true(disc_extract("wii.iso", "folder", NULL, NULL, &error));
    write_with_wit();
    static const Target targets[] = {
        {"gamecube.iso", NULL, 0x420, 0x10},
        {"gamecube.iso", NULL, 0x2450, 0x150},
        {"gamecube.iso", NULL, 0x2700, 0xC0},
        {"wii.iso", NULL, 0x40000, 0x28},
        {"pressed.iso", NULL, SAMPLE_PARTITION + 0x2A4, 0x1C},
        {"ciso", NULL, 4, 0x20},
        {"wbfs", NULL, 4, 12},
        {"wbfs", NULL, 0x300, 0x40},
        {"1.wdf", NULL, 8, 0x30},
        {"1.wdf", NULL, -0x100, 0x100},
        {"gcz", NULL, 8, 0x80},
        {"rvz", NULL, 4, 0x180},
        {"plain.rvz", NULL, -0x80, 0x80},
        {"plain.rvz", NULL, 0x8124, 0x440},
        {"wii.wia", NULL, 0xD8, 0x80},
        {"bzip2.wia", NULL, 0xFC, 0x80},
        {"lzma.wia", NULL, 0x11C, 0x20},
        {"lzma2.wia", NULL, 0x11C, 0x20},
        {"folder", "folder/sys/main.dol", 0, 0x100},
        {"folder", "folder/sys/fst.bin", 0, 0xA0},
    };
    const char *rounds = getenv("FERRY_ROUNDS");
    unsigned seed = 1;
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        fuzz(targets[i], rounds ? (int)strtol(rounds, NULL, 10) : 60, &seed);
}

int main(void) {
    return RUN_TESTS(.set_up = sample_start, .tear_down = folder_teardown);
}
