#include "rsp/bench.h"

static bool may_move(void *bench, uint32_t size) {
    (void)bench;
    return size <= BENCH_RAM_SIZE;
}

static void read_ram(void *bench, uint32_t address, uint8_t *bytes, uint32_t size) {
    for (uint32_t i = 0; i < size; i++)
        bytes[i] = ((Bench *)bench)->ram[(address + i) % BENCH_RAM_SIZE];
}

static void write_ram(void *bench, uint32_t address, const uint8_t *bytes, uint32_t size) {
    for (uint32_t i = 0; i < size; i++)
        ((Bench *)bench)->ram[(address + i) % BENCH_RAM_SIZE] = bytes[i];
}

static void interrupt(void *bench, bool raised) {
    ((Bench *)bench)->interrupting = raised;
}

static uint32_t read_rdp(void *bench, unsigned number) {
    return ((Bench *)bench)->rdp[number];
}

static void write_rdp(void *bench, unsigned number, uint32_t value) {
    ((Bench *)bench)->rdp[number] = value;
}

RspChip *bench_reset(Bench *bench) {
    free(bench->chip);
    *bench = (Bench){0};
    return bench->chip = rsp_chip_create(
               (RspBus){may_move, read_ram, write_ram, interrupt, read_rdp, write_rdp, bench});
}

void bench_start(RspChip *chip, uint32_t pc) {
    enum { CLEAR_HALT = 1, CLEAR_BROKE = 4 };
    rsp_chip_set_pc(chip, pc);
    rsp_chip_write(chip, RSP_STATUS, CLEAR_HALT | CLEAR_BROKE);
}

uint32_t bench_run_words(RspChip *chip, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        rsp_chip_write_memory(chip, RSP_MEMORY_SIZE + 4 * i, words[i]);
    bench_start(chip, 0);
    return rsp_chip_run(chip, 1000);
}

uint16_t bench_random_lane(unsigned *seed) {
    static const uint16_t edges[] = {0, 1, 2, 0x7FFE, 0x7FFF, 0x8000, 0x8001, 0xFFFE, 0xFFFF};
    return rand_r(seed) % 2 ? edges[rand_r(seed) % COUNT_OF(edges)] : rand_r(seed);
}
