/* Whatever a guest does to the registers, frames keep coming, and the same each time, with or
 * without a save state on the way. */
#include "base/file.h"
#include "console/gamecube/bus.h"
#include "console/rig.h"

static uint32_t wild_value(unsigned *seed) {
    static const uint32_t mail[] = {0x80F3D001, 0x123, 0x111, 0xFACE0010, 0xCDD10001, 0xCDD10002};
    uint32_t value = (uint32_t)rand_r(seed) << 16 ^ rand_r(seed);
    switch (rand_r(seed) % 6) {
    case 0: return value;
    case 1: return mail[value % COUNT_OF(mail)];
    case 2: return -(value % 2);
    default: return value >> rand_r(seed) % 32;
    }
}

/* Returns a hash of all that was read. */
static uint32_t poke_about(unsigned seed) {
    static const struct {
        uint32_t base, size;
    } blocks[] = {{0x0000, 0x40}, {0x1000, 0x20}, {0x2000, 0x70}, {0x3000, 0x24},
                  {0x4000, 0x80}, {0x5000, 0x40}, {0x5000, 0x0C}, {0x6000, 0x28},
                  {0x6400, 0x88}, {0x6800, 0x3C}, {0x6C00, 0x10}, {0x4000, 0x4000}};
    static const uint8_t bursts[256];
    uint32_t hash = 0;
    for (int i = 0; i < 200; i++) {
        unsigned block = rand_r(&seed) % COUNT_OF(blocks), size = 1 << rand_r(&seed) % 3;
        uint32_t address = BUS_BASE + blocks[block].base + rand_r(&seed) % blocks[block].size;
        if (rand_r(&seed) % 16)
            address &= -size;
        if (rand_r(&seed) % 4)
            bus_write(rig.gamecube, address, size, wild_value(&seed) >> (32 - 8 * size) % 32);
        hash = hash * 31 + bus_read(rig.gamecube, address, size);
    }
    pi_write_fifo(rig.gamecube, (Bytes){bursts, sizeof bursts});
    return hash;
}

static void move_to_a_new_console(void) {
    Bytes records = rig_save();
    Error error;
    rig_start(rig.gamecube->options.region);
    assert_true(rig_load(records, &error));
    file_free(&records);
}

static uint32_t run_wild(unsigned seed, bool moves) {
    rig_start(seed % 2 ? CONSOLE_PAL : CONSOLE_NTSC);
    controller_set(&rig.gamecube->state.si.controllers[0], &(Pad){.connected = true});
    uint32_t hash = 0;
    for (unsigned frame = 0; frame < 20; frame++) {
        if (moves && frame == 10)
            move_to_a_new_console();
        hash = hash * 31 + poke_about(seed * 100 + frame);
        /* A DMA may have landed on the waiting CPU. */
        store_be32(rig.ram + 0x3100, 0x48000000);
        uint64_t start = gamecube_now(rig.gamecube);
        run_frame();
        assert_in_range(gamecube_now(rig.gamecube) - start, MILLISECOND, 50 * MILLISECOND);
    }
    return hash;
}

TEST(random_accesses_neither_stop_the_frames_nor_vary) {
    for (unsigned seed = 0; seed < 20; seed++)
        assert_int_equal(run_wild(seed, false), run_wild(seed, seed < 6));
}

TEST(endless_transfers_are_dropped_until_the_next_field) {
    unsigned allowed = 0;
    for (int i = 0; i < 100; i++)
        allowed += gamecube_dma(rig.gamecube, 0, 16 << 20) != NULL;
    assert_int_equal(allowed, GAMECUBE_DMA_FIELD_LIMIT / (16 << 20));
    run_frame();
    assert_non_null(gamecube_dma(rig.gamecube, 0, 16 << 20));
    assert_null(gamecube_dma(rig.gamecube, GAMECUBE_RAM_SIZE - 32, 64));
}

int main(void) {
    return RUN_TESTS(.set_up = rig_set_up, .tear_down = rig_tear_down);
}
