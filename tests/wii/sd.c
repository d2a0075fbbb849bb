/* The SD card, against dosfstools and mtools, and the two slots that take it. */
#include "base/crc16.h"
#include "console/gamecube/bus.h"
#include "wii/rig.h"

/* The FATs and all that these tests put on a card lie in its first few MiB. */
enum { USED_SECTORS = 4096, USED = USED_SECTORS * SD_SECTOR };

static SdCard *card;
static Error error;
static bool is_fat16;

static void run(const char *command) {
    char *line = alloc_printf(
        "export LC_ALL=C.UTF-8 MTOOLS_SKIP_CHECK=1 PATH=$PATH:/usr/sbin; set -e; %s", command);
    assert_int_equal(system(line), 0); /* NOLINT(cert-env33-c) */
    free(line);
}

static void open_card(void) {
    card = sd_card_open("sd", is_fat16, &error);
    if (!card)
        fail_msg("%s", error.message);
}

static void assert_card_refused(bool as_fat16, const char *cause) {
    assert_null(sd_card_open("sd", as_fat16, &error));
    assert_contains(error.message, cause);
}

/* Runs a command on the card as card.img, and writes back the sectors that it changed. */
static void with_image(const char *command) {
    uint8_t *before = alloc_zeroed(USED, 1);
    assert_true(sd_card_read(card, 0, USED_SECTORS, before));
    put_file("card.img", (Bytes){before, USED});
    assert_int_equal(truncate("card.img", 2LL << 30), 0);
    run(command);
    assert_int_equal(truncate("card.img", USED), 0);
    Bytes after;
    assert_true(file_read("card.img", USED, &after, &error));
    uint64_t history = sd_card_history(card);
    for (size_t at = 0; at < USED; at += SD_SECTOR)
        if (memcmp(before + at, after.data + at, SD_SECTOR) != 0)
            assert_true(sd_card_write(card, &history, at / SD_SECTOR, 1, after.data + at));
    file_free(&after);
    free(before);
    for (unsigned frame = 0; frame < 40; frame++)
        sd_card_tend(card);
}

static void fill_folder(void) {
    run("mkdir -p sd/apps/game sd/empty; seq 20000 > sd/apps/game/BOOT.DOL; : > sd/nothing;"
        "echo a > 'sd/A long name, the first.txt'; echo b > 'sd/A long name, the other.txt';"
        "echo c > sd/.hidden; echo d > sd/thirteen.text; echo e > sd/Größe.txt");
}

/* Runs a check on each kind of card, from an empty folder. */
static void on_both_formats(void (*check)(void)) {
    for (unsigned i = 0; i < 2; i++) {
        is_fat16 = !i;
        run("rm -rf sd copy first");
        check();
    }
}

static void read_with_other_tools(void) {
    fill_folder();
    run("cd sd/apps; seq 300 | xargs touch");
    open_card();
    with_image("fsck.fat -nv card.img > report; mkdir copy; mcopy -s -i card.img :: copy; diff "
               "-r sd copy");
    run(is_fat16 ? "grep -q '16 bit entries' report" : "grep -q '32 bit entries' report");
    sd_card_close(card);
    assert_false(exists("sd/.ferry-previous"));
}

TEST(other_tools_find_the_card_sound_and_the_same_files_on_it) {
    on_both_formats(read_with_other_tools);
}

static void write_with_other_tools(void) {
    fill_folder();
    open_card();
    with_image("cp -r sd first; seq 30000 > new; mmd -i card.img ::Saves;"
               "mcopy -i card.img new '::Saves/Spielstand ä.bin'; mcopy -o -i card.img new "
               "::thirteen.text;"
               "mmove -i card.img ::apps/game ::Saves; mdel -i card.img ::.hidden; mrd -i card.img "
               "::empty");
    with_image("echo again > new; mcopy -o -i card.img new ::thirteen.text; mcopy -i card.img new "
               "::low.txt");
    with_image("mkdir copy; mcopy -s -i card.img :: copy; diff -r -x .ferry-previous sd copy;"
               "cmp first/apps/game/BOOT.DOL copy/Saves/*/BOOT.DOL");
    sd_card_close(card);
    assert_file("sd/low.txt", "again\n");
    assert_file("sd/.ferry-previous/thirteen.text", "d\n");
    assert_file("sd/.ferry-previous/.hidden", "c\n");
}

TEST(what_other_tools_change_reaches_the_folder_and_the_first_versions_are_kept) {
    on_both_formats(write_with_other_tools);
}

