/* A DSP on its own, with a little main memory that also holds its samples. */
#pragma once

#include "cpu/dsp/chip.h"
#include "support/testing.h"

enum { BENCH_RAM_SIZE = 1 << 16 };

typedef struct Bench {
    DspChip *chip;
    uint8_t ram[BENCH_RAM_SIZE];
} Bench;

/* Replaces the chip with a running one that is about to start `text` at address 0. */
DspChip *bench_load(Bench *bench, const char *text);

/* Runs until the chip halts or waits, and fails the test if it does neither. */
void bench_run(Bench *bench);
