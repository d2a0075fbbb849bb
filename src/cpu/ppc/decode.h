/* Instruction words taken apart by the table: their row, operands, registers and control flow. */
#pragma once

#include "cpu/instruction.h"
#include "cpu/operands.h"
#include "cpu/ppc/instructions.h"

#include <stddef.h>

#define PPC_ROW_NAME(name, ...) PPC_##name,
typedef enum PpcName { PPC_ROWS(PPC_ROW_NAME) PPC_NAMES } PpcName;

/* Registers as analysis counts them. */
enum {
    PPC_R0 = 0,
    PPC_CR0 = REGISTER_FLAGS,
    PPC_PS0 = REGISTER_LANES,
    PPC_PS1 = REGISTER_LANES + 32,
    PPC_REG_LR = REGISTER_OTHERS,
    PPC_REG_CTR,
    PPC_REG_CA,
    PPC_REG_SO,
    PPC_REG_OV,
    PPC_REG_PIPE, /* How full the write-gather pipe is. */
};

typedef enum PpcOperandType {
    PPC_OPERAND_REGISTER,
    PPC_OPERAND_BASE, /* A GPR, but 0 in place of r0. */
    PPC_OPERAND_PAIR, /* Both lanes. */
    PPC_OPERAND_NUMBER,
    PPC_OPERAND_SIGNED,
    PPC_OPERAND_HIGH,
    PPC_OPERAND_MASK,
    PPC_OPERAND_SPR,
    PPC_OPERAND_SPECIAL, /* Its user knows it by name. */
} PpcOperandType;

extern const Operand ppc_operands[];

uint32_t ppc_operand_value(const Operand *operand, uint32_t word);
RegisterSet ppc_operand_registers(const Operand *operand, uint32_t word);

typedef struct PpcInstruction {
    const Row *row;
    PpcName name;
    PpcKind kind; /* The row's, but SYSTEM for floating point that copies its status to CR1. */
    uint32_t word;
    uint8_t d, a, b, c; /* The four register fields, from the top. */
} PpcInstruction;

PpcInstruction ppc_decode(uint32_t word);

const RowUses *ppc_uses(PpcName name);
Effects ppc_effects(const PpcInstruction *in);

/* The GPR that is compared with zero into CR0, or -1. */
int ppc_recorded(const PpcInstruction *in);
bool ppc_is_access(const PpcInstruction *in);
bool ppc_is_floating(const PpcInstruction *in);

static inline bool ppc_stores_single(const PpcInstruction *in) {
    return in->name >= PPC_stfs && in->name <= PPC_stfsux;
}

static inline bool ppc_changes_modes(const PpcInstruction *in) {
    return in->kind == PPC_SYSTEM || in->name == PPC_mtmsr;
}

/* How a load or store finds its address. */
typedef struct PpcAccess {
    bool store, indexed, update, quantised;
    bool has_base;
    int32_t displacement;
    unsigned size; /* Unless quantised, */
    unsigned gqr;  /* and if it is. */
    bool one;
} PpcAccess;

PpcAccess ppc_access(const PpcInstruction *in);

/* A branch is taken if its count and its test both pass. LR is set either way, and after an
 * indirect target has been read. */
typedef struct PpcBranch {
    bool counts, on_zero; /* CTR is decremented, and must then be zero, or not. */
    bool tests, on_set;   /* Condition bit `bit` must be set, or clear. */
    unsigned bit;
    bool links;
    unsigned through; /* The register that holds the target, or 0 for `target`. */
    uint32_t target;
    bool returns;
    bool stops; /* Once it is taken, time may be up. */
} PpcBranch;

PpcBranch ppc_branch(const PpcInstruction *in, uint32_t pc);

static inline bool ppc_branch_is_conditional(const PpcBranch *branch) {
    return branch->counts || branch->tests;
}

void ppc_disassemble(uint32_t word, uint32_t pc, char text[ASSEMBLY_SIZE]);
