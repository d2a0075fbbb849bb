/* The memory card as a game drives it, and its file. */
#include "console/gamecube/saves.h"
#include "console/rig.h"
#include "formats/card_image.h"
#include "support/folder.h"

enum { CSR = 0x6800, MAR = 0x6804, LENGTH = 0x6808, CR = 0x680C, DATA = 0x6810 };
enum { EXIINTMSK = 1, EXIINT = 2, TCINT = 8, EXTINT = 1 << 11, EXT = 1 << 12 };
enum { SLOT_A = 1 << 7 | 4 << 4, ROM_CHIP = 2 << 7, BUFFER = 0x100000, PLACE = 9 * CARD_BLOCK };
enum { READY = 0x01, UNLOCKED = 0x40, BUSY = 0x80 };

#define CARD_PATH "saves/gamecube/GAME01.raw"

static Error error;

static bool start(const char *folder, const char *import) {
    rig_start(CONSOLE_NTSC);
    rig.gamecube->options.saves_folder = folder;
    rig.gamecube->options.import_path = import;
    return saves_attach(rig.gamecube, "GAME01", &error);
}

static uint8_t trade(uint8_t byte) {
    write32(DATA, (uint32_t)byte << 24);
    write32(CR, 2 << 2 | 1);
    return read32(DATA) >> 24;
}

static void select_device(uint32_t device) {
    write32(CSR, EXIINTMSK | device);
}

/* Sends the bytes as one command, and returns the last four that came back. */
#define COMMAND(...) command((const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

static uint32_t command(const uint8_t *bytes, size_t size) {
    uint32_t reply = 0;
    select_device(SLOT_A);
    for (size_t i = 0; i < size; i++)
        reply = reply << 8 | trade(bytes[i]);
    select_device(0);
    return reply;
}

static uint8_t status(void) {
    return COMMAND(0x83, 0, 0);
}

static void begin(uint8_t code, uint32_t address) {
    const uint8_t bytes[] = {code, address >> 17, address >> 9, address >> 7 & 3, address & 0x7F};
    select_device(SLOT_A);
    for (unsigned i = 0; i < (code == 0x52 ? 9 : 5); i++)
        trade(i < 5 ? bytes[i] : 0);
}

static void transfer(uint32_t size, bool writes) {
    write32(CSR, EXIINTMSK | SLOT_A | TCINT);
    write32(MAR, BUFFER);
    write32(LENGTH, size);
    write32(CR, writes << 2 | 3);
    assert_true(read32(CR) & 1 && !(read32(CSR) & TCINT));
    run_ticks(MILLISECOND / 2);
    assert_true(!(read32(CR) & 1) && read32(CSR) & TCINT);
    select_device(0);
}

static const uint8_t *read_segment(uint32_t address) {
    begin(0x52, address);
    transfer(512, false);
    return rig.ram + BUFFER;
}

static void program(uint32_t address, uint8_t byte) {
    memset(rig.ram + BUFFER, byte, CARD_PAGE);
    begin(0xF2, address);
    transfer(CARD_PAGE, true);
    assert_int_equal(status(), BUSY | UNLOCKED);
    run_ticks(2 * MILLISECOND);
}

static uint8_t byte_in(const char *path, size_t offset) {
    Bytes file;
    assert_true(file_read(path, CARD_LARGEST, &file, &error));
    assert_in_range(offset, 0, file.size - 1);
    uint8_t byte = file.data[offset];
    file_free(&file);
    return byte;
}

static void run_frames(unsigned count) {
    while (count--)
        run_frame();
}

static void begin_sram(unsigned offset, bool writes) {
    uint8_t bytes[4];
    store_be32(bytes, (uint32_t)writes << 31 | (0x20000100 + (offset << 6)));
    select_device(0);
    select_device(ROM_CHIP);
    for (unsigned i = 0; i < 4; i++)
        trade(bytes[i]);
}

static uint8_t sram(unsigned offset) {
    begin_sram(offset, false);
    return trade(0);
}

