/* Instruction words taken apart by the table: their row, operands, registers and control flow. */
#pragma once

#include "cpu/ppc/instructions.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PPC_ROW_NAME(name, ...) PPC_##name,
typedef enum PpcName { PPC_ROWS(PPC_ROW_NAME) PPC_NAMES } PpcName;

/* Registers as analysis counts them: each condition bit and each lane is one. */
enum {
    PPC_R0 = 0,
    PPC_CR0 = 32,
    PPC_PS0 = 64,
    PPC_PS1 = 96,
    PPC_REG_LR = 128,
    PPC_REG_CTR,
    PPC_REG_CA,
    PPC_REG_SO,
    PPC_REG_OV,
    PPC_REG_PIPE, /* How full the write-gather pipe is. */
    PPC_REGISTERS,
};

/* A set of registers, for C's bitwise operators. */
typedef uint64_t PpcSet __attribute__((vector_size(32), aligned(8)));
#define PPC_SET_NONE ((PpcSet){0})
#define PPC_SET_ALL ((PpcSet){~0ULL, ~0ULL, (1ULL << (PPC_REGISTERS - 128)) - 1})

static inline PpcSet ppc_set_of(unsigned r) {
    PpcSet set = {0};
    set[r / 64] = 1ULL << r % 64;
    return set;
}

static inline bool ppc_set_has(PpcSet set, unsigned r) {
    return set[r / 64] >> r % 64 & 1;
}

static inline bool ppc_set_any(PpcSet set) {
    return set[0] | set[1] | set[2];
}

/* The first member from `r` on, or PPC_REGISTERS. */
static inline unsigned ppc_set_next(PpcSet set, unsigned r) {
    for (; r < PPC_REGISTERS; r = (r | 63) + 1)
        if (set[r / 64] >> r % 64)
            return r + __builtin_ctzll(set[r / 64] >> r % 64);
    return PPC_REGISTERS;
}

#define ppc_set_each(r, set)                                                                       \
    for (unsigned(r) = ppc_set_next(set, 0); (r) < PPC_REGISTERS; (r) = ppc_set_next(set, (r) + 1))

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

/* A name that the table uses. Its value is `base + scale * field`. */
typedef struct PpcOperand {
    const char *name;
    PpcOperandType type;
    unsigned field, base, scale;
    const char *prefix; /* In assembly. */
} PpcOperand;

/* The next operand in `*text`, which is left pointing at it; null at the end. */
const PpcOperand *ppc_next_operand(const char **text);
/* Whether the operand at `text` is assigned to. */
bool ppc_operand_is_written(const PpcOperand *operand, const char *text);
uint32_t ppc_operand_value(const PpcOperand *operand, uint32_t word);
PpcSet ppc_operand_registers(const PpcOperand *operand, uint32_t word);

typedef struct PpcRow {
    const char *name, *syntax, *meaning;
    uint64_t encoding;
    PpcKind kind;
    unsigned detail;
} PpcRow;

typedef struct PpcInstruction {
    const PpcRow *row;
    PpcName name;
    PpcKind kind; /* The row's, but SYSTEM for floating point that copies its status to CR1. */
    uint32_t word;
    uint8_t d, a, b, c; /* The four register fields, from the top. */
} PpcInstruction;

PpcInstruction ppc_decode(uint32_t word);

/* The operands in a row's meaning; null ends the list. */
const PpcOperand *const *ppc_operands(PpcName name);

typedef struct PpcEffects {
    PpcSet reads, writes;
    bool opaque; /* It may also read and write any other register. */
} PpcEffects;

PpcEffects ppc_effects(const PpcInstruction *in);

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

enum { PPC_ASSEMBLY_SIZE = 48 };
void ppc_disassemble(uint32_t word, uint32_t pc, char text[PPC_ASSEMBLY_SIZE]);