TEST(links_are_neither_shown_nor_written_through) {
    run("mkdir sd outside; echo mine > outside/file; ln -s ../outside sd/in; ln -s ../outside/file "
        "sd/file");
    open_card();
    with_image("echo theirs > new; mmd -i card.img ::in; mcopy -i card.img new ::in/file;"
               "mcopy -i card.img new ::file; mcopy -i card.img new ::other");
    sd_card_close(card);
    assert_file("outside/file", "mine\n");
    assert_file("sd/other", "theirs\n");
}

TEST(what_fat_cannot_hold_is_refused_by_name_and_a_large_folder_gets_sdhc) {
    run("mkdir sd; touch sd/save sd/SAVE");
    assert_card_refused(false, "sd/save: differs from another only in case");
    run("rm sd/save; truncate -s 4G sd/SAVE");
    assert_card_refused(false, "4 GiB");
    run("truncate -s 3G sd/SAVE");
    open_card();
    uint8_t csd[SD_REGISTER_SIZE];
    sd_card_csd(card, csd);
    assert_true(sd_card_ocr(card) & SD_OCR_HIGH_CAPACITY);
    assert_int_equal((load_be32(csd + 6) + 1ULL) << 19, 4ULL << 30);
    sd_card_close(card);
}

TEST(fat16_refuses_what_only_fat32_has_room_for) {
    run("mkdir sd; truncate -s 1G sd/large");
    assert_card_refused(true, "FAT16, which has 1 GiB");
    run("cd sd; rm large; seq 256 | xargs touch");
    assert_card_refused(true, "one too many in its folder");
}

static void damage_at_random(void) {
    enum { FAT = 32 };
    uint32_t root = FAT + 2 * (is_fat16 ? 256 : 1024);
    for (unsigned round = 1; round <= 12; round++) {
        unsigned seed = round;
        file_remove_tree("sd");
        put_file("sd/folder/a long name.txt", bytes_of_text("precious"));
        open_card();
        uint64_t history = sd_card_history(card);
        for (unsigned i = 0; i < round; i++) {
            uint32_t sector = (const uint32_t[]){FAT, root, root + 32}[rand_r(&seed) % 3];
            uint8_t bytes[SD_SECTOR];
            sd_card_read(card, sector, 1, bytes);
            bytes[rand_r(&seed) % (sector == FAT ? 24 : 160)] =
                rand_r(&seed) % 2 ? rand_r(&seed) : '/';
            assert_true(sd_card_write(card, &history, sector, 1, bytes));
        }
        sd_card_close(card);
        bool moved = exists("sd/.ferry-previous/folder/a long name.txt");
        assert_file(moved ? "sd/.ferry-previous/folder/a long name.txt"
                          : "sd/folder/a long name.txt",
                    "precious");
    }
}

TEST(random_damage_to_the_card_loses_no_file) {
    on_both_formats(damage_at_random);
}

static int32_t slot_command(int32_t slot, SdCommand command, uint32_t argument, IosBuffer data) {
    IosBuffer request =
        WORDS(command, 3, 1, argument, data.size / SD_SECTOR, SD_SECTOR, data.address, 1, 0);
    return VECTORS(slot, 7, 1, request, data, place(NULL, 16));
}

TEST(the_wiis_slot_moves_sectors_but_not_for_a_state_that_remembers_another_card) {
    int32_t slot = open_path("/dev/sdio/slot0", 1);
    IosBuffer status = place(NULL, 4), data = place(NULL, 1024), again = place(NULL, 1024);
    assert_int_equal(control(slot, 0x0B, NOTHING, status), IOS_OK);
    assert_int_equal(load_be32(status.data), 0x10001);
    assert_int_equal(slot_command(slot, SD_READ_BLOCKS, 0, data), IOS_OK);
    assert_memory_equal(data.data + 0x52, "FAT32", 5);
    Sdio earlier = wii->state.sdio;
    assert_int_equal(slot_command(slot, SD_WRITE_BLOCKS, 1 << 30, data), IOS_OK);
    assert_int_equal(slot_command(slot, SD_READ_BLOCKS, 1 << 30, again), IOS_OK);
    assert_memory_equal(data.data, again.data, data.size);
    assert_int_equal(slot_command(slot, SD_READ_BLOCKS, 0x7FFFFE00, again), IOS_INVALID);
    wii->state.sdio = earlier;
    assert_int_equal(slot_command(slot, SD_WRITE_BLOCKS, 1 << 30, data), IOS_INVALID);
    control(slot, 0x04, NOTHING, status);
    assert_int_equal(slot_command(slot, SD_WRITE_BLOCKS, 1 << 30, data), IOS_OK);
}

