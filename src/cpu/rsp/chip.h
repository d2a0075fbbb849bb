/* The Reality Signal Processor: its core, its two memories, and the registers and DMA that it
 * shares with the CPU. It knows no clock but its own cycles, one for each instruction, which are
 * the same whichever tier runs. */
#pragma once

#include "base/state.h"
#include "cpu/rsp/decode.h"

enum {
    RSP_HALTED = 1 << 0,
    RSP_BROKE = 1 << 1,
    RSP_SINGLE_STEP = 1 << 5,
    RSP_INTERRUPT_ON_BREAK = 1 << 6,
    RSP_SIGNAL_0 = 1 << 7,
};

/* What the chip is wired to. */
typedef struct RspBus {
    bool (*may_move)(void *context, uint32_t size); /* Asked before each transfer. */
    void (*read_ram)(void *context, uint32_t address, uint8_t *bytes, uint32_t size);
    void (*write_ram)(void *context, uint32_t address, const uint8_t *bytes, uint32_t size);
    void (*interrupt)(void *context, bool raised);
    uint32_t (*read_rdp)(void *context, unsigned number);
    void (*write_rdp)(void *context, unsigned number, uint32_t value);
    void *context;
} RspBus;

typedef struct RspChip RspChip;

/* Asked for a unit that suits IMEM, or NULL, before each slice and whenever IMEM has changed. */
typedef const RspUnit *RspSupplier(void *context, RspChip *chip);

struct RspChip {
    RspCore core;
    uint8_t dmem[RSP_MEMORY_SIZE], imem[RSP_MEMORY_SIZE]; /* In the guest's order. */

    RspBus bus;
    RspSupplier *supplier;
    void *supplier_context;
    uint8_t ops[RSP_WORDS];         /* The RspOp of each word that has been decoded. */
    uint64_t code_version;          /* Rises when IMEM changes. */
    uint64_t executed, interpreted; /* Counts of instructions. */
    bool *arrivals; /* The supplier's, or NULL: by word, where the interpreter began or jumped. */
};

/* A halted chip. Release with free. */
RspChip *rsp_chip_create(RspBus bus);

/* The CPU's side. Memory is DMEM and then IMEM. */
uint32_t rsp_chip_read(RspChip *chip, RspRegister number);
void rsp_chip_write(RspChip *chip, RspRegister number, uint32_t value);
uint32_t rsp_chip_read_memory(const RspChip *chip, uint32_t address);
void rsp_chip_write_memory(RspChip *chip, uint32_t address, uint32_t word);
void rsp_chip_set_pc(RspChip *chip, uint32_t pc);

static inline bool rsp_chip_halted(const RspChip *chip) {
    return chip->core.scalar.control[RSP_STATUS] & RSP_HALTED;
}

/* Halts as the instruction does. */
void rsp_chip_break(RspChip *chip);

/* Runs for about `cycles`, or until it halts, and returns how many passed. */
uint32_t rsp_chip_run(RspChip *chip, int32_t cycles);

void rsp_chip_state(RspChip *chip, State *state);
