/* Booting a Wii disc, and /dev/di. */
#include "console/wii/boot.h"
#include "wii/rig.h"

enum { DONE = 1, DRIVE_ERROR = 2, FORBIDDEN = 0x20, READ = 0x71, READ_PLAIN = 0x8D };

static int32_t di;

static IosBuffer command(uint32_t code, uint32_t first, uint32_t second) {
    return WORDS(code << 24, first, second, 0, 0, 0, 0, 0);
}

static int32_t ask(uint32_t code, uint32_t first, uint32_t second, IosBuffer out) {
    return control(di, code, command(code, first, second), out);
}

static uint32_t word_from(uint32_t code) {
    IosBuffer out = place(NULL, 32);
    assert_int_equal(ask(code, 0, 0, out), DONE);
    return load_be32(out.data);
}

static int32_t open_partition(const Disc *disc, IosBuffer tmd) {
    IosBuffer in = command(0x8B, disc_info(disc)->partitions.items[0].offset / 4, 0);
    return VECTORS(di, 0x8B, 2, in, NOTHING, NOTHING, tmd, place(NULL, 32));
}

TEST(a_disc_boots_with_its_title_running_and_its_partition_open) {
    Error error;
    DiscVolume *volume = disc_open_game(insert_disc(), &error);
    assert_true(wii_boot_disc(wii, volume, &(Executable){0}, &error));
    assert_int_equal(*machine_cpu(wii_machine(wii))->pc, 0x8120002C);
    assert_memory_equal(ram(0), "RFYP01", 6);
    assert_memory_equal(ram(0x3180), "RFYP", 4);
    assert_int_equal(*ram(0x3800) ^ 0xFA, 'A'); /* setting.txt begins with the area. */
    assert_int_equal(wii->state.es.title, 0x0001000052465950);
    assert_non_null(nand_find(&wii->nand, "/title/00010000/52465950/data"));
    uint64_t offset = disc_find_file(disc_volume_contents(volume), "level.txt")->extent.offset;
    disc_volume_close(volume);
    di = open_path("/dev/di", 0);
    IosBuffer out = place(NULL, 32);
    assert_int_equal(ask(READ, 32, offset / 4, out), DONE);
    assert_memory_equal(out.data, "the first level", 15);
}

TEST(reads_are_served_in_turn_at_the_drives_speed) {
    const Disc *disc = insert_disc();
    di = open_path("/dev/di", 0);
    IosBuffer out = place(NULL, 1 << 20);
    assert_int_equal(ask(READ, 32, 0, out), FORBIDDEN);
    assert_int_equal(open_partition(disc, out), DONE);
    assert_memory_equal(out.data + 0x190, "RFYP", 4);
    assert_int_equal(ask(READ, out.size + 32, 0, out), FORBIDDEN);
    uint64_t start = wii_now(wii);
    uint32_t first = post_control(di, READ, command(READ, out.size, 1 << 20), out);
    assert_int_equal(ask(0x12, 0, 0, place(NULL, 32)), DONE);
    assert_int_equal(await(first, 0), DONE);
    assert_in_range((wii_now(wii) - start) * 1000 / WII_TICKS_PER_SECOND, 250, 500);
}

TEST(the_drive_has_a_retail_wiis_device_code) {
    di = open_path("/dev/di", 0);
    assert_int_equal(word_from(0x12), 2);
}

TEST(the_drive_fails_where_a_pressed_disc_would) {
    insert_disc();
    di = open_path("/dev/di", 0);
    IosBuffer out = place(NULL, 64);
    assert_int_equal(ask(READ_PLAIN, 32, 0, out), DONE);
    assert_memory_equal(out.data, "RFYP01", 6);
    assert_int_equal(ask(READ_PLAIN, 32, 0x14000, out), FORBIDDEN);
    assert_int_equal(ask(READ_PLAIN, 32, 0x460A0000, out), DRIVE_ERROR);
    assert_int_equal(word_from(0xE0), 0x052100);
    assert_int_equal(ask(0xA4, 4, 0, out), DRIVE_ERROR);
    assert_int_equal(word_from(0xE0), 0x052000);
}

