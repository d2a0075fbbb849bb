/* An RSP on its own, with a little main memory. */
#pragma once

#include "cpu/rsp/chip.h"
#include "support/testing.h"

enum { BENCH_RAM_SIZE = 1 << 16 };

typedef struct Bench {
    RspChip *chip;
    uint8_t ram[BENCH_RAM_SIZE];
    uint32_t rdp[8];
    bool interrupting;
} Bench;

/* Instructions, with operands in the assembler's order. */
#define IMMEDIATE(op, t, s, value)                                                                 \
    rsp_encode(RSP_OP_##op, (s) << 21 | (t) << 16 | ((value) & 0xFFFF))
#define CONTROL(op, t, number) rsp_encode(RSP_OP_##op, (t) << 16 | (number) << 11)
#define VECTOR(op, d, s, t, e) rsp_encode(op, (e) << 21 | (t) << 16 | (s) << 11 | (d) << 6)
#define TRANSFER(op, t, e, base) rsp_encode(RSP_OP_##op, (base) << 21 | (t) << 16 | (e) << 7)
#define JUMP(op, address) rsp_encode(RSP_OP_##op, (address) / 4)
#define BREAK rsp_encode(RSP_OP_break, 0)

/* Replaces the chip with a new, halted one. */
RspChip *bench_reset(Bench *bench);

/* Starts the chip at an address. */
void bench_start(RspChip *chip, uint32_t pc);
/* Writes instructions from address 0, with a break after them, starts there and runs one slice. */
#define bench_run(chip, ...)                                                                       \
    bench_run_words(chip, (uint32_t[]){__VA_ARGS__, BREAK},                                        \
                    sizeof((uint32_t[]){__VA_ARGS__, 0}) / sizeof(uint32_t))
uint32_t bench_run_words(RspChip *chip, const uint32_t *words, size_t count);

/* Seeded, and often at an edge. */
uint16_t bench_random_lane(unsigned *seed);
