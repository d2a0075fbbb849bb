#include "base/file.h"
#include "console/gamecube/font.h"
#include "console/rig.h"
#include "formats/unpack.h"

enum { CSR = 0x6800, MAR = 0x6804, LENGTH = 0x6808, CR = 0x680C, DATA = 0x6810 };
enum { SLOT_A = 1 << 7, ROM_CHIP = 2 << 7, TCINTMSK = 1 << 2, TCINT = 1 << 3, EXT = 1 << 12 };
enum { CLOCK = 0x20000000, SRAM = 0x20000100, UART = 0x20010000, BUFFER = 0x100000 };

static const uint32_t writing = 1U << 31;

static void send(uint32_t word, unsigned size) {
    write32(DATA, word);
    write32(CR, (size - 1) << 4 | 1 << 2 | 1);
    assert_false(read32(CR) & 1);
    assert_int_equal(read32(CR + 0x80), read32(CR));
}

static uint32_t receive(void) {
    write32(CR, 3 << 4 | 1);
    return read32(DATA);
}

static void command(uint32_t word) {
    write32(CSR, 0);
    write32(CSR, ROM_CHIP);
    send(word, 4);
}

static const uint8_t *read_by_dma(uint32_t word, uint32_t size) {
    command(word);
    write32(MAR, BUFFER);
    write32(LENGTH, size);
    write32(CR, 3);
    return rig.ram + BUFFER;
}

static void print(const char *text) {
    command(writing | UART);
    for (; *text; text++)
        send((uint32_t)*text << 24, 1);
}

TEST(the_clock_starts_in_2020_keeps_time_and_can_be_set) {
    command(CLOCK);
    assert_int_equal(receive(), (20 * 365 + 5) * 86400);
    command(writing | CLOCK);
    send(1000, 4);
    run_ticks(2500ULL * MILLISECOND);
    command(CLOCK);
    assert_int_equal(receive(), 1002);
}

TEST(asking_the_first_serial_port_for_its_id_takes_over_a_microsecond_a_bit) {
    enum { SERIAL_PORT = 4 << 7, MICROSECOND = MILLISECOND / 1000 };
    write32(CSR, SERIAL_PORT);
    write32(CR, 3 << 4 | 1);
    run_ticks(32 * MICROSECOND);
    assert_true(read32(CR) & 1);
    assert_false(read32(CSR) & TCINT);
    run_ticks(8 * MICROSECOND);
    assert_false(read32(CR) & 1);
    assert_true(read32(CSR) & TCINT);
    assert_int_equal(read32(DATA), 0);
}

TEST(the_settings_match_the_region_and_their_checksums) {
    for (ConsoleRegion region = CONSOLE_NTSC; region <= CONSOLE_PAL; region++) {
        rig_start(region);
        const uint8_t *sram = read_by_dma(SRAM, 64);
        assert_int_equal(sram[0x13], 0x2C | region);
        assert_int_equal(load_be32(sram), region ? 0x002DFFCF : 0x002CFFD0);
        assert_int_equal(memcmp(read_by_dma(0, 256) + 0x55, "PAL ", 4) == 0, region);
    }
}

TEST(settings_keep_what_is_written) {
    command(writing | (SRAM + (20 << 6)));
    send(0x11223344, 4);
    send(0x55667788, 1);
    assert_memory_equal(read_by_dma(SRAM, 64) + 20, "\x11\x22\x33\x44\x55\0", 6);
}

TEST(debug_text_comes_a_line_at_a_time_without_control_characters) {
    print("one\rtwo\r\nth");
    assert_string_equal(heard.text, "one|two|");
    print("ree\n\n\033[31;1m\tr\a\xC2\x9B\xC3\xA9"
          "d\r");
    assert_string_equal(heard.text, "one|two|three||\tr\xC3\xA9"
                                    "d|");
}

TEST(an_endless_line_is_split) {
    for (int i = 0; i <= DEBUG_TEXT_LIMIT; i++)
        print("x");
    assert_int_equal(strlen(heard.text), DEBUG_TEXT_LIMIT + 1);
}

TEST(a_slot_is_empty_but_its_transfers_end) {
    write32(CSR, SLOT_A | TCINTMSK);
    assert_false(read32(CSR) & EXT || raised(PI_EXI));
    send(0, 2);
    assert_int_equal(receive(), 0);
    assert_true(raised(PI_EXI));
    write32(CSR, TCINT | TCINTMSK);
    assert_false(raised(PI_EXI));
}

/* Finds the glyph as libogc does, in tiles of 8 by 8 pixels of two bits. */
static unsigned font_pixel(const uint8_t *font, uint8_t letter, unsigned x, unsigned y) {
    unsigned index = letter - load_be16(font + 2), columns = load_be16(font + 0x1A);
    x += index % columns * load_be16(font + 0x10);
    y += index / columns * load_be16(font + 0x12);
    unsigned tile = y / 8 * load_be16(font + 0x1E) / 8 + x / 8;
    uint16_t row = load_be16(font + load_be32(font + 0x24) + tile * 16 + y % 8 * 2);
    return font[0x2C + (row >> (14 - x % 8 * 2) & 3)];
}

TEST(the_rom_holds_a_font) {
    Bytes font = unpack_yay0((Bytes){read_by_dma(0x1FCF00 << 6, FONT_ROM_SIZE), FONT_ROM_SIZE});
    assert_int_equal(font.size, 0x10110);
    assert_int_equal(font_pixel(font.data, 'L', 2, 9), 0xFF);
    assert_int_equal(font_pixel(font.data, 'L', 9, 16), 0xFF);
    assert_int_equal(font_pixel(font.data, 'L', 9, 9), 0);
    const uint8_t *widths = font.data + load_be16(font.data + 0x22) - ' ';
    for (int letter = ' '; letter <= '~'; letter++)
        assert_in_range(widths[letter], 3, 24);
    assert_true(widths['i'] < widths['m']);
    assert_true(font_pixel(font.data, 0xFC, 4, 2) && !font_pixel(font.data, 'u', 4, 2));
    assert_int_equal(widths[0xFC], widths['u']);
    file_free(&font);
}

TEST(the_japanese_font_has_the_same_letters_in_its_own_cells) {
    enum { READ = 0x4D000, ASCII = 524, WIDE_A = 157, WIDTHS = 0x30 };
    Bytes western = unpack_yay0((Bytes){read_by_dma(0x1FCF00 << 6, FONT_ROM_SIZE), FONT_ROM_SIZE});
    Bytes font = unpack_yay0((Bytes){read_by_dma(0x1AFF00 << 6, READ), READ});
    assert_int_equal(font.size, 0x90EE4);
    assert_int_equal(load_be32(font.data + 0x28), 0x120000);
    assert_memory_equal(font.data + WIDTHS + ASCII, western.data + WIDTHS, '~' + 1 - ' ');
    assert_memory_equal(font.data + WIDTHS + WIDE_A, &western.data[WIDTHS + 'A' - ' '], 26);
    file_free(&western);
    file_free(&font);
}

int main(void) {
    return RUN_TESTS(.set_up = rig_set_up, .tear_down = rig_tear_down);
}