enum { SLOT_A = BUS_BASE + 0x6800, SLOT_B = SLOT_A + 0x14, SERIAL_PORT = SLOT_B + 0x14 };

static uint32_t channel;

static uint8_t spi(Gamecube *gamecube, uint8_t byte) {
    bus_write(gamecube, channel + 0x10, 4, (uint32_t)byte << 24);
    bus_write(gamecube, channel + 0x0C, 4, 9);
    return bus_read(gamecube, channel + 0x10, 4) >> 24;
}

static uint8_t spi_wait(Gamecube *gamecube) {
    uint8_t byte = 0xFF;
    for (unsigned i = 0; i < 8 && byte == 0xFF; i++)
        byte = spi(gamecube, 0xFF);
    return byte;
}

static uint8_t spi_command(Gamecube *gamecube, SdCommand command, uint32_t argument) {
    uint8_t packet[6] = {0x40 | command, [5] = 1};
    store_be32(packet + 1, argument);
    for (size_t i = 0; i < sizeof packet; i++)
        spi(gamecube, packet[i]);
    return spi_wait(gamecube);
}

TEST(a_gamecube_has_the_card_in_an_sd_gecko) {
    Gamecube *gamecube = gamecube_create(&(ConsoleOptions){.sd_folder = "."}, &error);
    channel = SLOT_B;
    assert_int_equal(spi(gamecube, 0), 0xFF);
    bus_write(gamecube, SLOT_B, 4, 1 << 7);
    assert_true(bus_read(gamecube, SLOT_B, 4) & 1 << 12);
    assert_int_equal(spi_command(gamecube, SD_GO_IDLE, 0), 1);
    assert_int_equal(spi_command(gamecube, 5, 0), 5);
    assert_int_equal(spi_command(gamecube, SD_SEND_OP_COND, 0), 0);
    assert_int_equal(spi_command(gamecube, SD_WRITE_BLOCK, 1 << 30), 0);
    spi(gamecube, 0xFE);
    for (unsigned i = 0; i < SD_SECTOR + 2; i++)
        spi(gamecube, i);
    assert_int_equal(spi_wait(gamecube) & 0x1F, 5);
    assert_int_equal(spi_command(gamecube, SD_READ_BLOCKS, (1 << 30) - SD_SECTOR), 0);
    for (unsigned sector = 0; sector < 2; sector++) {
        uint8_t block[SD_SECTOR + 2];
        assert_int_equal(spi_wait(gamecube), 0xFE);
        for (size_t i = 0; i < sizeof block; i++)
            block[i] = spi(gamecube, 0xFF);
        assert_int_equal(block[77], sector * 77);
        assert_int_equal(crc16(block, sizeof block), 0);
    }
    assert_int_equal(spi_command(gamecube, SD_STOP_TRANSMISSION, 0), 0);
    gamecube_destroy(gamecube);
}

TEST(the_card_is_in_the_chosen_slot_and_in_no_other) {
    static const uint32_t channels[] = {[CONSOLE_SD_SLOT_A] = SLOT_A, SLOT_B, SERIAL_PORT};
    for (ConsoleSdSlot chosen = CONSOLE_SD_USUAL; chosen <= CONSOLE_SD_SERIAL_PORT; chosen++) {
        rig_start((ConsoleOptions){.sd_slot = chosen});
        for (ConsoleSdSlot slot = CONSOLE_SD_SLOT_A; slot <= CONSOLE_SD_SERIAL_PORT; slot++) {
            channel = channels[slot];
            bus_write(wii->gamecube, channel, 4, 1 << 7);
            uint8_t silence = channel == SERIAL_PORT ? 0xFF : 0;
            assert_int_equal(spi_command(wii->gamecube, SD_GO_IDLE, 0),
                             slot == chosen ? 1 : silence);
            assert_int_equal(bus_read(wii->gamecube, channel, 4) >> 12 & 1,
                             slot == chosen && channel != SERIAL_PORT);
        }
        int32_t own = open_path("/dev/sdio/slot0", 0);
        IosBuffer status = place(NULL, 4), data = place(NULL, 2 * SD_SECTOR);
        control(own, 0x0B, NOTHING, status);
        assert_int_equal(load_be32(status.data), chosen == CONSOLE_SD_USUAL ? 0x10001 : 2);
        assert_int_equal(slot_command(own, SD_READ_BLOCKS, 0, data),
                         chosen == CONSOLE_SD_USUAL ? IOS_OK : IOS_INVALID);
    }
}

int main(void) {
    return RUN_TESTS(.set_up = rig_set_up, .tear_down = rig_tear_down);
}
