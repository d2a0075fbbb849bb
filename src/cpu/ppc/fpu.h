/* The Gekko's floating-point unit, exact in every result and FPSCR bit. It needs the host to round
 * to nearest, and does not mind whether the host flushes tiny results to zero. */
#pragma once

#include "cpu/ppc/state.h"

#define PPC_FPSCR_FX 0x80000000U /* An exception bit went from 0 to 1. */
enum {
    PPC_FPSCR_RN = 3 << 0, /* A PpcRounding. */
    PPC_FPSCR_NI = 1 << 2, /* Non-IEEE mode: tiny results become zero. */
    PPC_FPSCR_XE = 1 << 3,
    PPC_FPSCR_ZE = 1 << 4,
    PPC_FPSCR_UE = 1 << 5,
    PPC_FPSCR_OE = 1 << 6,
    PPC_FPSCR_VE = 1 << 7,
    PPC_FPSCR_VXCVI = 1 << 8,
    PPC_FPSCR_VXSQRT = 1 << 9,
    PPC_FPSCR_VXSOFT = 1 << 10,
    PPC_FPSCR_RESERVED = 1 << 11,
    PPC_FPSCR_FU = 1 << 12,
    PPC_FPSCR_FE = 1 << 13,
    PPC_FPSCR_FG = 1 << 14,
    PPC_FPSCR_FL = 1 << 15,
    PPC_FPSCR_C = 1 << 16,
    PPC_FPSCR_FI = 1 << 17, /* The last result was inexact. */
    PPC_FPSCR_FR = 1 << 18, /* It was rounded away from zero. */
    PPC_FPSCR_VXVC = 1 << 19,
    PPC_FPSCR_VXIMZ = 1 << 20,
    PPC_FPSCR_VXZDZ = 1 << 21,
    PPC_FPSCR_VXIDI = 1 << 22,
    PPC_FPSCR_VXISI = 1 << 23,
    PPC_FPSCR_VXSNAN = 1 << 24,
    PPC_FPSCR_XX = 1 << 25,
    PPC_FPSCR_ZX = 1 << 26,
    PPC_FPSCR_UX = 1 << 27,
    PPC_FPSCR_OX = 1 << 28,
    PPC_FPSCR_VX = 1 << 29,  /* Any of PPC_FPSCR_INVALID is set. */
    PPC_FPSCR_FEX = 1 << 30, /* An exception bit and its enable are both set. */

    PPC_FPSCR_FPCC = PPC_FPSCR_FL | PPC_FPSCR_FG | PPC_FPSCR_FE | PPC_FPSCR_FU,
    PPC_FPSCR_FPRF = PPC_FPSCR_C | PPC_FPSCR_FPCC,
    PPC_FPSCR_ENABLES = PPC_FPSCR_VE | PPC_FPSCR_OE | PPC_FPSCR_UE | PPC_FPSCR_ZE | PPC_FPSCR_XE,
    PPC_FPSCR_INVALID = PPC_FPSCR_VXSNAN | PPC_FPSCR_VXISI | PPC_FPSCR_VXIDI | PPC_FPSCR_VXZDZ |
                        PPC_FPSCR_VXIMZ | PPC_FPSCR_VXVC | PPC_FPSCR_VXSOFT | PPC_FPSCR_VXSQRT |
                        PPC_FPSCR_VXCVI,
    PPC_FPSCR_EXCEPTIONS =
        PPC_FPSCR_INVALID | PPC_FPSCR_OX | PPC_FPSCR_UX | PPC_FPSCR_ZX | PPC_FPSCR_XX,
};

/* The bits that arithmetic and comparisons set. */
#define PPC_FPSCR_STATUS                                                                           \
    (PPC_FPSCR_FX | PPC_FPSCR_FEX | PPC_FPSCR_VX | (PPC_FPSCR_EXCEPTIONS & ~PPC_FPSCR_VXSOFT) |    \
     PPC_FPSCR_FR | PPC_FPSCR_FI | PPC_FPSCR_FPRF)

typedef enum PpcFpuOp {
    PPC_FPU_ADD,
    PPC_FPU_SUB,
    PPC_FPU_MUL,
    PPC_FPU_DIV,
    PPC_FPU_MADD,
    PPC_FPU_MSUB,
    PPC_FPU_NMADD,
    PPC_FPU_NMSUB,
    PPC_FPU_RES,
    PPC_FPU_RSQRTE,
    PPC_FPU_RSP,
    PPC_FPU_CTIW,
    PPC_FPU_CTIWZ,
    PPC_FPU_SUM0,
    PPC_FPU_SUM1,
    PPC_FPU_MULS0,
    PPC_FPU_MULS1,
    PPC_FPU_MADDS0,
    PPC_FPU_MADDS1,
} PpcFpuOp;

/* fres and frsp are single; frsqrte and fctiw are double; SUM0 and all after it are paired. */
typedef enum PpcFpuWidth { PPC_FPU_DOUBLE, PPC_FPU_SINGLE, PPC_FPU_PAIRED } PpcFpuWidth;

/* Executes one instruction on registers frD, frA, frB and frC, and updates FPSCR. An enabled
 * invalid-operation or zero-divide exception leaves frD as it was. Taking the program exception
 * that FPSCR[FEX] may ask for, and copying to CR1, are left to the caller, here and below. */
void ppc_fpu_arithmetic(PpcCpu *cpu, PpcFpuOp op, PpcFpuWidth width, unsigned d, unsigned a,
                        unsigned b, unsigned c);

/* fcmpu, fcmpo and the paired comparisons. */
void ppc_fpu_compare(PpcCpu *cpu, unsigned cr_field, double a, double b, bool ordered);

/* Executes `word`, which is one of mffs, mtfsf, mtfsfi, mtfsb0, mtfsb1 and mcrfs. */
void ppc_fpu_move_fpscr(PpcCpu *cpu, uint32_t word);