TEST(a_new_card_is_formatted_and_unlocked_and_sram_knows_it) {
    assert_true(start(NULL, NULL));
    assert_true(read32(CSR) & EXT);
    assert_int_equal(COMMAND(0, 0, 0, 0, 0, 0), 16);
    assert_int_equal(COMMAND(0x85, 0, 0, 0) & 0xFFFF, 0xC221);
    assert_int_equal(status(), READY | UNLOCKED);
    assert_int_equal(load_be16(read_segment(3 * CARD_BLOCK) + 6), 251);
    uint8_t id[CARD_FLASH_ID_SIZE], sum = 0;
    card_image_flash_id(read_segment(0), id);
    for (unsigned i = 0; i < sizeof id; i++) {
        assert_int_equal(sram(0x14 + i), id[i]);
        sum += id[i];
    }
    assert_true(sum == 0xFF && sram(0x3A) == 0 && sram(0x3B) == 0);
}

TEST(programming_and_erasing_take_time_and_interrupt_on_request) {
    assert_true(start(NULL, NULL));
    program(PLACE + CARD_PAGE, 0x12);
    program(PLACE + CARD_BLOCK, 0x34);
    assert_false(raised(PI_EXI));
    const uint8_t *bytes = read_segment(PLACE + CARD_PAGE);
    assert_true(bytes[0] == 0x12 && bytes[127] == 0x12 && bytes[128] == 0xFF);
    COMMAND(0x81, 1);
    COMMAND(0xF1, PLACE >> 17, PLACE >> 9);
    run_ticks(MILLISECOND);
    assert_true(status() & BUSY && !raised(PI_EXI));
    run_ticks(20 * MILLISECOND);
    assert_true(status() & READY && raised(PI_EXI));
    write32(CSR, EXIINT);
    assert_int_equal(read_segment(PLACE)[CARD_PAGE], 0xFF);
    assert_int_equal(read_segment(PLACE + CARD_BLOCK)[0], 0x34);
}

TEST(a_save_reaches_the_file_after_a_pause_or_at_the_end_and_the_last_is_kept) {
    assert_true(start("saves", NULL));
    program(PLACE, 1);
    run_frames(10);
    assert_int_not_equal(access(CARD_PATH, F_OK), 0);
    run_frames(60);
    assert_int_equal(byte_in(CARD_PATH, PLACE), 1);
    program(PLACE, 2);
    begin_sram(0x10, true); /* The picture's offset. */
    trade(5);
    assert_true(start("saves", NULL));
    assert_int_equal(*read_segment(PLACE), 2);
    assert_int_equal(byte_in(CARD_PATH ".bak", PLACE), 1);
    assert_int_equal(sram(0x10), 5);
    assert_int_equal(sram(0), 5); /* The checksum's upper half. */
}

TEST(a_card_that_something_else_has_written_is_not_replaced) {
    assert_true(start("saves", NULL));
    program(PLACE, 1);
    put_file(CARD_PATH, bytes_of_text("theirs"));
    run_frames(70);
    assert_int_equal(byte_in(CARD_PATH, 0), 't');
    assert_int_equal(byte_in(rig.gamecube->card_file.path, PLACE), 1);

    assert_false(start("saves", NULL));
    assert_contains(error.message, "GAME01.raw: no memory card has 6 bytes");
    rig_tear_down(NULL);
    assert_int_equal(byte_in(CARD_PATH, 0), 't');
}

