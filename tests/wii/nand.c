/* The flash memory's files, and the folder that follows them. */
#include "base/crc16.h"
#include "wii/rig.h"

#include <stdio.h>

#define DATA "/title/00010001/54455354/data"

enum { CREATE_FOLDER = 3, READ_FOLDER, DELETE = 7, RENAME, CREATE_FILE, GET_USAGE = 12 };

static const ConsoleOptions stored = {.saves_folder = "saves"};

static int32_t fs_call(uint32_t code, IosBuffer in) {
    int32_t fs = open_path("/dev/fs", 0), result = control(fs, code, in, NOTHING);
    call(IOS_CLOSE, fs, 0, 0);
    return result;
}

static int32_t create(uint32_t code, const char *path) {
    char block[0x4C] = {0};
    snprintf(block + 6, IOS_PATH_SIZE, "%s", path);
    return fs_call(code, place(block, sizeof block));
}

static int32_t move(const char *from, const char *to) {
    char paths[2][IOS_PATH_SIZE] = {0};
    snprintf(paths[0], IOS_PATH_SIZE, "%s", from);
    snprintf(paths[1], IOS_PATH_SIZE, "%s", to);
    return fs_call(RENAME, place(paths, sizeof paths));
}

/* Returns the file, still open. */
static int32_t write_text(const char *path, const char *text) {
    create(CREATE_FILE, path);
    int32_t file = open_path(path, 3);
    assert_int_equal(call(IOS_WRITE, file, place_path(text).address, strlen(text)), strlen(text));
    return file;
}

static void save(const char *path, const char *text) {
    call(IOS_CLOSE, write_text(path, text), 0, 0);
}

static IosBuffer load(const char *path) {
    IosBuffer buffer = place(NULL, 1 << 20);
    int32_t file = open_path(path, 1);
    assert_true(file >= 0);
    buffer.size = call(IOS_READ, file, buffer.address, buffer.size);
    call(IOS_CLOSE, file, 0, 0);
    return buffer;
}

TEST(files_are_written_sought_and_read_as_their_mode_allows) {
    IosBuffer out = place(NULL, 32);
    int32_t file = write_text(DATA "/a", "0123456789");
    assert_int_equal(call(IOS_SEEK, file, -4, 2), 6);
    assert_int_equal(call(IOS_SEEK, file, 5, 1), NAND_INVALID);
    assert_int_equal(call(IOS_READ, file, out.address, out.size), 4);
    assert_string_equal((char *)out.data, "6789");
    assert_int_equal(control(file, 11, NOTHING, out), IOS_OK);
    assert_memory_equal(out.data, WORDS(10, 10).data, 8);
    assert_int_equal(call(IOS_WRITE, open_path(DATA "/a", 1), out.address, 1), NAND_DENIED);
    assert_int_equal(fs_call(DELETE, place_path(DATA "/a")), NAND_IN_USE);
    assert_int_equal(open_path(DATA "/b", 1), NAND_ABSENT);
}

TEST(paths_keep_to_the_consoles_limits) {
    assert_int_equal(create(CREATE_FILE, "/tmp/thirteen_long"), NAND_INVALID);
    assert_int_equal(create(CREATE_FILE, "tmp/a"), NAND_INVALID);
    assert_int_equal(create(CREATE_FILE, "/tmp//a"), NAND_INVALID);
    assert_int_equal(create(CREATE_FILE, "/none/a"), NAND_ABSENT);
    assert_int_equal(create(CREATE_FOLDER, "/tmp"), NAND_EXISTS);
    assert_int_equal(create(CREATE_FOLDER, "/a/b/c/d/e/f/g/h/i"), NAND_TOO_DEEP);
    assert_int_equal(fs_call(DELETE, place_path("/")), NAND_INVALID);
    assert_int_equal(fs_call(DELETE, place_path("/title")), NAND_DENIED);
    save("/tmp/a", "a");
    assert_int_equal(move("/tmp/a", "/tmp/b"), NAND_INVALID);
    assert_int_equal(move("/tmp", "/tmp/inside"), NAND_INVALID);
}

TEST(a_folder_is_listed_newest_first_and_measured) {
    save(DATA "/old", "1");
    create(CREATE_FOLDER, DATA "/new");
    save(DATA "/new/deep", "2");
    int32_t fs = open_path("/dev/fs", 0);
    IosBuffer count = place(NULL, 4), nodes = place(NULL, 4), names = place(NULL, 26);
    assert_int_equal(VECTORS(fs, READ_FOLDER, 1, place_path(DATA), count), IOS_OK);
    assert_int_equal(load_be32(count.data), 2);
    assert_int_equal(VECTORS(fs, READ_FOLDER, 2, place_path(DATA), count, names, count), IOS_OK);
    assert_memory_equal(names.data, "new\0old", 8);
    assert_int_equal(VECTORS(fs, GET_USAGE, 2, place_path(DATA), count, nodes), IOS_OK);
    assert_int_equal(load_be32(count.data), 2);
    assert_int_equal(load_be32(nodes.data), 4);
}