TEST(a_change_of_disc_is_seen_and_recovered_from) {
    const Disc *disc = insert_disc();
    di = open_path("/dev/di", 0);
    IosBuffer out = place(NULL, 0x49E4);
    assert_int_equal(open_partition(disc, out), DONE);
    drive_change_disc(wii->gamecube);
    assert_true(word_from(0x88) == 1 && word_from(0x7A) == 5);
    assert_int_equal(ask(READ, 32, 0, out), DRIVE_ERROR);
    assert_int_equal(await(post_control(di, 0x79, command(0x79, 0, 0), NOTHING), 1100), 4);
    assert_int_equal(ask(0x86, 0, 0, NOTHING), DONE);
    assert_true(word_from(0x88) == 2 && word_from(0x7A) == 0);
    assert_int_equal(ask(0x8A, 1, 0, NOTHING), DONE);
    assert_int_equal(word_from(0x70), load_be32("RFYP"));
    assert_int_equal(open_partition(disc, out), DONE);
    assert_int_equal(ask(READ, 32, 0, out), DONE);
}

TEST(a_partition_is_described_without_being_opened) {
    Disc *disc = insert_disc();
    di = open_path("/dev/di", 0);
    uint64_t offset = disc_info(disc)->partitions.items[0].offset;
    IosBuffer tmd_size = place(NULL, 4), chain_size = place(NULL, 4), data = place(NULL, 4);
    assert_int_equal(VECTORS(di, 0x92, 2, command(0x92, 4, 0), tmd_size, chain_size), DRIVE_ERROR);
    assert_int_equal(VECTORS(di, 0x92, 2, command(0x92, offset / 4, 0), tmd_size, chain_size),
                     DONE);
    IosBuffer ticket = place(NULL, 0x2A4), tmd = place(NULL, load_be32(tmd_size.data));
    assert_int_equal(VECTORS(di, 0x90, 7, command(0x90, offset / 4, 0), tmd_size, chain_size,
                             ticket, tmd_size, tmd, chain_size, NOTHING, data,
                             place(NULL, 0x18000)),
                     DONE);
    assert_int_equal(load_be32(tmd_size.data), tmd.size);
    assert_memory_equal(ticket.data + 0x1E0, "RFYP", 4);
    assert_memory_equal(tmd.data + 0x190, "RFYP", 4);
    assert_int_equal(ask(READ, 32, 0, ticket), FORBIDDEN);
    Error error;
    assert_true(disc_read(disc, load_be32(data.data) * 4ULL, ticket.data, 6, &error));
    assert_memory_equal(ticket.data, "RFYP01", 6);
}

/* As a game does to restart, or before it runs the apploader for another of the disc's programs. */
TEST(a_game_loads_its_ios_again_and_goes_on_reading_its_partition) {
    Error error;
    DiscVolume *volume = disc_open_game(insert_disc(), &error);
    assert_true(wii_boot_disc(wii, volume, &(Executable){0}, &error));
    disc_volume_close(volume);
    store_be32(ram(0x3110), 0x817F0000);
    int32_t es = open_path("/dev/es", 0);
    IosBuffer view = place(NULL, 0xD8), size = place(NULL, 4), tmd = place(NULL, 0x4A00);
    assert_int_equal(VECTORS(es, 0x1B, 1, NOTHING, view), IOS_OK);
    assert_int_equal(VECTORS(es, 0x39, 1, size), IOS_OK);
    assert_int_equal(VECTORS(es, 0x3A, 1, size, tmd), IOS_OK);
    IosBuffer ios = place(tmd.data + 0x184, 8), ios_view = place(NULL, 0xD8);
    assert_int_equal(VECTORS(es, 0x12, 1, ios, size), IOS_OK);
    assert_int_equal(load_be32(size.data), 1);
    assert_int_equal(VECTORS(es, 0x13, 1, ios, size, ios_view), IOS_OK);
    assert_int_equal(VECTORS(es, 0x08, 0, ios, ios_view), IOS_LATER);
    assert_int_equal(load_be32(ram(0x3110)), 0x817F0000);

    di = open_path("/dev/di", 0);
    assert_int_equal(word_from(0x70), load_be32("RFYP"));
    IosBuffer result = WORDS(99), partition = command(0x94, load_be32(ram(0x3198)), 0);
    assert_int_equal(ask(READ, 32, 0, tmd), FORBIDDEN);
    assert_int_equal(VECTORS(di, 0x94, 1, partition, view, tmd, NOTHING, result), DONE);
    assert_int_equal(load_be32(result.data), 0);
    assert_int_equal(ask(READ, 32, 0, tmd), DONE);
    assert_memory_equal(tmd.data, "RFYP01", 6);
    assert_false(wii->gamecube->state.pi.reset_requested);
}

int main(void) {
    return RUN_TESTS(.set_up = rig_set_up, .tear_down = rig_tear_down);
}
