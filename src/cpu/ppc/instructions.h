/* The Gekko's instruction set. The decoder, disassembler, interpreter, analysis and emitter all
 * come from these rows. Emitted code includes this too.
 *
 *     X(name, kind, encoding, detail, syntax, meaning)
 *
 * A meaning is C over the operands that decode.c lists. The interpreter defines those as macros,
 * the emitter replaces them in the text, and what an instruction reads and writes is derived from
 * the same text. `t` is a scratch word. Where two rows match a word, the first wins. */
#pragma once

/* An encoding is a mask in the upper half, and the bits that it must leave in the lower. */
#define PPC_FORM(mask, primary, rest) ((mask##ULL) << 32 | (primary##U) << 26 | (rest))
#define PPC_D(primary) PPC_FORM(0xFC000000, primary, 0)
#define PPC_X(primary, extended) PPC_FORM(0xFC0007FE, primary, (extended) << 1)
#define PPC_XO(extended) PPC_FORM(0xFC0003FE, 31, (extended) << 1)
#define PPC_A(primary, extended) PPC_FORM(0xFC00003E, primary, (extended) << 1)
#define PPC_Q(extended) PPC_FORM(0xFC00007E, 4, (extended) << 1)
#define PPC_SPR(extended, n)                                                                       \
    PPC_FORM(0xFC1FFFFE, 31, (n) % 32 << 16 | (n) / 32 << 11 | (extended) << 1)

typedef enum PpcKind {
    PPC_INTEGER,         /* Statements that cannot fail. */
    PPC_LOAD,            /* Statements that take VALUE from memory, */
    PPC_STORE,           /* or give it. */
    PPC_QUANTISED_LOAD,  /* See ppc_dequantise, */
    PPC_QUANTISED_STORE, /* and ppc_quantise. */
    PPC_DOUBLE,          /* An expression over doubles, for ps0. Clearing `ok` declines. */
    PPC_CONVERT,         /* The same, but the result is only bits. */
    PPC_ROUND,           /* An expression over doubles that gives a single, for both lanes. */
    PPC_SINGLE,          /* An expression over singles, for both lanes. */
    PPC_PAIRED,          /* An expression over pairs of singles. */
    PPC_MOVE,            /* An expression of either width that only moves bits, for ps0. */
    PPC_PAIRED_MOVE,     /* The same for both lanes. */
    PPC_COMPARE,         /* Statements over either width. */
    PPC_BULK,            /* An expression that does the usual case, or yields false to decline. */
    PPC_SYSTEM,          /* Statements that only ppc_step can run. */
    PPC_BRANCH,          /* See PpcBranch. */
} PpcKind;

/* Details. Arithmetic has a PpcFpuOp there instead, which says what it does in unusual cases. */
enum {
    PPC_SIZE = 0xF,          /* Of a memory access, in bytes. */
    PPC_INDEXED = 1 << 4,    /* The address is rZ + rB, not rZ plus a displacement. */
    PPC_UPDATE = 1 << 5,     /* rA receives the address. */
    PPC_FLOATING = 1 << 6,   /* It needs MSR[FP]; an access must be aligned to a word. */
    PPC_RC = 1 << 7,         /* The lowest bit asks for the result to be compared with zero, */
    PPC_DOT = 1 << 8,        /* or it always is. */
    PPC_PRIVILEGED = 1 << 9, /* It is for the supervisor. */
    PPC_OPAQUE = 1 << 10,    /* It may read and write any register. */
    PPC_ORDERED = 1 << 11,   /* A comparison that objects to any NaN. */
    PPC_ENDS = 1 << 12,      /* The next instruction never follows. */
};

// clang-format off

