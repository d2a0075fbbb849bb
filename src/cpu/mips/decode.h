/* Instruction words taken apart by the table: their row, operands, registers and control flow. */
#pragma once

#include "cpu/instruction.h"
#include "cpu/mips/core.h"
#include "cpu/mips/instructions.h"
#include "cpu/operands.h"

#define MIPS_ROW_NAME(name, ...) MIPS_##name,
typedef enum MipsName { MIPS_ROWS(MIPS_ROW_NAME) MIPS_NAMES } MipsName;

/* Registers as analysis counts them. */
enum {
    MIPS_REG_CONDITION = REGISTER_FLAGS,
    MIPS_LOW_HALF = REGISTER_LANES,
    MIPS_HIGH_HALF = REGISTER_LANES + 32,
    MIPS_REG_HI = REGISTER_OTHERS,
    MIPS_REG_LO,
};

typedef enum MipsOperandType {
    MIPS_OPERAND_REGISTER, /* At whichever width holds it, */
    MIPS_OPERAND_WORD,     /* its low word, */
    MIPS_OPERAND_LONG,     /* or all of it. */
    MIPS_OPERAND_FIXED,    /* The register `base`. */
    MIPS_OPERAND_HALF,     /* Of an FPR, as moves find it; */
    MIPS_OPERAND_BOTH,     /* the even one of a pair while FR is clear; */
    MIPS_OPERAND_RESULT,   /* or the one that is named, whatever the mode. */
    MIPS_OPERAND_FIRST,    /* fs, */
    MIPS_OPERAND_SECOND,   /* and ft. */
    MIPS_OPERAND_NUMBER,
    MIPS_OPERAND_SIGNED,
    MIPS_OPERAND_HIGH,
    MIPS_OPERAND_FPR,     /* Only in assembly, */
    MIPS_OPERAND_TARGET,  /* as is this. */
    MIPS_OPERAND_SPECIAL, /* Its user knows it by name. */
} MipsOperandType;

extern const Operand mips_operands[];

typedef struct MipsInstruction {
    const Row *row;
    MipsName name;
    MipsKind kind;
    uint32_t word;
    uint8_t rs_field, rt_field, rd_field;
} MipsInstruction;

MipsInstruction mips_decode(uint32_t word);
const RowUses *mips_uses(MipsName name);

uint32_t mips_operand_value(const Operand *operand, uint32_t word);
/* `half` is whether Status[FR] is clear. */
RegisterSet mips_operand_registers(const Operand *operand, const MipsInstruction *in, bool half);
Effects mips_effects(const MipsInstruction *in, bool half);

static inline bool mips_is_access(const MipsInstruction *in) {
    return in->kind == MIPS_LOAD || in->kind == MIPS_STORE;
}

static inline bool mips_is_arithmetic(const MipsInstruction *in) {
    return in->kind >= MIPS_SINGLE && in->kind <= MIPS_COMPARE_FLOATS;
}

/* The FPR that arithmetic writes. */
static inline unsigned mips_fd(const MipsInstruction *in) {
    return in->word >> 6 & 31;
}

MipsFields mips_fields(const MipsInstruction *in);

Branch mips_branch(const MipsInstruction *in, uint32_t pc);
/* The GPR that a branch sets; 0 for none. */
unsigned mips_link(const MipsInstruction *in);

void mips_disassemble(uint32_t word, uint32_t pc, char text[ASSEMBLY_SIZE]);
extern const char *const mips_register_names[32];

/* Whether analysis takes Status[FR] to be clear, as it mostly has been of late. */
bool mips_assumes_halves(const Cpu *cpu);