TEST(a_save_is_stored_soon_and_the_one_before_is_kept) {
    rig_start(stored);
    run_frames(40);
    assert_false(exists("saves"));
    save(DATA "/slot", "first");
    run_frames(40);
    assert_file("saves/wii" DATA "/slot", "first");
    rig_start(stored);
    assert_memory_equal(load(DATA "/slot").data, "first", 5);
    save("/tmp/slot", "second");
    assert_int_equal(move("/tmp/slot", DATA "/slot"), IOS_OK);
    save("/tmp/left", "over");
    rig_stop();
    assert_file("saves/wii" DATA "/slot", "second");
    assert_file("saves/wii.previous" DATA "/slot", "first");
    assert_false(exists("saves/wii/tmp") || exists("saves/wii/shared2"));
}

TEST(stopping_at_any_step_leaves_the_old_save_or_the_new) {
    for (unsigned steps = 1; steps <= 4; steps++) {
        put_file("saves/wii" DATA "/slot", bytes_of_text("old"));
        rig_start(stored);
        fs_call(DELETE, place_path(DATA "/slot"));
        if (steps > 1)
            create(CREATE_FILE, DATA "/slot");
        int32_t file = steps > 2 ? write_text(DATA "/slot", "new") : -1;
        if (steps > 3)
            call(IOS_CLOSE, file, 0, 0);
        rig_stop();
        assert_file(steps == 1 ? "saves/wii.previous" DATA "/slot" : "saves/wii" DATA "/slot",
                    steps == 4 ? "new" : "old");
    }
}

TEST(odd_names_and_links_lead_nowhere_else) {
    put_file("outside/file", bytes_of_text("mine"));
    put_file("saves/wii/sys/notes that are not the game's.txt", bytes_of_text("mine"));
    assert_int_equal(symlink("../../outside", "saves/wii/link"), 0);
    rig_start(stored);
    assert_int_equal(open_path("/link/file", 1), NAND_ABSENT);
    assert_int_equal(open_path("/../../outside/file", 1), NAND_ABSENT);
    assert_int_equal(create(CREATE_FOLDER, "/.."), IOS_OK);
    save("/../a__b:\xFF", "odd");
    fs_call(DELETE, place_path("/sys"));
    rig_start(stored);
    assert_file("saves/wii/__2e____2e__/a__5f____5f__b__3a____ff__", "odd");
    assert_int_equal(load("/../a__b:\xFF").size, 3);
    assert_int_equal(create(CREATE_FOLDER, "/link"), IOS_OK);
    save("/link/file", "the game's");
    rig_stop();
    assert_file("outside/file", "mine");
    assert_file("saves/wii/sys/notes that are not the game's.txt", "mine");
}

TEST(dolphins_saves_are_imported_as_copies) {
    put_file("Wii/title/00010000/52534245/data/save.dat", bytes_of_text("one"));
    put_file("Wii/title/00010000/52534245/content/title.tmd", bytes_of_text("no save"));
    put_file("Wii/title/00010004/524d4345/data/rksys.dat", bytes_of_text("two"));
    put_file("Wii/title/00000001/00000002/data/setting.txt", bytes_of_text("no save"));
    rig_start((ConsoleOptions){.saves_folder = "all", .import_path = "Wii"});
    assert_file("all/wii/title/00010000/52534245/data/save.dat", "one");
    assert_file("all/wii/title/00010004/524d4345/data/rksys.dat", "two");
    assert_false(exists("all/wii/title/00010000/52534245/content") ||
                 exists("all/wii/title/00000001"));
    es_start_title(wii, 0x00010004524D4345, (Bytes){0}, (Bytes){0});
    save("/title/00010004/524d4345/data/rksys.dat", "played on");
    rig_start((ConsoleOptions){.saves_folder = "all", .import_path = "Wii"});
    assert_file("all/wii/title/00010004/524d4345/data/rksys.dat", "played on");
    assert_file("Wii/title/00010004/524d4345/data/rksys.dat", "two");
    rig_start((ConsoleOptions){.import_path = "Wii/title/00010000/52534245/data/"});
    assert_int_equal(load("/title/00010000/52534245/data/save.dat").size, 3);
    put_file("elsewhere/52534245/data/save.dat", bytes_of_text("three"));
    rig_start((ConsoleOptions){.import_path = "elsewhere/52534245"});
    assert_int_equal(load("/title/00010000/52534245/data/save.dat").size, 5);
}

/* The first byte of an item's value. */
static const uint8_t *item(IosBuffer file, const char *name) {
    for (unsigned i = 0; i < load_be16(file.data + 4); i++) {
        const uint8_t *at = file.data + load_be16(file.data + 6 + 2 * i);
        if ((*at & 0x1FU) + 1 == strlen(name) && memcmp(at + 1, name, strlen(name)) == 0)
            return at + 1 + strlen(name);
    }
    fail_msg("no %s", name);
    return file.data;
}