/* An instruction with an OE bit is two rows. */
#define PPC_OVERFLOWING(X, name, extended, operands, overflow, ...) \
    X(name, INTEGER, PPC_X(31, extended), PPC_RC, #name " " operands, __VA_ARGS__) \
    X(name##o, INTEGER, PPC_X(31, 512 + (extended)), PPC_RC, #name "o " operands, \
      OV = overflow; SO = SO | OV; __VA_ARGS__)

#define PPC_CARRYING(X, name, extended, operands, x, y, carry) \
    PPC_OVERFLOWING(X, name, extended, operands, ppc_sum_overflows(x, y, carry), \
                    t = (x) + (y) + (carry); CA = ppc_sum_carries(x, y, carry); rD = t)

#define PPC_COMPARISON(x, y) LT = (x) < (y); GT = (x) > (y); EQ = (x) == (y)

#define PPC_INTEGER_ROWS(X) \
    X(addi, INTEGER, PPC_D(14), 0, "addi rD,rZ,SIMM", rD = rZ + SIMM) \
    X(addis, INTEGER, PPC_D(15), 0, "addis rD,rZ,SIMM", rD = rZ + HIGH) \
    X(addic, INTEGER, PPC_D(12), 0, "addic rD,rA,SIMM", CA = rA + SIMM < rA; rD = rA + SIMM) \
    X(addic_dot, INTEGER, PPC_D(13), PPC_DOT, "addic rD,rA,SIMM", CA = rA + SIMM < rA; rD = rA + SIMM) \
    X(subfic, INTEGER, PPC_D(8), 0, "subfic rD,rA,SIMM", CA = SIMM >= rA; rD = SIMM - rA) \
    X(mulli, INTEGER, PPC_D(7), 0, "mulli rD,rA,SIMM", rD = rA * SIMM) \
    PPC_OVERFLOWING(X, add, 266, "rD,rA,rB", ppc_sum_overflows(rA, rB, 0), rD = rA + rB) \
    PPC_OVERFLOWING(X, subf, 40, "rD,rA,rB", ppc_sum_overflows(~rA, rB, 1), rD = rB - rA) \
    PPC_OVERFLOWING(X, neg, 104, "rD,rA", ppc_sum_overflows(~rA, 0, 1), rD = -rA) \
    PPC_OVERFLOWING(X, addc, 10, "rD,rA,rB", ppc_sum_overflows(rA, rB, 0), CA = rA + rB < rA; rD = rA + rB) \
    PPC_OVERFLOWING(X, subfc, 8, "rD,rA,rB", ppc_sum_overflows(~rA, rB, 1), CA = rB >= rA; rD = rB - rA) \
    PPC_CARRYING(X, adde, 138, "rD,rA,rB", rA, rB, CA) \
    PPC_CARRYING(X, addze, 202, "rD,rA", rA, 0, CA) \
    PPC_CARRYING(X, addme, 234, "rD,rA", rA, ~0U, CA) \
    PPC_CARRYING(X, subfe, 136, "rD,rA,rB", ~rA, rB, CA) \
    PPC_CARRYING(X, subfze, 200, "rD,rA", ~rA, 0, CA) \
    PPC_CARRYING(X, subfme, 232, "rD,rA", ~rA, ~0U, CA) \
    PPC_OVERFLOWING(X, mullw, 235, "rD,rA,rB", ppc_product(rA, rB) != (int32_t)(rA * rB), rD = rA * rB) \
    PPC_OVERFLOWING(X, divw, 491, "rD,rA,rB", ppc_quotient_overflows(rA, rB), rD = ppc_quotient(rA, rB)) \
    PPC_OVERFLOWING(X, divwu, 459, "rD,rA,rB", !rB, rD = ppc_unsigned_quotient(rA, rB)) \
    X(mulhw, INTEGER, PPC_XO(75), PPC_RC, "mulhw rD,rA,rB", rD = ppc_product(rA, rB) >> 32) \
    X(mulhwu, INTEGER, PPC_XO(11), PPC_RC, "mulhwu rD,rA,rB", rD = (uint64_t)rA * rB >> 32) \
    X(cmpwi, INTEGER, PPC_D(11), 0, "cmpwi crD,rA,SIMM", PPC_COMPARISON((int32_t)rA, (int32_t)SIMM); UN = SO) \
    X(cmplwi, INTEGER, PPC_D(10), 0, "cmplwi crD,rA,UIMM", PPC_COMPARISON(rA, UIMM); UN = SO) \
    X(cmpw, INTEGER, PPC_X(31, 0), 0, "cmpw crD,rA,rB", PPC_COMPARISON((int32_t)rA, (int32_t)rB); UN = SO) \
    X(cmplw, INTEGER, PPC_X(31, 32), 0, "cmplw crD,rA,rB", PPC_COMPARISON(rA, rB); UN = SO) \
    X(ori, INTEGER, PPC_D(24), 0, "ori rA,rS,UIMM", rA = rS | UIMM) \
    X(oris, INTEGER, PPC_D(25), 0, "oris rA,rS,UIMM", rA = rS | HIGH) \
    X(xori, INTEGER, PPC_D(26), 0, "xori rA,rS,UIMM", rA = rS ^ UIMM) \
    X(xoris, INTEGER, PPC_D(27), 0, "xoris rA,rS,UIMM", rA = rS ^ HIGH) \
    X(andi, INTEGER, PPC_D(28), PPC_DOT, "andi rA,rS,UIMM", rA = rS & UIMM) \
    X(andis, INTEGER, PPC_D(29), PPC_DOT, "andis rA,rS,UIMM", rA = rS & HIGH) \
    X(and, INTEGER, PPC_X(31, 28), PPC_RC, "and rA,rS,rB", rA = rS & rB) \
    X(andc, INTEGER, PPC_X(31, 60), PPC_RC, "andc rA,rS,rB", rA = rS & ~rB) \
    X(nand, INTEGER, PPC_X(31, 476), PPC_RC, "nand rA,rS,rB", rA = ~(rS & rB)) \
    X(or, INTEGER, PPC_X(31, 444), PPC_RC, "or rA,rS,rB", rA = rS | rB) \
    X(orc, INTEGER, PPC_X(31, 412), PPC_RC, "orc rA,rS,rB", rA = rS | ~rB) \
    X(nor, INTEGER, PPC_X(31, 124), PPC_RC, "nor rA,rS,rB", rA = ~(rS | rB)) \
    X(xor, INTEGER, PPC_X(31, 316), PPC_RC, "xor rA,rS,rB", rA = rS ^ rB) \
    X(eqv, INTEGER, PPC_X(31, 284), PPC_RC, "eqv rA,rS,rB", rA = ~(rS ^ rB)) \
    X(extsb, INTEGER, PPC_X(31, 954), PPC_RC, "extsb rA,rS", rA = ((rS & 0xFF) ^ 0x80) - 0x80) \
    X(extsh, INTEGER, PPC_X(31, 922), PPC_RC, "extsh rA,rS", rA = (int16_t)rS) \
    X(cntlzw, INTEGER, PPC_X(31, 26), PPC_RC, "cntlzw rA,rS", rA = rS ? __builtin_clz(rS) : 32) \
    X(rlwimi, INTEGER, PPC_D(20), PPC_RC, "rlwimi rA,rS,SH,MB,ME", rA = (ppc_rotate(rS, SH) & MASK) | (rA & ~MASK)) \
    X(rlwinm, INTEGER, PPC_D(21), PPC_RC, "rlwinm rA,rS,SH,MB,ME", rA = ppc_rotate(rS, SH) & MASK) \
    X(rlwnm, INTEGER, PPC_D(23), PPC_RC, "rlwnm rA,rS,rB,MB,ME", rA = ppc_rotate(rS, rB) & MASK) \
    X(slw, INTEGER, PPC_X(31, 24), PPC_RC, "slw rA,rS,rB", rA = (uint64_t)rS << (rB & 63)) \
    X(srw, INTEGER, PPC_X(31, 536), PPC_RC, "srw rA,rS,rB", rA = (uint64_t)rS >> (rB & 63)) \
    X(sraw, INTEGER, PPC_X(31, 792), PPC_RC, "sraw rA,rS,rB", CA = ppc_shift_carries(rS, rB & 63); rA = (int64_t)(int32_t)rS >> (rB & 63)) \
    X(srawi, INTEGER, PPC_X(31, 824), PPC_RC, "srawi rA,rS,SH", CA = ppc_shift_carries(rS, SH); rA = (int32_t)rS >> SH) \
    X(crand, INTEGER, PPC_X(19, 257), 0, "crand bD,bA,bB", bD = bA & bB) \
    X(crandc, INTEGER, PPC_X(19, 129), 0, "crandc bD,bA,bB", bD = bA & (bB ^ 1)) \
    X(crnand, INTEGER, PPC_X(19, 225), 0, "crnand bD,bA,bB", bD = (bA & bB) ^ 1) \
    X(cror, INTEGER, PPC_X(19, 449), 0, "cror bD,bA,bB", bD = bA | bB) \
    X(crorc, INTEGER, PPC_X(19, 417), 0, "crorc bD,bA,bB", bD = bA | (bB ^ 1)) \
    X(crnor, INTEGER, PPC_X(19, 33), 0, "crnor bD,bA,bB", bD = (bA | bB) ^ 1) \
    X(crxor, INTEGER, PPC_X(19, 193), 0, "crxor bD,bA,bB", bD = bA ^ bB) \
    X(creqv, INTEGER, PPC_X(19, 289), 0, "creqv bD,bA,bB", bD = bA ^ bB ^ 1) \
    X(mcrf, INTEGER, PPC_X(19, 0), 0, "mcrf crD,crS", LT = sLT; GT = sGT; EQ = sEQ; UN = sUN) \
    X(mcrxr, INTEGER, PPC_X(31, 512), 0, "mcrxr crD", LT = SO; GT = OV; EQ = CA; UN = 0; SO = 0; OV = 0; CA = 0) \
    X(mfxer, INTEGER, PPC_SPR(339, 1), 0, "mfxer rD", rD = (uint32_t)SO << 31 | OV << 30 | CA << 29 | c->cpu.xer_rest) \
    X(mtxer, INTEGER, PPC_SPR(467, 1), 0, "mtxer rS", SO = rS >> 31; OV = rS >> 30 & 1; CA = rS >> 29 & 1; c->cpu.xer_rest = rS & 0xFF7F) \
    X(mflr, INTEGER, PPC_SPR(339, 8), 0, "mflr rD", rD = LR) \
    X(mtlr, INTEGER, PPC_SPR(467, 8), 0, "mtlr rS", LR = rS) \
    X(mfctr, INTEGER, PPC_SPR(339, 9), 0, "mfctr rD", rD = CTR) \
    X(mtctr, INTEGER, PPC_SPR(467, 9), 0, "mtctr rS", CTR = rS) \
    X(mftbl, INTEGER, PPC_SPR(371, 268), 0, "mftb rD", rD = ppc_time_base(c, LEFT)) \
    X(mftbu, INTEGER, PPC_SPR(371, 269), 0, "mftbu rD", rD = ppc_time_base(c, LEFT) >> 32) \
    X(isync, INTEGER, PPC_X(19, 150), 0, "isync", ) \
    X(eieio, INTEGER, PPC_X(31, 854), 0, "eieio", ) \
    X(dcbt, INTEGER, PPC_X(31, 278), 0, "dcbt rZ,rB", ) \
    X(dcbtst, INTEGER, PPC_X(31, 246), 0, "dcbtst rZ,rB", )

/* Most accesses have four forms. */
#define PPC_ACCESS(X, name, kind, primary, extended, detail, operand, ...) \
    X(name, kind, PPC_FORM(0xFC000000, 0, (primary##U) << 26), detail, #name " " operand ",SIMM(rZ)", __VA_ARGS__) \
    X(name##u, kind, PPC_FORM(0xFC000000, 0, (primary##U + 1) << 26), (detail) | PPC_UPDATE, #name "u " operand ",SIMM(rA)", __VA_ARGS__) \
    X(name##x, kind, PPC_X(31, extended), (detail) | PPC_INDEXED, #name "x " operand ",rZ,rB", __VA_ARGS__) \
    X(name##ux, kind, PPC_X(31, (extended) + 32), (detail) | PPC_INDEXED | PPC_UPDATE, #name "ux " operand ",rA,rB", __VA_ARGS__)

#define PPC_QUANTISED(X, name, kind, primary, extended) \
    X(name, kind, PPC_FORM(0xFC000000, 0, (primary##U) << 26), 0, #name " fD,QIMM(rZ),W,I", ) \
    X(name##u, kind, PPC_FORM(0xFC000000, 0, (primary##U + 1) << 26), PPC_UPDATE, #name "u fD,QIMM(rA),W,I", ) \
    X(name##x, kind, PPC_Q(extended), PPC_INDEXED, #name "x fD,rZ,rB,XW,XI", ) \
    X(name##ux, kind, PPC_Q((extended) + 32), PPC_INDEXED | PPC_UPDATE, #name "ux fD,rA,rB,XW,XI", )

#define PPC_MEMORY_ROWS(X) \
    PPC_ACCESS(X, lwz, LOAD, 32, 23, 4, "rD", rD = VALUE) \
    PPC_ACCESS(X, lbz, LOAD, 34, 87, 1, "rD", rD = VALUE) \
    PPC_ACCESS(X, lhz, LOAD, 40, 279, 2, "rD", rD = VALUE) \
    PPC_ACCESS(X, lha, LOAD, 42, 343, 2, "rD", rD = (int16_t)VALUE) \
    PPC_ACCESS(X, stw, STORE, 36, 151, 4, "rS", VALUE = rS) \
    PPC_ACCESS(X, stb, STORE, 38, 215, 1, "rS", VALUE = (uint8_t)rS) \
    PPC_ACCESS(X, sth, STORE, 44, 407, 2, "rS", VALUE = (uint16_t)rS) \
    X(lwbrx, LOAD, PPC_X(31, 534), 4 | PPC_INDEXED, "lwbrx rD,rZ,rB", rD = __builtin_bswap32(VALUE)) \
    X(lhbrx, LOAD, PPC_X(31, 790), 2 | PPC_INDEXED, "lhbrx rD,rZ,rB", rD = __builtin_bswap16(VALUE)) \
    X(stwbrx, STORE, PPC_X(31, 662), 4 | PPC_INDEXED, "stwbrx rS,rZ,rB", VALUE = __builtin_bswap32(rS)) \
    X(sthbrx, STORE, PPC_X(31, 918), 2 | PPC_INDEXED, "sthbrx rS,rZ,rB", VALUE = __builtin_bswap16(rS)) \
    PPC_ACCESS(X, lfs, LOAD, 48, 535, 4 | PPC_FLOATING, "fD", D0 = D1 = ppc_widen(cpu_float_from_bits(VALUE))) \
    PPC_ACCESS(X, lfd, LOAD, 50, 599, 8 | PPC_FLOATING, "fD", D0 = cpu_double_from_bits(VALUE)) \
    PPC_ACCESS(X, stfs, STORE, 52, 663, 4 | PPC_FLOATING, "fD", VALUE = ppc_store_single(cpu_double_bits(D0))) \
    PPC_ACCESS(X, stfd, STORE, 54, 727, 8 | PPC_FLOATING, "fD", VALUE = cpu_double_bits(D0)) \
    X(stfiwx, STORE, PPC_X(31, 983), 4 | PPC_FLOATING | PPC_INDEXED, "stfiwx fD,rZ,rB", VALUE = (uint32_t)cpu_double_bits(D0)) \
    PPC_QUANTISED(X, psq_l, QUANTISED_LOAD, 56, 6) \
    PPC_QUANTISED(X, psq_st, QUANTISED_STORE, 60, 7)

#define PPC_SUM(a, b, c) ((a) + (b))
#define PPC_DIFFERENCE(a, b, c) ((a) - (b))
#define PPC_PRODUCT(a, b, c) ((a) * (c))
#define PPC_QUOTIENT(a, b, c) ((a) / (b))
#define PPC_MADD(a, b, c) FMA(a, c, b)
#define PPC_MSUB(a, b, c) FMA(a, c, -(b))
#define PPC_NMADD(a, b, c) (-FMA(a, c, b))
#define PPC_NMSUB(a, b, c) (-FMA(a, c, -(b)))

/* Arithmetic has three widths. */
#define PPC_ARITHMETIC(X, name, extended, exact, operands, formula) \
    X(f##name, DOUBLE, PPC_A(63, extended), exact, "f" #name " fD," operands, formula(A0, B0, C0)) \
    X(f##name##s, SINGLE, PPC_A(59, extended), exact, "f" #name "s fD," operands, formula(A0, B0, C0)) \
    X(ps_##name, PAIRED, PPC_A(4, extended), exact, "ps_" #name " fD," operands, formula(AA, BB, CC))

#define PPC_FLOAT_COMPARISON(x, y) PPC_COMPARISON(x, y); UN = __builtin_isunordered(x, y)

#define PPC_FLOAT_ROWS(X) \
    PPC_ARITHMETIC(X, add, 21, PPC_FPU_ADD, "fA,fB", PPC_SUM) \
    PPC_ARITHMETIC(X, sub, 20, PPC_FPU_SUB, "fA,fB", PPC_DIFFERENCE) \
    PPC_ARITHMETIC(X, mul, 25, PPC_FPU_MUL, "fA,fC", PPC_PRODUCT) \
    PPC_ARITHMETIC(X, div, 18, PPC_FPU_DIV, "fA,fB", PPC_QUOTIENT) \
    PPC_ARITHMETIC(X, madd, 29, PPC_FPU_MADD, "fA,fC,fB", PPC_MADD) \
    PPC_ARITHMETIC(X, msub, 28, PPC_FPU_MSUB, "fA,fC,fB", PPC_MSUB) \
    PPC_ARITHMETIC(X, nmadd, 31, PPC_FPU_NMADD, "fA,fC,fB", PPC_NMADD) \
    PPC_ARITHMETIC(X, nmsub, 30, PPC_FPU_NMSUB, "fA,fC,fB", PPC_NMSUB) \
    X(ps_sum0, PAIRED, PPC_A(4, 10), PPC_FPU_SUM0, "ps_sum0 fD,fA,fC,fB", PAIR(A0 + B1, C1)) \
    X(ps_sum1, PAIRED, PPC_A(4, 11), PPC_FPU_SUM1, "ps_sum1 fD,fA,fC,fB", PAIR(C0, A0 + B1)) \
    X(ps_muls0, PAIRED, PPC_A(4, 12), PPC_FPU_MULS0, "ps_muls0 fD,fA,fC", AA * BOTH(C0)) \
    X(ps_muls1, PAIRED, PPC_A(4, 13), PPC_FPU_MULS1, "ps_muls1 fD,fA,fC", AA * BOTH(C1)) \
    X(ps_madds0, PAIRED, PPC_A(4, 14), PPC_FPU_MADDS0, "ps_madds0 fD,fA,fC,fB", FMA(AA, BOTH(C0), BB)) \
    X(ps_madds1, PAIRED, PPC_A(4, 15), PPC_FPU_MADDS1, "ps_madds1 fD,fA,fC,fB", FMA(AA, BOTH(C1), BB)) \
    X(frsp, ROUND, PPC_X(63, 12), PPC_FPU_RSP, "frsp fD,fB", ppc_round(B0)) \
    X(fres, ROUND, PPC_A(59, 24), PPC_FPU_RES, "fres fD,fB", ppc_estimate(B0, &ok)) \
    X(ps_res, PAIRED, PPC_A(4, 24), PPC_FPU_RES, "ps_res fD,fB", PAIR(ppc_estimate(B0, &ok), ppc_estimate(B1, &ok))) \
    X(frsqrte, CONVERT, PPC_A(63, 26), PPC_FPU_RSQRTE, "frsqrte fD,fB", ppc_estimate_root(B0, &ok)) \
    X(ps_rsqrte, PAIRED, PPC_A(4, 26), PPC_FPU_RSQRTE, "ps_rsqrte fD,fB", PAIR(ppc_estimate_single_root(B0, &ok), ppc_estimate_single_root(B1, &ok))) \
    X(fctiw, CONVERT, PPC_X(63, 14), PPC_FPU_CTIW, "fctiw fD,fB", ppc_to_integer(__builtin_rint(B0), &ok)) \
    X(fctiwz, CONVERT, PPC_X(63, 15), PPC_FPU_CTIWZ, "fctiwz fD,fB", ppc_to_integer(B0, &ok)) \
    X(fmr, MOVE, PPC_X(63, 72), 0, "fmr fD,fB", B0) \
    X(fneg, MOVE, PPC_X(63, 40), 0, "fneg fD,fB", -B0) \
    X(fabs, MOVE, PPC_X(63, 264), 0, "fabs fD,fB", ABS(B0)) \
    X(fnabs, MOVE, PPC_X(63, 136), 0, "fnabs fD,fB", -ABS(B0)) \
    X(fsel, MOVE, PPC_A(63, 23), 0, "fsel fD,fA,fC,fB", A0 >= 0 ? C0 : B0) \
    X(ps_mr, PAIRED_MOVE, PPC_X(4, 72), 0, "ps_mr fD,fB", PAIR(B0, B1)) \
    X(ps_neg, PAIRED_MOVE, PPC_X(4, 40), 0, "ps_neg fD,fB", PAIR(-B0, -B1)) \
    X(ps_abs, PAIRED_MOVE, PPC_X(4, 264), 0, "ps_abs fD,fB", PAIR(ABS(B0), ABS(B1))) \
    X(ps_nabs, PAIRED_MOVE, PPC_X(4, 136), 0, "ps_nabs fD,fB", PAIR(-ABS(B0), -ABS(B1))) \
    X(ps_sel, PAIRED_MOVE, PPC_A(4, 23), 0, "ps_sel fD,fA,fC,fB", PAIR(A0 >= 0 ? C0 : B0, A1 >= 0 ? C1 : B1)) \
    X(ps_merge00, PAIRED_MOVE, PPC_X(4, 528), 0, "ps_merge00 fD,fA,fB", PAIR(A0, B0)) \
    X(ps_merge01, PAIRED_MOVE, PPC_X(4, 560), 0, "ps_merge01 fD,fA,fB", PAIR(A0, B1)) \
    X(ps_merge10, PAIRED_MOVE, PPC_X(4, 592), 0, "ps_merge10 fD,fA,fB", PAIR(A1, B0)) \
    X(ps_merge11, PAIRED_MOVE, PPC_X(4, 624), 0, "ps_merge11 fD,fA,fB", PAIR(A1, B1)) \
    X(fcmpu, COMPARE, PPC_X(63, 0), 0, "fcmpu crD,fA,fB", PPC_FLOAT_COMPARISON(A0, B0)) \
    X(fcmpo, COMPARE, PPC_X(63, 32), PPC_ORDERED, "fcmpo crD,fA,fB", PPC_FLOAT_COMPARISON(A0, B0)) \
    X(ps_cmpu0, COMPARE, PPC_X(4, 0), 0, "ps_cmpu0 crD,fA,fB", PPC_FLOAT_COMPARISON(A0, B0)) \
    X(ps_cmpo0, COMPARE, PPC_X(4, 32), PPC_ORDERED, "ps_cmpo0 crD,fA,fB", PPC_FLOAT_COMPARISON(A0, B0)) \
    X(ps_cmpu1, COMPARE, PPC_X(4, 64), 0, "ps_cmpu1 crD,fA,fB", PPC_FLOAT_COMPARISON(A1, B1)) \
    X(ps_cmpo1, COMPARE, PPC_X(4, 96), PPC_ORDERED, "ps_cmpo1 crD,fA,fB", PPC_FLOAT_COMPARISON(A1, B1))

#define PPC_BULK_ROWS(X) \
    X(lmw, BULK, PPC_D(46), 0, "lmw rD,SIMM(rZ)", ppc_load_multiple(c, FIRST, rZ + SIMM)) \
    X(stmw, BULK, PPC_D(47), 0, "stmw rS,SIMM(rZ)", ppc_store_multiple(c, FIRST, rZ + SIMM)) \
    X(mfcr, BULK, PPC_X(31, 19), 0, "mfcr rD", (rD = ppc_pack_cr(c), true)) \
    X(mtcrf, BULK, PPC_X(31, 144), 0, "mtcrf FIELDS,rS", ppc_unpack_cr(c, FIELDS, rS)) \
    X(mfmsr, BULK, PPC_X(31, 83), PPC_PRIVILEGED, "mfmsr rD", !(c->cpu.msr & PPC_MSR_PR) && (rD = c->cpu.msr, true)) \
    X(mtmsr, BULK, PPC_X(31, 146), PPC_PRIVILEGED, "mtmsr rS", ppc_mask_interrupts(c, LEFT, rS)) \
    X(dcbz, BULK, PPC_X(31, 1014), 0, "dcbz rZ,rB", ppc_zero_line(c, rZ + rB)) \
    X(dcbst, BULK, PPC_X(31, 54), 0, "dcbst rZ,rB", ppc_holds_no_code(c, rZ + rB)) \
    X(dcbf, BULK, PPC_X(31, 86), 0, "dcbf rZ,rB", ppc_holds_no_code(c, rZ + rB)) \
    X(icbi, BULK, PPC_X(31, 982), 0, "icbi rZ,rB", ppc_holds_no_code(c, rZ + rB)) \
    X(dcbi, BULK, PPC_X(31, 470), PPC_PRIVILEGED, "dcbi rZ,rB", !(c->cpu.msr & PPC_MSR_PR) && ppc_holds_no_code(c, rZ + rB))

#define PPC_FPSCR_ROW(X, name, extended, operands) \
    X(name, SYSTEM, PPC_X(63, extended), PPC_FLOATING | PPC_OPAQUE, #name " " operands, ppc_move_fpscr(ppc, WORD))

#define PPC_SYSTEM_ROWS(X) \
    X(sc, SYSTEM, PPC_FORM(0xFC000002, 17, 2), PPC_OPAQUE, "sc", ppc_raise(ppc, PPC_SYSTEM_CALL, 0)) \
    X(rfi, SYSTEM, PPC_X(19, 50), PPC_PRIVILEGED | PPC_OPAQUE | PPC_ENDS, "rfi", ppc_return_from_interrupt(ppc)) \
    X(twi, SYSTEM, PPC_D(3), PPC_OPAQUE, "twi FIRST,rA,SIMM", ppc_trap_if(ppc, FIRST, rA, SIMM)) \
    X(tw, SYSTEM, PPC_X(31, 4), PPC_OPAQUE, "tw FIRST,rA,rB", ppc_trap_if(ppc, FIRST, rA, rB)) \
    X(mfspr, SYSTEM, PPC_X(31, 339), 0, "mfspr rD,SPR", if (ppc_read_spr(ppc, SPR, &t)) rD = t) \
    X(mftb, SYSTEM, PPC_X(31, 371), 0, "mftb rD,SPR", if (ppc_read_spr(ppc, SPR, &t)) rD = t) \
    X(mtspr, SYSTEM, PPC_X(31, 467), 0, "mtspr SPR,rS", ppc_write_spr(ppc, SPR, rS)) \
    X(mfsr, SYSTEM, PPC_X(31, 595), PPC_PRIVILEGED, "mfsr rD,SR", rD = c->cpu.sr[SR]) \
    X(mfsrin, SYSTEM, PPC_X(31, 659), PPC_PRIVILEGED, "mfsrin rD,rB", rD = c->cpu.sr[rB >> 28]) \
    X(mtsr, SYSTEM, PPC_X(31, 210), PPC_PRIVILEGED, "mtsr SR,rS", c->cpu.sr[SR] = rS; ppc_pages_changed(ppc)) \
    X(mtsrin, SYSTEM, PPC_X(31, 242), PPC_PRIVILEGED, "mtsrin rS,rB", c->cpu.sr[rB >> 28] = rS; ppc_pages_changed(ppc)) \
    X(tlbie, SYSTEM, PPC_X(31, 306), PPC_PRIVILEGED, "tlbie rB", ppc_pages_changed(ppc)) \
    X(tlbsync, SYSTEM, PPC_X(31, 566), PPC_PRIVILEGED, "tlbsync", ) \
    X(sync, SYSTEM, PPC_X(31, 598), 0, "sync", ppc_drain_pipe(&ppc->base)) \
    X(dcbz_l, SYSTEM, PPC_X(4, 1014), 0, "dcbz_l rZ,rB", ppc_lock_line(ppc, rZ + rB)) \
    X(lwarx, SYSTEM, PPC_X(31, 20), 0, "lwarx rD,rZ,rB", if (ppc_load_reserved(ppc, rZ + rB, &t)) rD = t) \
    X(stwcx, SYSTEM, PPC_X(31, 150), PPC_OPAQUE, "stwcx. rS,rZ,rB", ppc_store_conditional(ppc, rZ + rB, rS)) \
    X(lswi, SYSTEM, PPC_X(31, 597), PPC_OPAQUE, "lswi rD,rZ,SH", ppc_load_string(ppc, FIRST, rZ, SH ? SH : 32)) \
    X(stswi, SYSTEM, PPC_X(31, 725), PPC_OPAQUE, "stswi rS,rZ,SH", ppc_store_string(ppc, FIRST, rZ, SH ? SH : 32)) \
    X(lswx, SYSTEM, PPC_X(31, 533), PPC_OPAQUE, "lswx rD,rZ,rB", ppc_load_string(ppc, FIRST, rZ + rB, c->cpu.xer_rest & 127)) \
    X(stswx, SYSTEM, PPC_X(31, 661), PPC_OPAQUE, "stswx rS,rZ,rB", ppc_store_string(ppc, FIRST, rZ + rB, c->cpu.xer_rest & 127)) \
    X(eciwx, SYSTEM, PPC_X(31, 310), 0, "eciwx rD,rZ,rB", if (ppc_external_control(ppc, rZ + rB, false, &t)) rD = t) \
    X(ecowx, SYSTEM, PPC_X(31, 438), 0, "ecowx rS,rZ,rB", t = rS; ppc_external_control(ppc, rZ + rB, true, &t)) \
    PPC_FPSCR_ROW(X, mffs, 583, "fD") \
    PPC_FPSCR_ROW(X, mcrfs, 64, "crD,crS") \
    PPC_FPSCR_ROW(X, mtfsb0, 70, "FIRST") \
    PPC_FPSCR_ROW(X, mtfsb1, 38, "FIRST") \
    PPC_FPSCR_ROW(X, mtfsfi, 134, "crD,NIBBLE") \
    PPC_FPSCR_ROW(X, mtfsf, 711, "FM,fB") \
    X(illegal, SYSTEM, 0, PPC_OPAQUE | PPC_ENDS, ".long WORD", ppc_raise(ppc, PPC_PROGRAM, PPC_CAUSE_ILLEGAL))

#define PPC_BRANCH_ROWS(X) \
    X(b, BRANCH, PPC_D(18), 0, "b", ) \
    X(bc, BRANCH, PPC_D(16), 0, "b", ) \
    X(bclr, BRANCH, PPC_X(19, 16), 0, "b", ) \
    X(bcctr, BRANCH, PPC_X(19, 528), 0, "b", )

#define PPC_ROWS(X) \
    PPC_INTEGER_ROWS(X) PPC_MEMORY_ROWS(X) PPC_FLOAT_ROWS(X) PPC_BULK_ROWS(X) PPC_BRANCH_ROWS(X) \
    PPC_SYSTEM_ROWS(X)

// clang-format on
