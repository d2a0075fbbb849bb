/* The part of the sound DSP that instructions work on. Emitted code includes this too. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Memories hold 16-bit words, and addresses count words. */
enum {
    DSP_RAM_WORDS = 0x1000, /* Of each of the RAMs and of the instruction ROM. */
    DSP_ROM = 0x8000,
    DSP_PC_MASK = DSP_ROM | (DSP_RAM_WORDS - 1),
    DSP_CODE_WORDS = 2 * DSP_RAM_WORDS,
    DSP_COEFFICIENTS = 0x1000,
    DSP_COEFFICIENT_WORDS = 0x800,
    DSP_DATA_WORDS = 0x2000, /* The RAM, and the coefficients twice. */
};

/* Registers as instructions number them: each name is the first of its group. */
enum {
    DSP_AR = 0x00,
    DSP_IX = 0x04,
    DSP_WR = 0x08,
    DSP_ST = 0x0C,
    DSP_ACH = 0x10,
    DSP_CR = 0x12,
    DSP_SR = 0x13,
    DSP_PRODL = 0x14,
    DSP_PRODM1 = 0x15,
    DSP_PRODH = 0x16,
    DSP_PRODM2 = 0x17,
    DSP_AXL = 0x18,
    DSP_AXH = 0x1A,
    DSP_ACL = 0x1C,
    DSP_ACM = 0x1E,
    DSP_REGISTERS = 0x20,
};

enum {
    DSP_SR_CARRY = 1 << 0,
    DSP_SR_OVERFLOW = 1 << 1,
    DSP_SR_ZERO = 1 << 2,
    DSP_SR_SIGN = 1 << 3,
    DSP_SR_WIDE = 1 << 4,      /* The result does not fit in 32 bits. */
    DSP_SR_TOP_EQUAL = 1 << 5, /* Its bits 31 and 30 are the same. */
    DSP_SR_FLAGS = 0x3F,
    DSP_SR_LOGIC_ZERO = 1 << 6,
    DSP_SR_OVERFLOWED = 1 << 7,
    DSP_SR_UNUSED = 1 << 8,
    DSP_SR_EXCEPTIONS = 1 << 9,
    DSP_SR_INTERRUPT = 1 << 11,
    DSP_SR_UNDOUBLED = 1 << 13, /* Products are not doubled. */
    DSP_SR_40_BIT = 1 << 14,    /* An accumulator's middle word stands for all of it. */
    DSP_SR_UNSIGNED = 1 << 15,  /* The mulx family takes low words as unsigned. */
};

enum { DSP_CALLS, DSP_SAVED, DSP_LOOP_ENDS, DSP_LOOP_COUNTS, DSP_STACKS };
enum { DSP_STACK_DEPTH = 32 };

/* What nearly every instruction changes. Native code keeps it in the host's registers. */
typedef struct DspHot {
    int64_t ac[2];  /* 40 bits, sign-extended. */
    int64_t lost;   /* Not zero once any result has overflowed. */
    int64_t result; /* The flags are those that this value gives, */
    uint32_t flips; /* with these ones inverted. */
    int32_t left;   /* Cycles, until the next stop ends the slice. */
} DspHot;

typedef struct DspRegisters {
    int64_t product; /* The sum of its four registers, of which only m2 is also kept apart. */
    uint16_t plain[DSP_REGISTERS]; /* By number. Of a stack, the top; of sr, all but the flags. */
    uint16_t stacks[DSP_STACKS][DSP_STACK_DEPTH];
    uint16_t depths[DSP_STACKS];
} DspRegisters;

typedef struct DspCore DspCore;

struct DspCore {
    DspHot hot;
    DspRegisters registers;
    uint16_t pc;
    uint8_t pending; /* A bit for each exception. */
    bool halted;
    uint16_t data[DSP_DATA_WORDS];
    uint16_t code[DSP_CODE_WORDS]; /* By dsp_code_index. */

    /* For addresses beyond memory. They set `attention` to stop after the instruction. */
    uint16_t (*read)(DspCore *c, uint16_t address);
    void (*write)(DspCore *c, uint16_t address, uint16_t value);
    bool attention;
};

static inline unsigned dsp_code_index(unsigned address) {
    return (address & (DSP_RAM_WORDS - 1)) | (address & DSP_ROM ? DSP_RAM_WORDS : 0);
}

/* Either tier runs until an instruction asks for attention, or until a stop finds no cycles left.
 * A stop is a jump that goes backward, or to an address from a register or stack. Native code
 * yields false if it came, before either, to an address that it lacks. */
typedef bool DspNative(DspCore *c);
#define DSP_NATIVE_SYMBOL "ferry_microcode"