TEST(the_system_files_follow_the_options) {
    rig_start((ConsoleOptions){.region = CONSOLE_PAL,
                               .widescreen = true,
                               .only_50_hertz = true,
                               .language = LANGUAGE_FRENCH});
    IosBuffer file = load("/shared2/sys/SYSCONF");
    assert_int_equal(file.size, 0x4000);
    assert_memory_equal(file.data + file.size - 4, "SCed", 4);
    assert_true(*item(file, "IPL.AR") == 1 && *item(file, "IPL.E60") == 0);
    assert_int_equal(*item(file, "IPL.LNG"), 3);
    assert_memory_equal(item(file, "BT.DINF"), "\x04\x60\x04", 3);
    file = load("/title/00000001/00000002/data/setting.txt");
    for (uint32_t i = 0, key = 0x73B5DBFA; i < file.size; i++, key = key << 1 | key >> 31)
        file.data[i] ^= key;
    assert_contains((char *)file.data, "VIDEO=PAL\r\nGAME=EU\r\n");
    file = load("/shared2/menu/FaceLib/RFL_DB.dat");
    assert_int_equal(file.size, 779968);
    assert_int_equal(crc16(file.data, 0x1F1E0), 0);
    assert_int_equal(crc16((const uint8_t *)"123456789", 9), 0x31C3);
}

TEST(wiiconnect24_has_valid_settings_with_the_number_that_its_daemon_gives) {
    IosBuffer file = load("/shared2/wc24/nwc24msg.cfg"), out = place(NULL, 32);
    assert_int_equal(file.size, 0x400);
    assert_memory_equal(file.data, "WcCf\0\0\0\x08", 8);
    uint32_t sum = 0;
    for (unsigned at = 0; at < 0x3FC; at += 4)
        sum += load_be32(file.data + at);
    assert_int_equal(load_be32(file.data + 0x3FC), sum);
    assert_int_equal(control(open_path("/dev/net/kd/request", 0), 0x0F, NOTHING, out), IOS_OK);
    assert_int_equal((int32_t)load_be32(out.data), -35);
    assert_memory_equal(out.data + 4, file.data + 8, 8);
}

TEST(wiiconnect24s_lists_are_empty_until_a_game_changes_one) {
    rig_start(stored);
    assert_memory_equal(load("/shared2/wc24/nwc24fl.bin").data, "WcFl\0\0\0\2\0\0\0\x64", 12);
    assert_memory_equal(load("/shared2/wc24/nwc24fls.bin").data, "WcFs\0\0\0\2", 8);
    assert_memory_equal(load("/shared2/wc24/nwc24dl.bin").data + 0x10, "\0\x20\0\x08\0\x78", 6);
    assert_true(open_path("/shared2/wc24/mbox/wc24recv.mbx", 1) >= 0);
    IosBuffer index = load("/shared2/wc24/mbox/wc24send.ctl");
    unsigned entries = 0;
    for (uint32_t at = load_be32(index.data + 0x1C); at; at = load_be32(index.data + at + 0x0C))
        assert_in_range(++entries, 1, 127);
    assert_true(entries == 127 && load_be32(index.data + 0x0C) == 127);
    call(IOS_CLOSE, write_text("/shared2/wc24/nwc24dl.bin", "mine"), 0, 0);
    rig_start(stored);
    assert_memory_equal(load("/shared2/wc24/nwc24dl.bin").data, "mine", 4);
    assert_false(exists("saves/wii/shared2/wc24/nwc24fl.bin"));
}

TEST(a_game_reads_the_save_of_another_and_cannot_change_it) {
#define OTHER "/title/00010000/52534245/data"
    put_file("saves/wii" OTHER "/save.dat", bytes_of_text("theirs"));
    rig_start(stored);
    assert_int_equal(load(OTHER "/save.dat").size, 6);
    int32_t file = open_path(OTHER "/save.dat", 3);
    assert_int_equal(call(IOS_WRITE, file, place_path("ours").address, 4), NAND_DENIED);
    call(IOS_CLOSE, file, 0, 0);
    assert_int_equal(create(CREATE_FILE, OTHER "/more.dat"), NAND_DENIED);
    assert_int_equal(create(CREATE_FILE, "/title/00010004"), NAND_DENIED);
    assert_int_equal(create(CREATE_FOLDER, OTHER), NAND_EXISTS);
    save("/tmp/more.dat", "ours");
    assert_int_equal(move("/tmp/more.dat", OTHER "/more.dat"), NAND_DENIED);
    rig_stop();
    assert_file("saves/wii" OTHER "/save.dat", "theirs");
    assert_false(exists("saves/wii" OTHER "/more.dat"));
}

int main(void) {
    return RUN_TESTS(.set_up = rig_set_up, .tear_down = rig_tear_down);
}
