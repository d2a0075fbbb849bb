#include "base/alloc.h"
#include "base/file.h"
#include "formats/archive.h"
#include "formats/n64_rom.h"
#include "support/testing.h"

#include <archive.h>
#include <archive_entry.h>

enum { SIZE = 0x1400, LIMIT = 1 << 20 };

static uint8_t file[2 * SIZE], packed[8 * SIZE];
static Error error;

static Bytes make_rom(const char *code) {
    memset(file, 0, sizeof file);
    store_be32(file, 0x80371240);
    memcpy(file + 0x20, "A TITLE             ", 21);
    memcpy(file + 0x3B, code, 5);
    for (unsigned i = N64_ROM_BOOT_CODE; i < SIZE; i++)
        file[i] = i % 251;
    return (Bytes){file, SIZE};
}

/* Gives the boot code the sum by which a lock-out chip is known. */
static void sign(uint64_t sum) {
    for (unsigned at = N64_ROM_BOOT_CODE; at < N64_ROM_PROGRAM; at += 4) {
        store_be32(file + at, MIN(sum, UINT32_MAX));
        sum -= load_be32(file + at);
    }
}

TEST(order_and_padding_make_no_difference) {
    N64Rom first, other;
    assert_true(n64_rom_parse(make_rom("NFYP"), &first, &error));
    assert_string_equal(first.title, "A TITLE");
    assert_string_equal(first.code, "NFYP");
    assert_int_equal(first.bytes.size, N64_ROM_PROGRAM + N64_ROM_PROGRAM_SIZE);
    for (unsigned width = 2; width <= 4; width += 2) {
        make_rom("NFYP");
        memset(file + SIZE, 0xFF, SIZE);
        n64_reverse_groups(file, sizeof file, width);
        assert_true(n64_rom_parse((Bytes){file, sizeof file - 1}, &other, &error));
        assert_string_equal(other.order, width == 2 ? "v64" : "n64");
        assert_int_equal(other.hash, first.hash);
        assert_memory_equal(other.bytes.data, first.bytes.data, SIZE);
        n64_rom_free(&other);
    }
    n64_rom_free(&first);
    assert_false(n64_rom_parse((Bytes){file, 0x100}, &other, &error));
    assert_int_equal(error.kind, ERROR_DAMAGED);
}

TEST(the_header_and_the_boot_code_tell_the_cartridges_chips) {
    static const struct {
        const char *code;
        uint64_t sum;
        N64Lockout lockout;
        bool large_eeprom, has_fast3d;
    } cases[] = {
        {"NFYE", 0xD057C85244, N64_CIC_6102, false, false},
        {"NYSE", 0xD6D5BE5580, N64_CIC_6106, true, false},
        {"NFYE", 1, N64_CIC_OTHER, true, false},
        {"\0ED\0\x10", 1, N64_CIC_OTHER, false, false},
        {"../.", 0xD057C85244, N64_CIC_6102, true, false},
        {"../.", 0xD057C85244, N64_CIC_6102, false, true},
        {"\0ED\0\x20", 0xD057C85244, N64_CIC_6102, true, true},
        {"NYSE", 0xD6D5BE5580, N64_CIC_6106, true, true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        N64Rom rom;
        Bytes bytes = make_rom(cases[i].code);
        sign(cases[i].sum);
        if (cases[i].has_fast3d)
            memcpy(file + SIZE - 64, "RSP SW Version: 2.0G, 09-30-96", 31);
        assert_true(n64_rom_parse(bytes, &rom, &error));
        assert_int_equal(rom.lockout, cases[i].lockout);
        assert_int_equal(rom.large_eeprom, cases[i].large_eeprom);
        assert_int_equal(rom.was_repaired, rom.lockout == N64_CIC_6102);
        assert_null(strchr(rom.code, '/'));
        n64_rom_free(&rom);
    }
}

/* A text, and then so many copies of a ROM. */
static Bytes pack(const char *format, unsigned roms) {
    size_t size;
    struct archive *archive = archive_write_new();
    archive_write_set_format_by_name(archive, format);
    archive_write_set_bytes_in_last_block(archive, 1);
    archive_write_open_memory(archive, packed, sizeof packed, &size);
    for (unsigned i = 0; i <= roms; i++) {
        Bytes member = i ? make_rom("NFYE") : bytes_of_text("Read me");
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, i ? "folder/game.bin" : "notes.z64");
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, member.size);
        archive_write_header(archive, entry);
        archive_write_data(archive, member.data, member.size);
        archive_entry_free(entry);
    }
    archive_write_free(archive);
    return (Bytes){packed, size};
}

TEST(an_archive_gives_its_only_rom) {
    for (unsigned i = 0; i < 2; i++) {
        const char *format = i ? "zip" : "7zip";
        Bytes rom;
        assert_true(archive_unpack_only(pack(format, 1), FORMAT_N64_ROM, LIMIT, &rom, &error));
        assert_int_equal(rom.size, SIZE);
        assert_memory_equal(rom.data, file, SIZE);
        file_free(&rom);
        assert_false(archive_unpack_only(pack(format, 0), FORMAT_N64_ROM, LIMIT, &rom, &error));
        assert_contains(error.message, "no file");
        assert_false(archive_unpack_only(pack(format, 2), FORMAT_N64_ROM, LIMIT, &rom, &error));
        assert_contains(error.message, "more than one");
        assert_false(archive_unpack_only(pack(format, 1), FORMAT_N64_ROM, SIZE - 1, &rom, &error));
        assert_int_equal(error.kind, ERROR_UNSUPPORTED);
    }
}

TEST(a_damaged_archive_gives_the_right_rom_or_none) {
    unsigned seed = 3, refused = 0;
    for (unsigned round = 0; round < 300; round++) {
        Bytes archive = pack("zip", 1), rom;
        packed[rand_r(&seed) % archive.size] ^= 1 << rand_r(&seed) % 8;
        archive.size -= round % 2 ? rand_r(&seed) % archive.size : 0;
        if (archive_unpack_only(archive, FORMAT_N64_ROM, LIMIT, &rom, &error)) {
            assert_int_equal(rom.size, SIZE);
            assert_memory_equal(rom.data, file, SIZE);
            file_free(&rom);
        } else {
            refused++;
        }
    }
    assert_true(refused > 100);
}

int main(void) {
    return RUN_TESTS();
}
