/* The VR4300's instruction set. The decoder, disassembler, interpreter, analysis and emitter all
 * come from these rows. Emitted code includes this too.
 *
 *     X(name, kind, encoding, detail, syntax, meaning)
 *
 * A meaning is C over the operands that decode.c lists. The interpreter defines those as macros,
 * the emitter replaces them in the text, and what an instruction reads and writes is derived from
 * the same text. Where two rows match a word, the first wins.
 *
 *     rs, rt    a register, signed, at whichever width holds its value
 *     ws, wt    its low word, unsigned
 *     ds, dt    all of it, unsigned
 *     rd, rT    the register that is written, named by the field rd or rt
 *     WORD(x)   a result that is a sign-extended word; WIDE(x) is one that may not be. Any other is
 *               as wide as its widest operand
 *     CHECK(x)  unless x holds, the instruction raises the exception in its detail */
#pragma once

/* An encoding is a mask in the upper half, and the bits that it must leave in the lower. */
#define MIPS_FORM(mask, primary, rest) ((mask##ULL) << 32 | (primary##U) << 26 | (rest))
#define MIPS_I(primary) MIPS_FORM(0xFC000000, primary, 0)
#define MIPS_R(function) MIPS_FORM(0xFC00003F, 0, function)
#define MIPS_REGIMM(rt) MIPS_FORM(0xFC1F0000, 1, (rt) << 16)
#define MIPS_COP(primary, rs) MIPS_FORM(0xFFE00000, primary, (rs) << 21)
#define MIPS_TLB(function) MIPS_FORM(0xFE00003F, 16, 1 << 25 | (function))
#define MIPS_BC1(rt) MIPS_FORM(0xFFFF0000, 17, 8 << 21 | (rt) << 16)
#define MIPS_F(format, function) MIPS_FORM(0xFFE0003F, 17, (format) << 21 | (function))
#define MIPS_C(format) MIPS_FORM(0xFFE00030, 17, (format) << 21 | 0x30)

typedef enum MipsKind {
    MIPS_INTEGER, /* Statements. */
    MIPS_LOAD,    /* Statements that take VALUE from memory, */
    MIPS_STORE,   /* or give it. A partial one finds there what memory held. */
    MIPS_SINGLE,  /* An expression over fs and ft, which gives a single, */
    MIPS_DOUBLE,  /* a double, */
    MIPS_TO_WORD, /* or a number that is then truncated to an integer. */
    MIPS_TO_LONG,
    MIPS_COMPARE_FLOATS, /* The condition, for operands that are not NaNs. */
    MIPS_BRANCH,         /* The condition on which it is taken. */
    MIPS_SYSTEM,         /* Statements that only mips_step can run. */
} MipsKind;

typedef enum MipsException {
    MIPS_INTERRUPT = 0,
    MIPS_TLB_MODIFIED = 1,
    MIPS_TLB_LOAD = 2,
    MIPS_TLB_STORE = 3,
    MIPS_ADDRESS_LOAD = 4,
    MIPS_ADDRESS_STORE = 5,
    MIPS_SYSTEM_CALL = 8,
    MIPS_BREAKPOINT = 9,
    MIPS_RESERVED = 10,
    MIPS_UNUSABLE = 11,
    MIPS_OVERFLOW = 12,
    MIPS_TRAP = 13,
    MIPS_FLOAT = 15,
} MipsException;

/* Details. */
enum {
    MIPS_SIZE = 0xF,          /* Of a memory access in bytes, or the exception of a CHECK. */
    MIPS_PARTIAL = 1 << 4,    /* The access is to the aligned unit around EA. */
    MIPS_FLOATING = 1 << 5,   /* It needs Status[CU1]. */
    MIPS_PRIVILEGED = 1 << 6, /* It needs kernel mode or Status[CU0]. */
    MIPS_LONG = 1 << 7,       /* It needs kernel mode or 64-bit addressing. */
    MIPS_ENDS = 1 << 8,       /* The next instruction never follows. */
    MIPS_OPAQUE = 1 << 9,     /* It may read and write any register. */
    MIPS_LIKELY = 1 << 10,    /* A branch that annuls its slot unless it is taken, */
    MIPS_LINKS = 1 << 11,     /* that sets ra, or rd if it is indirect, */
    MIPS_ABSOLUTE = 1 << 12,  /* that goes to a place in its 256 MiB, */
    MIPS_INDIRECT = 1 << 13,  /* or to rs. */
    /* The type of fs and ft. */
    MIPS_FROM_s = 0 << 14,
    MIPS_FROM_d = 1 << 14,
    MIPS_FROM_w = 2 << 14,
    MIPS_FROM_l = 3 << 14,
    MIPS_FROM = 3 << 14,
    MIPS_DIVIDES = 1 << 16,
};

