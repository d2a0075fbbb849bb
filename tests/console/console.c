#include "console/console.h"
#include "base/file.h"
#include "support/testing.h"

#include <stdio.h>
#include <unistd.h>

extern const uint8_t boot_dol[], boot_elf[];
extern const size_t boot_dol_size, boot_elf_size;

static Error error;

static void take_text(void *stream, const char *line) {
    fprintf(stream, "%s|", line);
}

static void check_boot(Bytes file, ConsoleOptions options, int frames, const char *expected) {
    char text[256] = "";
    FILE *stream = fmemopen(text, sizeof text, "w");
    options.text_sink = take_text;
    options.sink_context = stream;
    Console *console = console_create((ConsoleGame){.program = file}, &options, &error);
    assert_non_null(console);
    for (int i = 0; i < frames + 2; i++) {
        assert_int_equal(console_finished(console), i >= frames);
        assert_true(console_run_frame(console, &error));
        assert_null(console_take_frame(console));
    }
    console_destroy(console);
    fclose(stream);
    assert_string_equal(text, expected);
}

TEST(a_program_boots_prints_and_exits) {
    check_boot((Bytes){boot_dol, boot_dol_size}, (ConsoleOptions){0}, 3,
               "magic 0d15ea5e ram 25165824 bus 162000000 standard 0|day 7305|unfinished|");
    check_boot((Bytes){boot_elf, boot_elf_size},
               (ConsoleOptions){.region = CONSOLE_PAL, .days_ahead = 30}, 3,
               "magic 0d15ea5e ram 25165824 bus 162000000 standard 1|day 7335|unfinished|");
}

TEST(a_program_has_one_id_in_either_format) {
    ConsoleInfo dol, elf;
    assert_true(console_identify((Bytes){boot_dol, boot_dol_size}, &dol, &error));
    assert_true(console_identify((Bytes){boot_elf, boot_elf_size}, &elf, &error));
    assert_string_equal(dol.console, "gamecube");
    assert_string_equal(elf.format, "elf");
    assert_int_equal(strlen(dol.id), 16);
    assert_string_equal(dol.id, elf.id);
}

TEST(a_wii_program_gets_a_wii) {
    Bytes file = {memcpy(alloc_zeroed(boot_dol_size, 1), boot_dol, boot_dol_size), boot_dol_size};
    store_be32((uint8_t *)file.data + 0x100, 0x7C73FBA6); /* mtspr HID4, r3 */
    ConsoleInfo info;
    assert_true(console_identify(file, &info, &error));
    assert_string_equal(info.console, "wii");
    Console *console = console_create((ConsoleGame){.program = file}, &(ConsoleOptions){0}, &error);
    assert_non_null(machine_ram(console_machine(console), 0x10000000, 64 << 20));
    console_destroy(console);
    file_free(&file);
}

TEST(other_files_are_refused_by_name_whatever_their_size) {
    const struct {
        const char *head, *named;
        off_t size;
        ErrorKind kind;
    } files[] = {
        {"", "empty", 0, ERROR_FOREIGN},
        {"Hello", "plain text", 5, ERROR_FOREIGN},
        {"\1\2\3", "not a kind of file", 1000, ERROR_FOREIGN},
        {"PK\3\4", "archive", 1000, ERROR_DAMAGED},
        {"\x80\x37\x12\x40", "larger than the limit", 300 << 20, ERROR_UNSUPPORTED},
    };
    const char *path = "refused.dol";
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        put_file(path, bytes_of_text(files[i].head));
        assert_int_equal(truncate(path, files[i].size), 0);
        Bytes file;
        assert_false(console_read_file(path, &file, &error));
        assert_int_equal(error.kind, files[i].kind);
        assert_contains(error.message, path);
        assert_contains(error.message, files[i].named);
    }
    unlink(path);
}

int main(void) {
    return RUN_TESTS();
}
