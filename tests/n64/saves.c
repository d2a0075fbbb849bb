#include "n64/rig.h"

#include "base/file.h"

#include <unistd.h>
#include <zlib.h>

enum { CARTRIDGE = 4, COMBINED_SIZE = 0x48800, COMBINED_SRAM = 0x20800 };

#define FOLDER "n64-saves"
#define SMALL_EEPROM "\0ED\0\x10"

static ConsoleOptions kept = {.saves_folder = FOLDER};
static Error error;

static int clear(void **state) {
    rig_stop(state);
    file_remove_tree(FOLDER);
    return !file_make_folder(FOLDER, &error);
}

static void command_flash(uint32_t command) {
    n64_pi_store(rig.n64, RIG_SAVE + 0x10000, command);
    rig_run(1000);
}

TEST(sram_and_its_banks_are_kept_and_nothing_else_gets_a_file) {
    rig_start("NFYE", kept);
    rig_write_cartridge(RIG_SAVE + 0x7FF8, "the last", 8);
    rig_write_cartridge(RIG_SAVE + 0x87FF8, "3rd bank", 8);
    rig_start("NFYE", kept);
    assert_memory_equal(rig_read_cartridge(RIG_SAVE + 0x7FF8, 8), "the last", 8);
    assert_memory_equal(rig_read_cartridge(RIG_SAVE + 0x87FF8, 8), "3rd bank", 8);
    assert_int_equal(count_files(FOLDER "/n64/*"), 1);
    assert_int_equal(count_files(FOLDER "/n64/NFYE-*.sram"), 1);
}

TEST(a_command_makes_it_flash_memory) {
    uint8_t page[N64_FLASH_PAGE] = "a page";
    rig_start("NFYE", kept);
    command_flash(0xE1000000);
    assert_memory_equal(rig_read_cartridge(RIG_SAVE, 8), "\x11\x11\x80\x01\0\xC2\0\x1E", 8);
    command_flash(0xB4000000);
    rig_write_cartridge(RIG_SAVE, page, sizeof page);
    command_flash(0xA5000000 | 1022);
    command_flash(0xA5000000 | 1023);
    command_flash(0xA5000000 | 1);
    assert_int_equal(n64_pi_load(rig.n64, RIG_SAVE) & 0xFF, 4);
    command_flash(0x4B000000 | 100);
    command_flash(0x78000000);
    rig_start("NFYE", kept);
    assert_memory_equal(rig_read_cartridge(RIG_SAVE + 1022 * 64, 256) + 128, page, sizeof page);
    assert_int_equal(*rig_read_cartridge(RIG_SAVE + 64, 8), 0xFF);
    assert_int_equal(count_files(FOLDER "/n64/*"), 1);
}

TEST(an_eeprom_that_was_taken_for_small_keeps_all_and_grows) {
    rig_start(SMALL_EEPROM, kept);
    assert_int_equal(rig_ask(CARTRIDGE, "\0", 1, 3)[1], 0x80);
    rig_ask(CARTRIDGE, "\5\0the 1st.", 10, 1);
    rig_ask(CARTRIDGE, "\5\xC0the rest", 10, 1);
    rig_start(SMALL_EEPROM, kept);
    assert_int_equal(rig_ask(CARTRIDGE, "\0", 1, 3)[1], 0xC0);
    assert_memory_equal(rig_ask(CARTRIDGE, "\4\0", 2, 8), "the 1st.", 8);
    assert_memory_equal(rig_ask(CARTRIDGE, "\4\xC0", 2, 8), "the rest", 8);
}

TEST(a_save_that_is_cut_short_is_refused_and_left_alone) {
    rig_start("NFYE", kept);
    rig_write_cartridge(RIG_SAVE, "precious", 8);
    char *path = alloc_printf("%s", rig.n64->saves[N64_SRAM].path);
    rig_stop(NULL);
    assert_int_equal(truncate(path, 100), 0);
    assert_false(rig_try("NFYE", kept, &error));
    assert_contains(error.message, path);
    assert_int_equal(error.kind, ERROR_DAMAGED);
    assert_int_equal(access(path, F_OK), 0);
    free(path);
}

static bool import(const char *path, const void *bytes, size_t size) {
    put_file(path, (Bytes){bytes, size});
    return rig_try("NFYE", (ConsoleOptions){.saves_folder = FOLDER, .import_path = path}, &error);
}

TEST(mupen64plus_files_come_in_together_and_replace_nothing) {
    static uint8_t sram[N64_SRAM_BANK] = "dcbahgfe", eeprom[N64_SMALL_EEPROM_SIZE] = "as it is";
    put_file(FOLDER "/My game.eep", (Bytes){eeprom, sizeof eeprom});
    assert_true(import(FOLDER "/My game.sra", sram, sizeof sram));
    sram[0] = 0;
    assert_true(import(FOLDER "/Older.SRA", sram, sizeof sram));
    assert_memory_equal(rig_read_cartridge(RIG_SAVE, 8), "abcdefgh", 8);
    assert_memory_equal(rig_ask(CARTRIDGE, "\4\0", 2, 8), "as it is", 8);
    assert_false(import(FOLDER "/short.mpk", sram, 1000));
    assert_contains(error.message, "short.mpk: 1000 bytes");
    assert_false(import(FOLDER "/card.raw", sram, sizeof sram));
    assert_int_equal(error.kind, ERROR_FOREIGN);
}

TEST(retroarchs_file_gives_only_what_was_written_compressed_or_not) {
    static uint8_t plain[COMBINED_SIZE], packed[COMBINED_SIZE] = "#RZIPv\1#";
    memcpy(plain + COMBINED_SRAM, "dcbahgfe", 9);
    uLongf size = sizeof packed - 24;
    assert_int_equal(compress(packed + 24, &size, plain, sizeof plain), Z_OK);
    store_be32(packed + 20, __builtin_bswap32(size));
    for (unsigned compressed = 0; compressed < 2; compressed++) {
        clear(NULL);
        assert_true(import(FOLDER "/game.srm", compressed ? packed : plain,
                           compressed ? 24 + size : sizeof plain));
        assert_memory_equal(rig_read_cartridge(RIG_SAVE, 8), "abcdefgh", 8);
        assert_int_equal(count_files(FOLDER "/n64/*"), 1);
    }
    assert_false(import(FOLDER "/game.srm", packed, 23 + size));
    assert_int_equal(error.kind, ERROR_DAMAGED);
}

static void visit(void *context, State *state) {
    n64_state(context, state);
}

TEST(a_state_never_takes_back_a_save) {
    Bytes records;
    rig_start("NFYE", kept);
    rig_write_cartridge(RIG_SAVE, "level 01", 8);
    assert_true(state_save(visit, rig.n64, &records, &error));
    rig_write_cartridge(RIG_SAVE, "level 99", 8);
    assert_true(state_load(visit, rig.n64, records, STATE_VERSION, &error));
    assert_memory_equal(rig_read_cartridge(RIG_SAVE, 8), "level 99", 8);

    assert_true(
        state_load(visit, rig_start("NFYE", (ConsoleOptions){0}), records, STATE_VERSION, &error));
    assert_memory_equal(rig_read_cartridge(RIG_SAVE, 8), "level 01", 8);
    rig_start("NFYE", (ConsoleOptions){.n64.unexpanded = true});
    assert_false(state_load(visit, rig.n64, records, STATE_VERSION, &error));
    assert_contains(error.message, "n64.memory=8");
    file_free(&records);
}

int main(void) {
    return RUN_TESTS(.set_up = clear, .tear_down = clear);
}
