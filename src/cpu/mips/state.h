/* The registers of the VR4300. Emitted code includes this too. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum MipsCop0 {
    MIPS_INDEX = 0,
    MIPS_RANDOM = 1,
    MIPS_ENTRY_LO0 = 2,
    MIPS_ENTRY_LO1 = 3,
    MIPS_CONTEXT = 4,
    MIPS_PAGE_MASK = 5,
    MIPS_WIRED = 6,
    MIPS_BAD_VADDR = 8,
    MIPS_COUNT = 9,
    MIPS_ENTRY_HI = 10,
    MIPS_COMPARE = 11,
    MIPS_STATUS = 12,
    MIPS_CAUSE = 13,
    MIPS_EPC = 14,
    MIPS_PRID = 15,
    MIPS_CONFIG = 16,
    MIPS_LL_ADDR = 17,
    MIPS_WATCH_LO = 18,
    MIPS_WATCH_HI = 19,
    MIPS_XCONTEXT = 20,
    MIPS_PARITY_ERROR = 26,
    MIPS_CACHE_ERROR = 27,
    MIPS_TAG_LO = 28,
    MIPS_TAG_HI = 29,
    MIPS_ERROR_EPC = 30,
} MipsCop0;

typedef enum MipsStatus {
    MIPS_STATUS_IE = 1 << 0,
    MIPS_STATUS_EXL = 1 << 1,
    MIPS_STATUS_ERL = 1 << 2,
    MIPS_STATUS_KSU = 3 << 3,
    MIPS_STATUS_UX = 1 << 5,
    MIPS_STATUS_SX = 1 << 6,
    MIPS_STATUS_KX = 1 << 7,
    MIPS_STATUS_IM = 0xFF << 8,
    MIPS_STATUS_BEV = 1 << 22,
    MIPS_STATUS_RE = 1 << 25,
    MIPS_STATUS_FR = 1 << 26,
    MIPS_STATUS_CU0 = 1 << 28,
    MIPS_STATUS_CU1 = 1 << 29,
    MIPS_STATUS_CU2 = 1 << 30,
} MipsStatus;

enum {
    MIPS_GP = 28,
    MIPS_SP = 29,
    MIPS_FP = 30,
    MIPS_RA = 31,
    MIPS_TLB_ENTRIES = 32,
    MIPS_TICKS_PER_COUNT = 2,
};

/* With Status[FR] clear, moves take an odd register for the upper half of the one before it. */
typedef union MipsFpr {
    uint64_t bits;
    double whole;
    float halves[2];
} MipsFpr;

typedef struct MipsTlbEntry {
    uint64_t hi;
    uint32_t lo[2]; /* Both have the global bit, or neither. */
    uint32_t mask;
} MipsTlbEntry;

/* What may be a waiting loop: see spin.c. It decides when the CPU sleeps, so it is the guest's. */
typedef struct MipsSpin {
    uint64_t seen, since; /* When the suspect last ran, and first. */
    uint32_t pc, period;
    uint32_t wait, patience; /* Rounds until it is tried, and how many that began at. */
    bool slept;
} MipsSpin;

typedef struct MipsCpu {
    int64_t gpr[32];
    int64_t sink; /* Takes what is written to the first of those. */
    int64_t hi, lo;
    MipsFpr fpr[32];
    bool condition; /* FCSR's. */
    bool linked;
    uint32_t fcsr;               /* The rest of it. */
    uint32_t watched_operations; /* See fpu.c. */
    uint32_t pc;
    uint64_t pc_rest; /* How the pc differs from an aligned, sign-extended `pc`: nearly always 0. */
    /* Count holds what to add to the time, and Random the tick at which it was last 31. */
    uint64_t cop0[32];
    uint64_t cop0_latch, cop2_latch; /* The last value written, which absent registers give back. */
    MipsTlbEntry tlb[MIPS_TLB_ENTRIES];
    MipsSpin spin;
} MipsCpu;

typedef struct Cpu Cpu;
/* Set them only between runs; a run picks up whatever changed. */
MipsCpu *mips_registers(Cpu *cpu);

/* For a device that is being written: an uncached store to RAM among the next few instructions
 * fills `size` bytes, counted from its doubleword and wrapping within 2 KiB. */
void mips_repeat_store(Cpu *cpu, unsigned size);