// clang-format off

#define MIPS_TRAPS(X, name, immediate, function, rt_field, condition, with_immediate) \
    X(name, INTEGER, MIPS_R(function), MIPS_TRAP, #name " rs,rt", CHECK(!(condition))) \
    X(immediate, INTEGER, MIPS_REGIMM(rt_field), MIPS_TRAP, #immediate " rs,SIMM", CHECK(!(with_immediate)))

#define MIPS_INTEGER_ROWS(X) \
    X(addiu, INTEGER, MIPS_I(9), 0, "addiu rT,rs,SIMM", rT = WORD(ws + SIMM)) \
    X(addi, INTEGER, MIPS_I(8), MIPS_OVERFLOW, "addi rT,rs,SIMM", CHECK(mips_sum_fits(ws, SIMM)); rT = WORD(ws + SIMM)) \
    X(addu, INTEGER, MIPS_R(33), 0, "addu rd,rs,rt", rd = WORD(ws + wt)) \
    X(add, INTEGER, MIPS_R(32), MIPS_OVERFLOW, "add rd,rs,rt", CHECK(mips_sum_fits(ws, wt)); rd = WORD(ws + wt)) \
    X(subu, INTEGER, MIPS_R(35), 0, "subu rd,rs,rt", rd = WORD(ws - wt)) \
    X(sub, INTEGER, MIPS_R(34), MIPS_OVERFLOW, "sub rd,rs,rt", CHECK(mips_difference_fits(ws, wt)); rd = WORD(ws - wt)) \
    X(daddiu, INTEGER, MIPS_I(25), MIPS_LONG, "daddiu rT,rs,SIMM", rT = WIDE(ds + SIMM)) \
    X(daddi, INTEGER, MIPS_I(24), MIPS_LONG | MIPS_OVERFLOW, "daddi rT,rs,SIMM", CHECK(mips_long_sum_fits(ds, SIMM)); rT = WIDE(ds + SIMM)) \
    X(move, INTEGER, MIPS_FORM(0xFC1F003F, 0, 45), MIPS_LONG, "move rd,rs", rd = rs) \
    X(daddu, INTEGER, MIPS_R(45), MIPS_LONG, "daddu rd,rs,rt", rd = WIDE(ds + dt)) \
    X(dadd, INTEGER, MIPS_R(44), MIPS_LONG | MIPS_OVERFLOW, "dadd rd,rs,rt", CHECK(mips_long_sum_fits(ds, dt)); rd = WIDE(ds + dt)) \
    X(dsubu, INTEGER, MIPS_R(47), MIPS_LONG, "dsubu rd,rs,rt", rd = WIDE(ds - dt)) \
    X(dsub, INTEGER, MIPS_R(46), MIPS_LONG | MIPS_OVERFLOW, "dsub rd,rs,rt", CHECK(mips_long_difference_fits(ds, dt)); rd = WIDE(ds - dt)) \
    X(lui, INTEGER, MIPS_I(15), 0, "lui rT,UIMM", rT = WORD(HIGH)) \
    X(andi, INTEGER, MIPS_I(12), 0, "andi rT,rs,UIMM", rT = WORD(ws & UIMM)) \
    X(ori, INTEGER, MIPS_I(13), 0, "ori rT,rs,UIMM", rT = rs | UIMM) \
    X(xori, INTEGER, MIPS_I(14), 0, "xori rT,rs,UIMM", rT = rs ^ UIMM) \
    X(and, INTEGER, MIPS_R(36), 0, "and rd,rs,rt", rd = rs & rt) \
    X(or, INTEGER, MIPS_R(37), 0, "or rd,rs,rt", rd = rs | rt) \
    X(xor, INTEGER, MIPS_R(38), 0, "xor rd,rs,rt", rd = rs ^ rt) \
    X(nor, INTEGER, MIPS_R(39), 0, "nor rd,rs,rt", rd = ~(rs | rt)) \
    X(slti, INTEGER, MIPS_I(10), 0, "slti rT,rs,SIMM", rT = WORD(rs < SIMM)) \
    X(sltiu, INTEGER, MIPS_I(11), 0, "sltiu rT,rs,SIMM", rT = WORD(mips_below(rs, SIMM))) \
    X(slt, INTEGER, MIPS_R(42), 0, "slt rd,rs,rt", rd = WORD(rs < rt)) \
    X(sltu, INTEGER, MIPS_R(43), 0, "sltu rd,rs,rt", rd = WORD(mips_below(rs, rt))) \
    X(nop, INTEGER, MIPS_FORM(0xFFFFFFFF, 0, 0), 0, "nop", ) \
    X(sll, INTEGER, MIPS_R(0), 0, "sll rd,rt,SA", rd = WORD(wt << SA)) \
    X(srl, INTEGER, MIPS_R(2), 0, "srl rd,rt,SA", rd = WORD(wt >> SA)) \
    X(sra, INTEGER, MIPS_R(3), 0, "sra rd,rt,SA", rd = WORD(rt >> SA)) \
    X(sllv, INTEGER, MIPS_R(4), 0, "sllv rd,rt,rs", rd = WORD(wt << ws % 32)) \
    X(srlv, INTEGER, MIPS_R(6), 0, "srlv rd,rt,rs", rd = WORD(wt >> ws % 32)) \
    X(srav, INTEGER, MIPS_R(7), 0, "srav rd,rt,rs", rd = WORD(rt >> ws % 32)) \
    X(dsll, INTEGER, MIPS_R(56), MIPS_LONG, "dsll rd,rt,SA", rd = WIDE(dt << SA)) \
    X(dsrl, INTEGER, MIPS_R(58), MIPS_LONG, "dsrl rd,rt,SA", rd = WIDE(dt >> SA)) \
    X(dsra, INTEGER, MIPS_R(59), MIPS_LONG, "dsra rd,rt,SA", rd = rt >> SA) \
    X(dsll32, INTEGER, MIPS_R(60), MIPS_LONG, "dsll32 rd,rt,SA", rd = WIDE(dt << 32 << SA)) \
    X(dsrl32, INTEGER, MIPS_R(62), MIPS_LONG, "dsrl32 rd,rt,SA", rd = WIDE(dt >> 32 >> SA)) \
    X(dsra32, INTEGER, MIPS_R(63), MIPS_LONG, "dsra32 rd,rt,SA", rd = WORD((int64_t)dt >> 32 >> SA)) \
    X(dsllv, INTEGER, MIPS_R(20), MIPS_LONG, "dsllv rd,rt,rs", rd = WIDE(dt << ws % 64)) \
    X(dsrlv, INTEGER, MIPS_R(22), MIPS_LONG, "dsrlv rd,rt,rs", rd = WIDE(dt >> ws % 64)) \
    X(dsrav, INTEGER, MIPS_R(23), MIPS_LONG, "dsrav rd,rt,rs", rd = WIDE((int64_t)dt >> ws % 64)) \
    X(mfhi, INTEGER, MIPS_R(16), 0, "mfhi rd", rd = HI) \
    X(mflo, INTEGER, MIPS_R(18), 0, "mflo rd", rd = LO) \
    X(mthi, INTEGER, MIPS_R(17), 0, "mthi rs", HI = rs) \
    X(mtlo, INTEGER, MIPS_R(19), 0, "mtlo rs", LO = rs) \
    X(mult, INTEGER, MIPS_R(24), 0, "mult rs,rt", LO = WORD(ws * wt); HI = WORD((int64_t)WORD(ws) * WORD(wt) >> 32)) \
    X(multu, INTEGER, MIPS_R(25), 0, "multu rs,rt", LO = WORD(ws * wt); HI = WORD((uint64_t)ws * wt >> 32)) \
    X(div, INTEGER, MIPS_R(26), 0, "div rs,rt", LO = WORD(mips_quotient(ws, wt)); HI = WORD(mips_remainder(ws, wt))) \
    X(divu, INTEGER, MIPS_R(27), 0, "divu rs,rt", LO = WORD(mips_unsigned_quotient(ws, wt)); HI = WORD(mips_unsigned_remainder(ws, wt))) \
    X(dmult, INTEGER, MIPS_R(28), MIPS_LONG, "dmult rs,rt", LO = WIDE(ds * dt); HI = WIDE((__int128)WIDE(ds) * WIDE(dt) >> 64)) \
    X(dmultu, INTEGER, MIPS_R(29), MIPS_LONG, "dmultu rs,rt", LO = WIDE(ds * dt); HI = WIDE((unsigned __int128)ds * dt >> 64)) \
    X(ddiv, INTEGER, MIPS_R(30), MIPS_LONG, "ddiv rs,rt", LO = WIDE(mips_long_quotient(ds, dt)); HI = WIDE(mips_long_remainder(ds, dt))) \
    X(ddivu, INTEGER, MIPS_R(31), MIPS_LONG, "ddivu rs,rt", LO = WIDE(mips_long_unsigned_quotient(ds, dt)); HI = WIDE(mips_long_unsigned_remainder(ds, dt))) \
    MIPS_TRAPS(X, tge, tgei, 48, 8, rs >= rt, rs >= SIMM) \
    MIPS_TRAPS(X, tgeu, tgeiu, 49, 9, !mips_below(rs, rt), !mips_below(rs, SIMM)) \
    MIPS_TRAPS(X, tlt, tlti, 50, 10, rs < rt, rs < SIMM) \
    MIPS_TRAPS(X, tltu, tltiu, 51, 11, mips_below(rs, rt), mips_below(rs, SIMM)) \
    MIPS_TRAPS(X, teq, teqi, 52, 12, rs == rt, rs == SIMM) \
    MIPS_TRAPS(X, tne, tnei, 54, 14, rs != rt, rs != SIMM) \
    X(sync, INTEGER, MIPS_R(15), 0, "sync", ) \
    X(cache, INTEGER, MIPS_I(47), MIPS_PRIVILEGED, "cache OPERATION,SIMM(rs)", CHECK(mips_holds_no_code(c, OPERATION, ds + SIMM))) \
    X(mfc1, INTEGER, MIPS_COP(17, 0), MIPS_FLOATING, "mfc1 rT,FS", rT = WORD(cpu_float_bits(hs))) \
    X(mtc1, INTEGER, MIPS_COP(17, 4), MIPS_FLOATING, "mtc1 rt,FS", hs = cpu_float_from_bits(wt)) \
    X(dmfc1, INTEGER, MIPS_COP(17, 1), MIPS_FLOATING, "dmfc1 rT,FS", rT = WIDE(cpu_double_bits(bs))) \
    X(dmtc1, INTEGER, MIPS_COP(17, 5), MIPS_FLOATING, "dmtc1 rt,FS", bs = cpu_double_from_bits(dt)) \
    X(mov, INTEGER, MIPS_FORM(0xFFC0003F, 17, 16 << 21 | 6), MIPS_FLOATING, "mov FD,FS", bd = bs)

/* hs and ht are the half of an FPR that a move names, as a float; bs and bt are both halves. */
#define MIPS_MEMORY_ROWS(X) \
    X(lb, LOAD, MIPS_I(32), 1, "lb rT,SIMM(rs)", rT = WORD((int8_t)VALUE)) \
    X(lbu, LOAD, MIPS_I(36), 1, "lbu rT,SIMM(rs)", rT = WORD(VALUE)) \
    X(lh, LOAD, MIPS_I(33), 2, "lh rT,SIMM(rs)", rT = WORD((int16_t)VALUE)) \
    X(lhu, LOAD, MIPS_I(37), 2, "lhu rT,SIMM(rs)", rT = WORD(VALUE)) \
    X(lw, LOAD, MIPS_I(35), 4, "lw rT,SIMM(rs)", rT = WORD(VALUE)) \
    X(lwu, LOAD, MIPS_I(39), 4 | MIPS_LONG, "lwu rT,SIMM(rs)", rT = WIDE(VALUE)) \
    X(ld, LOAD, MIPS_I(55), 8 | MIPS_LONG, "ld rT,SIMM(rs)", rT = WIDE(VALUE)) \
    X(lwl, LOAD, MIPS_I(34), 4 | MIPS_PARTIAL, "lwl rT,SIMM(rs)", rT = WORD(mips_merge_up(wt, VALUE, EA % 4))) \
    X(lwr, LOAD, MIPS_I(38), 4 | MIPS_PARTIAL, "lwr rT,SIMM(rs)", rT = mips_load_right(rt, VALUE, EA % 4)) \
    X(ldl, LOAD, MIPS_I(26), 8 | MIPS_PARTIAL | MIPS_LONG, "ldl rT,SIMM(rs)", rT = WIDE(mips_merge_up(dt, VALUE, EA % 8))) \
    X(ldr, LOAD, MIPS_I(27), 8 | MIPS_PARTIAL | MIPS_LONG, "ldr rT,SIMM(rs)", rT = WIDE(mips_merge_down(dt, VALUE, ~EA % 8, 8))) \
    X(lwc1, LOAD, MIPS_I(49), 4 | MIPS_FLOATING, "lwc1 FT,SIMM(rs)", ht = cpu_float_from_bits(VALUE)) \
    X(ldc1, LOAD, MIPS_I(53), 8 | MIPS_FLOATING, "ldc1 FT,SIMM(rs)", bt = cpu_double_from_bits(VALUE)) \
    X(sb, STORE, MIPS_I(40), 1, "sb rt,SIMM(rs)", VALUE = wt) \
    X(sh, STORE, MIPS_I(41), 2, "sh rt,SIMM(rs)", VALUE = wt) \
    X(sw, STORE, MIPS_I(43), 4, "sw rt,SIMM(rs)", VALUE = wt) \
    X(sd, STORE, MIPS_I(63), 8 | MIPS_LONG, "sd rt,SIMM(rs)", VALUE = dt) \
    X(swl, STORE, MIPS_I(42), 4 | MIPS_PARTIAL, "swl rt,SIMM(rs)", VALUE = mips_merge_down(VALUE, wt, EA % 4, 4)) \
    X(swr, STORE, MIPS_I(46), 4 | MIPS_PARTIAL, "swr rt,SIMM(rs)", VALUE = mips_merge_up(VALUE, wt, ~EA % 4)) \
    X(sdl, STORE, MIPS_I(44), 8 | MIPS_PARTIAL | MIPS_LONG, "sdl rt,SIMM(rs)", VALUE = mips_merge_down(VALUE, dt, EA % 8, 8)) \
    X(sdr, STORE, MIPS_I(45), 8 | MIPS_PARTIAL | MIPS_LONG, "sdr rt,SIMM(rs)", VALUE = mips_merge_up(VALUE, dt, ~EA % 8)) \
    X(swc1, STORE, MIPS_I(57), 4 | MIPS_FLOATING, "swc1 FT,SIMM(rs)", VALUE = cpu_float_bits(ht)) \
    X(sdc1, STORE, MIPS_I(61), 8 | MIPS_FLOATING, "sdc1 FT,SIMM(rs)", VALUE = cpu_double_bits(bt))

#define MIPS_FLOAT_ROW(X, name, from, kind, format, function, syntax, ...) \
    X(name##_##from, kind, MIPS_F(format, function), MIPS_FLOATING | MIPS_FROM_##from, syntax "." #from " FD,FS", __VA_ARGS__)
#define MIPS_BINARY_ROW(X, name, from, kind, format, function, ...) \
    X(name##_##from, kind, MIPS_F(format, function), ((function) == 3) * MIPS_DIVIDES | MIPS_FLOATING | MIPS_FROM_##from, #name "." #from " FD,FS,FT", __VA_ARGS__)

#define MIPS_ROUNDING_ROWS(X, from, format, to, kind, first, current) \
    MIPS_FLOAT_ROW(X, round_##to, from, kind, format, first, "round." #to, MIPS_MATH(roundeven, fs)) \
    MIPS_FLOAT_ROW(X, trunc_##to, from, kind, format, (first) + 1, "trunc." #to, fs) \
    MIPS_FLOAT_ROW(X, ceil_##to, from, kind, format, (first) + 2, "ceil." #to, MIPS_MATH(ceil, fs)) \
    MIPS_FLOAT_ROW(X, floor_##to, from, kind, format, (first) + 3, "floor." #to, MIPS_MATH(floor, fs)) \
    MIPS_FLOAT_ROW(X, cvt_##to, from, kind, format, current, "cvt." #to, MIPS_MATH(nearbyint, fs))

#define MIPS_FORMAT_ROWS(X, from, kind, format) \
    MIPS_BINARY_ROW(X, add, from, kind, format, 0, fs + ft) \
    MIPS_BINARY_ROW(X, sub, from, kind, format, 1, fs - ft) \
    MIPS_BINARY_ROW(X, mul, from, kind, format, 2, fs * ft) \
    MIPS_BINARY_ROW(X, div, from, kind, format, 3, fs / ft) \
    MIPS_FLOAT_ROW(X, sqrt, from, kind, format, 4, "sqrt", MIPS_MATH(sqrt, fs)) \
    MIPS_FLOAT_ROW(X, abs, from, kind, format, 5, "abs", MIPS_MATH(fabs, fs)) \
    MIPS_FLOAT_ROW(X, neg, from, kind, format, 7, "neg", -fs) \
    MIPS_ROUNDING_ROWS(X, from, format, l, TO_LONG, 8, 37) \
    MIPS_ROUNDING_ROWS(X, from, format, w, TO_WORD, 12, 36) \
    X(c_##from, COMPARE_FLOATS, MIPS_C(format), MIPS_FLOATING | MIPS_FROM_##from, "c." #from " TEST,FS,FT", (TEST & 2 && fs == ft) | (TEST & 4 && fs < ft))

#define MIPS_FLOAT_ROWS(X) \
    MIPS_FORMAT_ROWS(X, s, SINGLE, 16) \
    MIPS_FORMAT_ROWS(X, d, DOUBLE, 17) \
    MIPS_FLOAT_ROW(X, cvt_s, d, SINGLE, 17, 32, "cvt.s", (float)fs) \
    MIPS_FLOAT_ROW(X, cvt_s, w, SINGLE, 20, 32, "cvt.s", (float)fs) \
    MIPS_FLOAT_ROW(X, cvt_s, l, SINGLE, 21, 32, "cvt.s", (float)fs) \
    MIPS_FLOAT_ROW(X, cvt_d, s, DOUBLE, 16, 33, "cvt.d", (double)fs) \
    MIPS_FLOAT_ROW(X, cvt_d, w, DOUBLE, 20, 33, "cvt.d", (double)fs) \
    MIPS_FLOAT_ROW(X, cvt_d, l, DOUBLE, 21, 33, "cvt.d", (double)fs)

#define MIPS_BRANCHES(X, name, encoding, likely, detail, operands, ...) \
    X(name, BRANCH, encoding, detail, #name " " operands, __VA_ARGS__) \
    X(name##l, BRANCH, likely, (detail) | MIPS_LIKELY, #name "l " operands, __VA_ARGS__)

/* One with no operand in its meaning is always taken. */
#define MIPS_BRANCH_ROWS(X) \
    X(j, BRANCH, MIPS_I(2), MIPS_ABSOLUTE, "j TO", true) \
    X(jal, BRANCH, MIPS_I(3), MIPS_ABSOLUTE | MIPS_LINKS, "jal TO", true) \
    X(jr, BRANCH, MIPS_R(8), MIPS_INDIRECT, "jr rs", true) \
    X(jalr, BRANCH, MIPS_R(9), MIPS_INDIRECT | MIPS_LINKS, "jalr rd,rs", true) \
    X(b, BRANCH, MIPS_FORM(0xFFFF0000, 4, 0), 0, "b TO", true) \
    X(b_bgez, BRANCH, MIPS_FORM(0xFFFF0000, 1, 1 << 16), 0, "b TO", true) \
    X(bal, BRANCH, MIPS_FORM(0xFFFF0000, 1, 17 << 16), MIPS_LINKS, "bal TO", true) \
    MIPS_BRANCHES(X, beq, MIPS_I(4), MIPS_I(20), 0, "rs,rt,TO", rs == rt) \
    MIPS_BRANCHES(X, bne, MIPS_I(5), MIPS_I(21), 0, "rs,rt,TO", rs != rt) \
    MIPS_BRANCHES(X, blez, MIPS_I(6), MIPS_I(22), 0, "rs,TO", rs <= 0) \
    MIPS_BRANCHES(X, bgtz, MIPS_I(7), MIPS_I(23), 0, "rs,TO", rs > 0) \
    MIPS_BRANCHES(X, bltz, MIPS_REGIMM(0), MIPS_REGIMM(2), 0, "rs,TO", rs < 0) \
    MIPS_BRANCHES(X, bgez, MIPS_REGIMM(1), MIPS_REGIMM(3), 0, "rs,TO", rs >= 0) \
    MIPS_BRANCHES(X, bltzal, MIPS_REGIMM(16), MIPS_REGIMM(18), MIPS_LINKS, "rs,TO", rs < 0) \
    MIPS_BRANCHES(X, bgezal, MIPS_REGIMM(17), MIPS_REGIMM(19), MIPS_LINKS, "rs,TO", rs >= 0) \
    MIPS_BRANCHES(X, bc1f, MIPS_BC1(0), MIPS_BC1(2), MIPS_FLOATING, "TO", !CONDITION) \
    MIPS_BRANCHES(X, bc1t, MIPS_BC1(1), MIPS_BC1(3), MIPS_FLOATING, "TO", CONDITION)

#define MIPS_RAISES (MIPS_OPAQUE | MIPS_ENDS)

/* `t` is a scratch doubleword. */
#define MIPS_SYSTEM_ROWS(X) \
    X(syscall, SYSTEM, MIPS_R(12), MIPS_OPAQUE, "syscall", mips_raise(mips, MIPS_SYSTEM_CALL, 0)) \
    X(breakpoint, SYSTEM, MIPS_R(13), 0, "break", mips_raise(mips, MIPS_BREAKPOINT, 0)) \
    X(mfc0, SYSTEM, MIPS_COP(16, 0), MIPS_PRIVILEGED, "mfc0 rT,NUMBER", rT = WORD(mips_read_cop0(mips, NUMBER))) \
    X(dmfc0, SYSTEM, MIPS_COP(16, 1), MIPS_PRIVILEGED | MIPS_LONG, "dmfc0 rT,NUMBER", rT = WIDE(mips_read_cop0(mips, NUMBER))) \
    X(mtc0, SYSTEM, MIPS_COP(16, 4), MIPS_PRIVILEGED | MIPS_OPAQUE, "mtc0 rt,NUMBER", mips_write_cop0(mips, NUMBER, dt)) \
    X(dmtc0, SYSTEM, MIPS_COP(16, 5), MIPS_PRIVILEGED | MIPS_OPAQUE | MIPS_LONG, "dmtc0 rt,NUMBER", mips_write_cop0(mips, NUMBER, dt)) \
    X(tlbr, SYSTEM, MIPS_TLB(1), MIPS_PRIVILEGED, "tlbr", mips_tlb_read(mips)) \
    X(tlbwi, SYSTEM, MIPS_TLB(2), MIPS_PRIVILEGED, "tlbwi", mips_tlb_write(mips, MIPS_INDEX)) \
    X(tlbwr, SYSTEM, MIPS_TLB(6), MIPS_PRIVILEGED, "tlbwr", mips_tlb_write(mips, MIPS_RANDOM)) \
    X(tlbp, SYSTEM, MIPS_TLB(8), MIPS_PRIVILEGED, "tlbp", mips_tlb_probe(mips)) \
    X(eret, SYSTEM, MIPS_TLB(24), MIPS_PRIVILEGED | MIPS_RAISES, "eret", mips_return_from_exception(mips)) \
    X(rfe, SYSTEM, MIPS_TLB(16), MIPS_PRIVILEGED | MIPS_RAISES, "rfe", mips_raise(mips, MIPS_RESERVED, 0)) \
    X(cop0, SYSTEM, MIPS_FORM(0xFE000000, 16, 1 << 25), MIPS_PRIVILEGED, "cop0", ) \
    X(cfc1, SYSTEM, MIPS_COP(17, 2), MIPS_FLOATING, "cfc1 rT,NUMBER", rT = WORD(mips_read_fcr(mips, NUMBER, CONDITION))) \
    X(ctc1, SYSTEM, MIPS_FORM(0xFFE0F800, 17, 6 << 21 | 31 << 11), MIPS_FLOATING, "ctc1 rt,NUMBER", CONDITION = mips_write_fcsr(mips, wt)) \
    X(ctc1_absent, SYSTEM, MIPS_COP(17, 6), MIPS_FLOATING, "ctc1 rt,NUMBER", ) \
    X(cop1, SYSTEM, MIPS_I(17), MIPS_FLOATING | MIPS_RAISES, "cop1", mips_float_is_unimplemented(mips)) \
    X(mfc2, SYSTEM, MIPS_FORM(0xFFA00000, 18, 0), 0, "mfc2 rT,NUMBER", if (mips_has_cop2(mips)) rT = WORD(c->cpu.cop2_latch)) \
    X(dmfc2, SYSTEM, MIPS_COP(18, 1), 0, "dmfc2 rT,NUMBER", if (mips_has_cop2(mips)) rT = WIDE(c->cpu.cop2_latch)) \
    X(dctc2, SYSTEM, MIPS_COP(18, 7), MIPS_RAISES, "dctc2", if (mips_has_cop2(mips)) mips_raise(mips, MIPS_RESERVED, 2)) \
    X(mtc2, SYSTEM, MIPS_FORM(0xFF800000, 18, 4 << 21), 0, "mtc2 rt,NUMBER", if (mips_has_cop2(mips)) c->cpu.cop2_latch = dt) \
    X(cop2, SYSTEM, MIPS_I(18), MIPS_RAISES, "cop2", if (mips_has_cop2(mips)) mips_raise(mips, MIPS_RESERVED, 2)) \
    X(lwc2, SYSTEM, MIPS_FORM(0xEC000000, 50, 0), 0, "lwc2 SIMM(rs)", if (mips_has_cop2(mips)) mips_read(mips, (ds + SIMM) & -8, 8, &c->cpu.cop2_latch)) \
    X(swc2, SYSTEM, MIPS_I(58), 0, "swc2 SIMM(rs)", if (mips_has_cop2(mips)) mips_write(mips, ds + SIMM, 4, c->cpu.cop2_latch)) \
    X(sdc2, SYSTEM, MIPS_I(62), 0, "sdc2 SIMM(rs)", if (mips_has_cop2(mips)) mips_write(mips, ds + SIMM, 8, c->cpu.cop2_latch)) \
    X(ll, SYSTEM, MIPS_I(48), 0, "ll rT,SIMM(rs)", if (mips_load_linked(mips, ds + SIMM, 4, &t)) rT = WORD(t)) \
    X(lld, SYSTEM, MIPS_I(52), MIPS_LONG, "lld rT,SIMM(rs)", if (mips_load_linked(mips, ds + SIMM, 8, &t)) rT = WIDE(t)) \
    X(sc, SYSTEM, MIPS_I(56), 0, "sc rt,SIMM(rs)", if (mips_store_conditional(mips, ds + SIMM, 4, dt)) rT = c->cpu.linked) \
    X(scd, SYSTEM, MIPS_I(60), MIPS_LONG, "scd rt,SIMM(rs)", if (mips_store_conditional(mips, ds + SIMM, 8, dt)) rT = c->cpu.linked) \
    X(illegal, SYSTEM, MIPS_FORM(0, 0, 0), MIPS_RAISES, ".word WHOLE", mips_raise(mips, MIPS_RESERVED, 0))

#define MIPS_QUICK_ROWS(X) MIPS_INTEGER_ROWS(X) MIPS_MEMORY_ROWS(X) MIPS_FLOAT_ROWS(X)
#define MIPS_ROWS(X) MIPS_QUICK_ROWS(X) MIPS_BRANCH_ROWS(X) MIPS_SYSTEM_ROWS(X)

// clang-format on
