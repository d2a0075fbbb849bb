/* The Gekko as a Cpu: its registers, the translation of addresses, and an interpreter. */
#pragma once

#include "cpu/cpu.h"
#include "cpu/ppc/core.h"
#include "cpu/ppc/decode.h"

typedef enum PpcVector {
    PPC_DSI = 0x300,
    PPC_ISI = 0x400,
    PPC_EXTERNAL = 0x500,
    PPC_ALIGNMENT = 0x600,
    PPC_PROGRAM = 0x700,
    PPC_FP_UNAVAILABLE = 0x800,
    PPC_DECREMENTER = 0x900,
    PPC_SYSTEM_CALL = 0xC00,
} PpcVector;

/* Why a program exception was raised, in SRR1. */
enum {
    PPC_CAUSE_TRAP = 1 << 17,
    PPC_CAUSE_PRIVILEGE = 1 << 18,
    PPC_CAUSE_ILLEGAL = 1 << 19,
    PPC_CAUSE_FLOAT = 1 << 20,
};

typedef struct Ppc {
    Cpu base;
    PpcCore core;
    uint8_t *locked_cache;
    bool has_status_accessor;       /* See status.c, */
    uint64_t status_left;           /* for this too. */
    uint32_t scheduled_decrementer; /* The offset for which the timer was set. */

    uintptr_t *maps[2][2]; /* Without and with translation, as in PpcCore. */
    uint32_t mapped_msr;   /* The privilege for which the second were made. */
    uint32_t mapped_bats[PPC_DBAT4U + 8 - PPC_IBAT0U]; /* And the BATs. */
    int32_t translated_direct_end;
    uint64_t translated_pipe;

    PpcInstruction stepped[1 << 8]; /* What ppc_step has lately decoded, by a hash of the word. */
} Ppc;

static inline Ppc *ppc_of(Cpu *cpu) {
    return (Ppc *)cpu;
}

/* Whether `word` at `pc` is an lfd to which ppc_lfd_leaks applies, so that only ppc_step can do it.
 */
bool ppc_load_leaks(Ppc *ppc, uint32_t pc, uint32_t word);

uint32_t ppc_decrementer(const Ppc *ppc);
