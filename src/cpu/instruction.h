/* An instruction of any CPU as analysis sees it: the registers that it reads and writes, where it
 * goes, and its result if that is simple. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Registers as analysis counts them. Each condition bit is one, and so is each of the two lanes or
 * halves of a floating-point register. */
enum {
    REGISTER_FLAGS = 32, /* After the general ones. */
    REGISTER_LANES = 64, /* All the first lanes, then all the second. */
    REGISTER_OTHERS = 128,
    REGISTERS = 134,
    NO_REGISTER = 0xFF,
};

/* A set of them, for C's bitwise operators. */
typedef uint64_t RegisterSet __attribute__((vector_size(32), aligned(8)));
#define SET_NONE ((RegisterSet){0})
#define SET_ALL ((RegisterSet){~0ULL, ~0ULL, (1ULL << (REGISTERS - REGISTER_OTHERS)) - 1})

static inline RegisterSet set_of(unsigned r) {
    RegisterSet set = {0};
    set[r / 64] = 1ULL << r % 64;
    return set;
}

static inline bool set_has(RegisterSet set, unsigned r) {
    return set[r / 64] >> r % 64 & 1;
}

static inline bool set_any(RegisterSet set) {
    return set[0] | set[1] | set[2];
}

/* The first member from `r` on, or REGISTERS. */
static inline unsigned set_next(RegisterSet set, unsigned r) {
    for (; r < REGISTERS; r = (r | 63) + 1)
        if (set[r / 64] >> r % 64)
            return r + __builtin_ctzll(set[r / 64] >> r % 64);
    return REGISTERS;
}

#define set_each(r, set)                                                                           \
    for (unsigned(r) = set_next(set, 0); (r) < REGISTERS; (r) = set_next(set, (r) + 1))

typedef struct Effects {
    RegisterSet reads, writes;
    bool opaque; /* It may also read and write any other register. */
    bool maybe;  /* It is not always done, so it may leave `writes` as they were. */
} Effects;

typedef struct Branch {
    bool conditional;
    bool links; /* Whether it is taken or not, and after an indirect target has been read. */
    bool returns;
    bool stops;       /* Once it is taken, time may be up. */
    bool delayed;     /* The next instruction, its slot, runs before it takes effect; */
    bool annuls;      /* but if it is not taken, the slot only takes its tick. */
    unsigned through; /* The register that holds the target, or 0 for `target`. */
    uint32_t target;
} Branch;

/* Where the instruction after a branch and its slot is. */
static inline uint32_t branch_end(const Branch *branch, uint32_t pc) {
    return pc + (branch->delayed ? 8 : 4);
}

/* The low word of a result, where it is simple enough to follow. NO_REGISTER counts as 0. */
typedef struct Formula {
    enum {
        FORMULA_NONE,
        FORMULA_MOVE,    /* a */
        FORMULA_ADD,     /* a + b + number */
        FORMULA_OR,      /* a | number */
        FORMULA_LOAD,    /* The word at a + b + number. */
        FORMULA_SCALE,   /* a << b & number, b being a count. */
        FORMULA_COMPARE, /* Something is tested for being at most `number`, as before a switch. */
    } kind;
    uint8_t to, a, b;
    uint32_t number;
} Formula;

typedef enum InstructionKind {
    INSTRUCTION_PLAIN,
    INSTRUCTION_STORE, /* Of one value. */
    INSTRUCTION_BRANCH,
    INSTRUCTION_SYSTEM, /* Only `step` can do it. */
    INSTRUCTION_ILLEGAL,
} InstructionKind;

typedef struct Instruction {
    uint32_t word;
    InstructionKind kind;
    Effects effects;
    Branch branch;
    Formula formula;
    uint32_t bases;     /* The general registers that it reads only to find an address. */
    uint32_t patchable; /* The bits that a loader may change when it moves the code. */
    bool ends;          /* Not a branch, but the next instruction never follows. */
    bool hooked;        /* Host code runs before it. */
    bool floating;      /* It needs the FPU. */
    bool changes_modes; /* It may let an interrupt in, or turn the FPU on or off. */
    bool only_looks;    /* It would do the same again, until memory changes. */
    bool is_pinned;     /* It holds an address that would not move with its code. */
    /* For the calling convention. */
    bool tests_result;     /* It compares the register that a call's integer result is in. */
    bool marks_variadic;   /* It tells a variadic callee whether there are float arguments, */
    bool passes_no_floats; /* and that there are none. */
} Instruction;

enum { ASSEMBLY_SIZE = 48 };
