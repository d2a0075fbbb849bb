/* The registers of the Gekko and Broadway. Emitted code includes this too. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum PpcMsr {
    PPC_MSR_LE = 1 << 0,
    PPC_MSR_RI = 1 << 1,
    PPC_MSR_DR = 1 << 4,
    PPC_MSR_IR = 1 << 5,
    PPC_MSR_IP = 1 << 6,
    PPC_MSR_FE1 = 1 << 8,
    PPC_MSR_FE0 = 1 << 11,
    PPC_MSR_ME = 1 << 12,
    PPC_MSR_FP = 1 << 13,
    PPC_MSR_PR = 1 << 14,
    PPC_MSR_EE = 1 << 15,
    PPC_MSR_ILE = 1 << 16,
    PPC_MSR_POW = 1 << 18,
} PpcMsr;

typedef enum PpcSpr {
    PPC_XER = 1,
    PPC_LR = 8,
    PPC_CTR = 9,
    PPC_DSISR = 18,
    PPC_DAR = 19,
    PPC_DEC = 22,
    PPC_SDR1 = 25,
    PPC_SRR0 = 26,
    PPC_SRR1 = 27,
    PPC_TBL_READ = 268,
    PPC_TBU_READ = 269,
    PPC_SPRG0 = 272,
    PPC_EAR = 282,
    PPC_TBL_WRITE = 284,
    PPC_TBU_WRITE = 285,
    PPC_PVR = 287,
    PPC_IBAT0U = 528, /* Four pairs of upper and lower, as are the next three. */
    PPC_DBAT0U = 536,
    PPC_IBAT4U = 560,
    PPC_DBAT4U = 568,
    PPC_GQR0 = 912,
    PPC_HID2 = 920,
    PPC_WPAR = 921,
    PPC_DMAU = 922,
    PPC_DMAL = 923,
    PPC_HID0 = 1008,
    PPC_HID1 = 1009,
    PPC_HID4 = 1011,
    PPC_L2CR = 1017,
    PPC_SPRS = 1024,
} PpcSpr;

enum { PPC_TICKS_PER_TIME_BASE = 12 };

/* Both lanes hold the bits of a double. */
typedef struct PpcFpr {
    double ps0, ps1;
} PpcFpr;

typedef struct PpcCpu {
    uint32_t gpr[32];
    uint8_t cr[32]; /* A byte for each bit, in the manual's order. */
    uint32_t lr, ctr;
    uint8_t xer_so, xer_ov, xer_ca;
    bool reserved;
    uint32_t xer_rest; /* The string instructions' count and compare byte. */
    uint32_t zero;     /* Stands in for r0 where an instruction reads that as 0. */
    _Alignas(16) PpcFpr fpr[32];
    uint64_t unnormal_lanes; /* ps0s first; see PPC_SINGLE_UNNORMAL. */
    uint32_t pc, msr, fpscr;
    uint32_t sr[16];
    uint64_t time_base_offset;   /* The time base is this plus ticks / PPC_TICKS_PER_TIME_BASE. */
    uint32_t decrementer_offset; /* The decrementer is this minus the same. */
    uint32_t spr[PPC_SPRS];      /* Those that have no field above. */
} PpcCpu;

typedef struct Cpu Cpu;
/* Set them only between runs; a run picks up whatever changed. */
PpcCpu *ppc_registers(Cpu *cpu);
