/* The command line, read as devkitPro's start-up code reads it. */
#include "base/file.h"
#include "console/console.h"
#include "support/folder.h"

enum { ENTRY = 0x4000, MARK = 0x5F617267, WRITE_HID4 = 0x7C73FBA6, NOP = 0x60000000 };
enum { TEXT = 0x100, TEXT_ADDRESS = 0x48, TEXT_SIZE = 0x90, ENTRY_POINT = 0xE0 };

static Error error;

static void put_program(const char *path, uint32_t mark, uint32_t last) {
    const uint32_t code[] = {0x48000020 /* b +32 */, mark, 0, 0, 0, 0, 0, 0, last};
    uint8_t file[TEXT + sizeof code] = {0};
    store_be32(file, TEXT);
    store_be32(file + TEXT_ADDRESS, 0x80000000 + ENTRY);
    store_be32(file + TEXT_SIZE, sizeof code);
    store_be32(file + ENTRY_POINT, 0x80000000 + ENTRY);
    for (size_t i = 0; i < COUNT_OF(code); i++)
        store_be32(file + TEXT + 4 * i, code[i]);
    put_file(path, (Bytes){file, sizeof file});
}

/* `expected` is NULL if the program must be left alone. */
static void check_line(const char *path, ConsoleOptions options, const char *expected) {
    ConsoleGame game;
    assert_true(console_open(path, &game, &error));
    Console *console = console_create(game, &options, &error);
    assert_non_null(console);
    const uint8_t *ram = machine_ram(console_machine(console), 0, 2 * ENTRY);
    assert_int_equal(load_be32(ram + ENTRY + 8), expected ? MARK : 0);
    assert_int_equal(load_be32(ram + ENTRY + 16), expected ? strlen(expected) + 1 : 0);
    if (expected)
        assert_string_equal((const char *)ram + (load_be32(ram + ENTRY + 12) - 0x80000000),
                            expected);
    console_destroy(console);
    console_close(&game);
}

TEST(a_program_on_the_card_is_told_its_path) {
    assert_true(file_make_folder("sd/apps/My game", &error));
    put_program("sd/apps/My game/boot.dol", MARK, WRITE_HID4);
    put_program("sd/cube.dol", MARK, NOP);
    assert_int_equal(symlink("sd/apps/My game", "link"), 0);
    const char *wii = "sd:/apps/My game/boot.dol";
    check_line("sd/apps/My game/boot.dol", (ConsoleOptions){.sd_folder = "sd/"}, wii);
    check_line("link/boot.dol", (ConsoleOptions){.saves_folder = "."}, wii);
    check_line("sd/cube.dol", (ConsoleOptions){.sd_folder = "sd"}, "cardb:/cube.dol");
    check_line("sd/cube.dol", (ConsoleOptions){.sd_folder = "sd", .sd_slot = CONSOLE_SD_SLOT_A},
               "carda:/cube.dol");
}

TEST(any_other_is_told_a_name_with_no_device) {
    assert_true(file_make_folder("sd", &error));
    put_program("sd.dol", MARK, WRITE_HID4);
    check_line("sd.dol", (ConsoleOptions){.sd_folder = "sd"}, "boot.dol");
    check_line("sd.dol", (ConsoleOptions){0}, "boot.dol");
}

TEST(a_program_without_the_mark_is_not_changed) {
    put_program("plain.dol", NOP, NOP);
    check_line("plain.dol", (ConsoleOptions){.sd_folder = "."}, NULL);
}

int main(void) {
    return RUN_TESTS(.set_up = folder_setup, .tear_down = folder_teardown);
}