/* The cipher's next bit is the inverted sum of those 31, 24, 16 and 8 places back. */
static void unlock(uint8_t id[CARD_FLASH_ID_SIZE]) {
    enum { SEED = 0x7FEC9000, SKIPPED = 5 * 8 + 1 };
    bool bits[SKIPPED + 8 * CARD_FLASH_ID_SIZE];
    for (unsigned i = 0; i < sizeof bits; i++)
        bits[i] =
            i < 31 ? SEED >> i & 1 : !(bits[i - 31] ^ bits[i - 24] ^ bits[i - 16] ^ bits[i - 8]);
    for (unsigned read = 0; read < 4; read++) {
        assert_false(status() & UNLOCKED);
        begin(0x52, read ? 0 : SEED >> 12);
        for (unsigned i = 0; i < (read == 1 ? CARD_FLASH_ID_SIZE : 5); i++) {
            uint8_t byte = trade(0);
            for (unsigned bit = 0; read == 1 && bit < 8; bit++)
                id[i] = byte ^= bits[SKIPPED + 8 * i + bit] << (7 - bit);
        }
        select_device(0);
    }
}

TEST(loading_a_state_keeps_a_later_save_and_shows_the_game_a_change_of_cards) {
    assert_true(start("saves", NULL));
    begin_sram(0x14, true); /* As if the state were made with another card. */
    trade(0x55);
    Bytes before = rig_save();
    assert_true(rig_load(before, &error));
    assert_int_equal(read32(CSR) & (EXT | EXTINT), EXT);
    program(PLACE, 7);
    assert_true(rig_load(before, &error));
    assert_int_equal(read32(CSR) & (EXT | EXTINT), EXTINT);
    run_frames(70);
    assert_true(read32(CSR) & EXT);
    uint8_t id[CARD_FLASH_ID_SIZE], expected[CARD_FLASH_ID_SIZE];
    unlock(id);
    card_image_flash_id(read_segment(0), expected);
    assert_memory_equal(id, expected, sizeof id);
    assert_int_equal(*read_segment(PLACE), 7);
    assert_int_equal(byte_in(CARD_PATH, PLACE), 7);
    file_free(&before);
}

TEST(a_card_that_is_thrown_away_comes_back_with_its_state_unless_it_has_been_written) {
    assert_true(start(NULL, NULL));
    program(PLACE, 7);
    Bytes records = rig_save();
    assert_true(start(NULL, NULL));
    assert_true(rig_load(records, &error));
    assert_int_equal(*read_segment(PLACE), 7);
    program(PLACE, 8);
    assert_true(rig_load(records, &error));
    run_frames(70);
    assert_int_equal(*read_segment(PLACE), 8);
    file_free(&records);
}

static void write_save(const char *path, const char *game, uint8_t filling, size_t missing) {
    static uint8_t save[64 + CARD_BLOCK] = {[8] = 'a', [0x39] = 1};
    memcpy(save, game, 6);
    memset(save + 64, filling, CARD_BLOCK);
    put_file(path, (Bytes){save, sizeof save - missing});
}

TEST(importing_copies_this_games_saves_and_replaces_none) {
    assert_true(file_make_folder("in", &error));
    write_save("in/1.gci", "ELSE01", 1, 0);
    write_save("in/2.GCI", "GAME01", 2, 0);
    write_save("in/3.gci", "GAME01", 3, 1);
    assert_false(start("saves", "in"));
    assert_contains(error.message, "in/3.gci: the save is cut short");
    assert_int_not_equal(access(CARD_PATH, F_OK), 0);
    write_save("in/3.gci", "GAME01", 3, 0);
    assert_true(start("saves", "in"));
    assert_int_equal(byte_in(CARD_PATH, 5 * CARD_BLOCK), 2);
    assert_int_equal(byte_in(CARD_PATH, 6 * CARD_BLOCK), 0xFF);

    assert_true(start("new", CARD_PATH));
    assert_int_equal(*read_segment(5 * CARD_BLOCK), 2);
    assert_true(start("other", "in/1.gci") && start("other", CARD_PATH));
    assert_int_equal(*read_segment(5 * CARD_BLOCK), 1);
    assert_int_equal(*read_segment(6 * CARD_BLOCK), 2);
}

static int tear_down(void **state) {
    return rig_tear_down(state) || folder_teardown(state);
}

int main(void) {
    return RUN_TESTS(.set_up = folder_setup, .tear_down = tear_down);
}
