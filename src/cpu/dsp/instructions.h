/* The sound DSP's instruction set. The decoder, assembler, interpreter and emitter all come from
 * these rows.
 *
 *     X(name, operands, encoding, flow, meaning)
 *
 * In an encoding, letters are the bits of operands, `e` is an extended operation, which runs beside
 * the main one, `-` is ignored, and a `+` at the end is a second word, the operand `i`. A meaning
 * is C in the terms of meaning.h. Where two rows match a word, the first wins. */
#pragma once

/* Where control goes if the meaning sets `taken`. */
typedef enum DspFlow {
    DSP_ON,       /* It never does. */
    DSP_DIRECT,   /* To the second word. */
    DSP_INDIRECT, /* To `target`. */
    DSP_SKIP,     /* Past the next instruction. */
    DSP_LOOP,     /* Past the body, whose last word is at LAST: the next instruction, */
    DSP_BLOCK,    /* or all up to the address in the second word. */
} DspFlow;

// clang-format off

/* The four ways to move an address register after an access. */
#define DSP_STEPPING(X, name, operands, before, plain, down, up, indexed, after, n, ...) \
    X(name,    operands, before plain after,   ON, int step = 0; __VA_ARGS__) \
    X(name##d, operands, before down after,    ON, int step = -1; __VA_ARGS__) \
    X(name##i, operands, before up after,      ON, int step = 1; __VA_ARGS__) \
    X(name##n, operands, before indexed after, ON, int step = IX(n); __VA_ARGS__)

/* A multiplication, and its forms that first pass the old product to an accumulator. */
#define DSP_MULTIPLYING(X, name, operands, bits, a, b) \
    X(name,      operands,     bits "000 eeee eeee", ON, dsp_set_product(x, dsp_multiply(x, a, b))) \
    X(name##mvz, operands "d", bits "01d eeee eeee", ON, DSP_THEN(a, b, dsp_round(PROD))) \
    X(name##ac,  operands "d", bits "10d eeee eeee", ON, DSP_THEN(a, b, AC(D) + PROD)) \
    X(name##mv,  operands "d", bits "11d eeee eeee", ON, DSP_THEN(a, b, PROD))
#define DSP_THEN(a, b, value) \
    int64_t product = dsp_multiply(x, a, b); MOVE(D, value); dsp_set_product(x, product)

#define DSP_ACCUMULATING(X, suffix, operands, add, subtract, a, b) \
    X(madd##suffix, operands, add " eeee eeee",      ON, dsp_set_product(x, PROD + dsp_multiply(x, a, b))) \
    X(msub##suffix, operands, subtract " eeee eeee", ON, dsp_set_product(x, PROD - dsp_multiply(x, a, b)))

/* The four sources of an addition, subtraction or move. */
#define DSP_SOURCES(X, name, bits, ACTION) \
    X(name##r,  "ds", bits " 0ssd eeee eeee", ON, ACTION(D, HIGH(REG(DSP_AXL + S)))) \
    X(name##ax, "ds", bits " 10sd eeee eeee", ON, ACTION(D, AX(S))) \
    X(name,     "d",  bits " 110d eeee eeee", ON, ACTION(D, AC(1 - D))) \
    X(name##p,  "d",  bits " 111d eeee eeee", ON, ACTION(D, PROD))

#define DSP_CONTROL_ROWS(X) \
    X(nop,    "",   "0000 0000 0000 00--",  ON, ) \
    X(halt,   "",   "0000 0000 0010 0001",  ON, x->attention = x->c->halted = true) \
    X(if,     "",   "0000 0010 0111 cccc",  SKIP, x->taken = !dsp_holds(x, C)) \
    X(jmp,    "i",  "0000 0010 1001 cccc+", DIRECT, x->taken = dsp_holds(x, C)) \
    X(call,   "i",  "0000 0010 1011 cccc+", DIRECT, WHEN dsp_push(x, DSP_CALLS, NEXT)) \
    X(ret,    "",   "0000 0010 1101 cccc",  INDIRECT, WHEN x->target = dsp_pop(x, DSP_CALLS)) \
    X(rti,    "",   "0000 0010 1111 cccc",  INDIRECT, \
      WHEN { dsp_set_status(x, dsp_pop(x, DSP_SAVED)); x->target = dsp_pop(x, DSP_CALLS); }) \
    X(jmpr,   "s",  "0001 0111 sss0 cccc",  INDIRECT, WHEN x->target = REG(S)) \
    X(callr,  "s",  "0001 0111 sss1 cccc",  INDIRECT, \
      WHEN { x->target = REG(S); dsp_push(x, DSP_CALLS, NEXT); }) \
    X(loop,   "s",  "0000 0000 010s ssss",  LOOP,  dsp_begin_loop(x, GET(S), NEXT, LAST)) \
    X(bloop,  "si", "0000 0000 011s ssss+", BLOCK, dsp_begin_loop(x, GET(S), NEXT, LAST)) \
    X(loopi,  "s",  "0001 0000 ssss ssss",  LOOP,  dsp_begin_loop(x, S, NEXT, LAST)) \
    X(bloopi, "si", "0001 0001 ssss ssss+", BLOCK, dsp_begin_loop(x, S, NEXT, LAST)) \
    X(sbclr,  "i",  "0001 0010 ---- -iii",  ON, dsp_set_mode(x, DSP_SR_LOGIC_ZERO << I, false)) \
    X(sbset,  "i",  "0001 0011 ---- -iii",  ON, dsp_set_mode(x, DSP_SR_LOGIC_ZERO << I, true)) \
    X(nx,     "",   "1000 -000 eeee eeee",  ON, ) \
    X(m2,     "",   "1000 1010 eeee eeee",  ON, dsp_set_mode(x, DSP_SR_UNDOUBLED, false)) \
    X(m0,     "",   "1000 1011 eeee eeee",  ON, dsp_set_mode(x, DSP_SR_UNDOUBLED, true)) \
    X(clr15,  "",   "1000 1100 eeee eeee",  ON, dsp_set_mode(x, DSP_SR_UNSIGNED, false)) \
    X(set15,  "",   "1000 1101 eeee eeee",  ON, dsp_set_mode(x, DSP_SR_UNSIGNED, true)) \
    X(set16,  "",   "1000 1110 eeee eeee",  ON, dsp_set_mode(x, DSP_SR_40_BIT, false)) \
    X(set40,  "",   "1000 1111 eeee eeee",  ON, dsp_set_mode(x, DSP_SR_40_BIT, true))

#define DSP_MOVE_ROWS(X) \
    X(dar,    "d",  "0000 0000 0000 01dd",  ON, STEP(D, -1)) \
    X(iar,    "d",  "0000 0000 0000 10dd",  ON, STEP(D, 1)) \
    X(subarn, "d",  "0000 0000 0000 11dd",  ON, AR(D) = dsp_ring(AR(D), REG(DSP_WR + D), IX(D), true)) \
    X(addarn, "ds", "0000 0000 0001 ssdd",  ON, STEP(D, IX(S))) \
    X(lri,    "di", "0000 0000 100d dddd+", ON, SET(D, I)) \
    X(lr,     "di", "0000 0000 110d dddd+", ON, SET(D, LOAD(I))) \
    X(sr,     "is", "0000 0000 111s ssss+", ON, STORE(I, GET(S))) \
    X(lris,   "di", "0000 1ddd iiii iiii",  ON, SET(DSP_AXL + D, (int8_t)I)) \
    X(si,     "di", "0001 0110 dddd dddd+", ON, STORE((int8_t)D, I)) \
    X(mrr,    "ds", "0001 11dd ddds ssss",  ON, SET(D, GET(S))) \
    X(lrs,    "di", "0010 0ddd iiii iiii",  ON, SET(DSP_AXL + D, LOAD(PAGE(I)))) \
    X(srsh,   "is", "0010 100s iiii iiii",  ON, STORE(PAGE(I), GET(DSP_ACH + S))) \
    X(srs,    "is", "0010 11ss iiii iiii",  ON, STORE(PAGE(I), GET(DSP_ACL + S))) \
    DSP_STEPPING(X, ilrr, "ds", "0000 001d 0001 ", "00", "01", "10", "11", "ss", S, \
                 SET(DSP_ACM + D, x->c->code[dsp_code_index(STEP(S, step))])) \
    DSP_STEPPING(X, lrr, "ds", "0001 100", "0 0", "0 1", "1 0", "1 1", "ssd dddd", S, \
                 SET(D, LOAD(AR(S))); STEP(S, step)) \
    DSP_STEPPING(X, srr, "ds", "0001 101", "0 0", "0 1", "1 0", "1 1", "dds ssss", D, \
                 uint16_t value = GET(S); STORE(STEP(D, step), value))

#define DSP_LOGIC_ROWS(X) \
    X(xori,   "di", "0000 001d 0010 0000+", ON, dsp_logic(x, D, ACM(D) ^ I)) \
    X(andi,   "di", "0000 001d 0100 0000+", ON, dsp_logic(x, D, ACM(D) & I)) \
    X(ori,    "di", "0000 001d 0110 0000+", ON, dsp_logic(x, D, ACM(D) | I)) \
    X(andf,   "di", "0000 001d 1010 0000+", ON, dsp_set_mode(x, DSP_SR_LOGIC_ZERO, !(ACM(D) & I))) \
    X(andcf,  "di", "0000 001d 1100 0000+", ON, dsp_set_mode(x, DSP_SR_LOGIC_ZERO, !(~ACM(D) & I))) \
    X(xorr,   "ds", "0011 00sd 0eee eeee",  ON, dsp_logic(x, D, ACM(D) ^ AXH(S))) \
    X(andr,   "ds", "0011 01sd 0eee eeee",  ON, dsp_logic(x, D, ACM(D) & AXH(S))) \
    X(orr,    "ds", "0011 10sd 0eee eeee",  ON, dsp_logic(x, D, ACM(D) | AXH(S))) \
    X(andc,   "d",  "0011 110d 0eee eeee",  ON, dsp_logic(x, D, ACM(0) & ACM(1))) \
    X(orc,    "d",  "0011 111d 0eee eeee",  ON, dsp_logic(x, D, ACM(0) | ACM(1))) \
    X(xorc,   "d",  "0011 000d 1eee eeee",  ON, dsp_logic(x, D, ACM(0) ^ ACM(1))) \
    X(not,    "d",  "0011 001d 1eee eeee",  ON, dsp_logic(x, D, ~ACM(D))) \
    X(lsl,    "di", "0001 010d 00ii iiii",  ON, dsp_shift(x, D, I, false)) \
    X(lsr,    "di", "0001 010d 01ii iiii",  ON, dsp_shift(x, D, dsp_count(0x40 | I), false)) \
    X(asl,    "di", "0001 010d 10ii iiii",  ON, dsp_shift(x, D, I, true)) \
    X(asr,    "di", "0001 010d 11ii iiii",  ON, dsp_shift(x, D, dsp_count(0x40 | I), true)) \
    X(lsrn,   "",   "0000 0010 1100 1010",  ON, dsp_shift(x, 0, -dsp_count(ACM(1)), false)) \
    X(asrn,   "",   "0000 0010 1100 1011",  ON, dsp_shift(x, 0, -dsp_count(ACM(1)), true)) \
    X(lsrnrx, "ds", "0011 01sd 1eee eeee",  ON, dsp_shift(x, D, dsp_count(AXH(S)), false)) \
    X(asrnrx, "ds", "0011 10sd 1eee eeee",  ON, dsp_shift(x, D, dsp_count(AXH(S)), true)) \
    X(lsrnr,  "d",  "0011 110d 1eee eeee",  ON, dsp_shift(x, D, dsp_count(ACM(1 - D)), false)) \
    X(asrnr,  "d",  "0011 111d 1eee eeee",  ON, dsp_shift(x, D, dsp_count(ACM(1 - D)), true)) \
    X(asr16,  "d",  "1001 d001 eeee eeee",  ON, dsp_shift(x, D, -16, true)) \
    X(lsl16,  "d",  "1111 000d eeee eeee",  ON, dsp_shift(x, D, 16, false)) \
    X(lsr16,  "d",  "1111 010d eeee eeee",  ON, dsp_shift(x, D, -16, false))

#define DSP_ARITHMETIC_ROWS(X) \
    DSP_SOURCES(X, add, "0100", ADD) \
    DSP_SOURCES(X, sub, "0101", SUBTRACT) \
    DSP_SOURCES(X, mov, "0110", MOVE) \
    X(addi,    "di", "0000 001d 0000 0000+", ON, ADD(D, HIGH(I))) \
    X(cmpi,    "di", "0000 001d 1000 0000+", ON, COMPARE(D, HIGH(I))) \
    X(addis,   "di", "0000 010d iiii iiii",  ON, ADD(D, HIGH((int8_t)I))) \
    X(cmpis,   "di", "0000 011d iiii iiii",  ON, COMPARE(D, HIGH((int8_t)I))) \
    X(addaxl,  "ds", "0111 00sd eeee eeee",  ON, ADD(D, REG(DSP_AXL + S))) \
    X(incm,    "d",  "0111 010d eeee eeee",  ON, ADD(D, HIGH(1))) \
    X(inc,     "d",  "0111 011d eeee eeee",  ON, ADD(D, 1)) \
    X(decm,    "d",  "0111 100d eeee eeee",  ON, SUBTRACT(D, HIGH(1))) \
    X(dec,     "d",  "0111 101d eeee eeee",  ON, SUBTRACT(D, 1)) \
    X(neg,     "d",  "0111 110d eeee eeee",  ON, AC(D) = dsp_add(x, 0, AC(D), true)) \
    X(movnp,   "d",  "0111 111d eeee eeee",  ON, MOVE(D, -PROD)) \
    X(clr,     "d",  "1000 d001 eeee eeee",  ON, MOVE(D, 0)) \
    X(cmp,     "",   "1000 0010 eeee eeee",  ON, COMPARE(0, AC(1))) \
    X(tstprod, "",   "1000 0101 eeee eeee",  ON, dsp_test(x, PROD)) \
    X(tstaxh,  "s",  "1000 011s eeee eeee",  ON, dsp_test(x, HIGH(AXH(S)))) \
    X(abs,     "d",  "1010 d001 eeee eeee",  ON, MOVE(D, AC(D) < 0 ? -AC(D) : AC(D))) \
    X(tst,     "d",  "1011 d001 eeee eeee",  ON, dsp_test(x, AC(D))) \
    X(cmpaxh,  "ds", "110s d001 eeee eeee",  ON, COMPARE(D, HIGH(AXH(S)))) \
    X(addpaxz, "ds", "1111 10sd eeee eeee",  ON, MOVE(D, dsp_round(PROD) + HIGH(AXH(S))); \
      x->h->flips = (uint64_t)PROD > (uint64_t)AC(D) ? DSP_SR_CARRY : 0) \
    X(clrl,    "d",  "1111 110d eeee eeee",  ON, MOVE(D, dsp_round(AC(D)))) \
    X(movpz,   "d",  "1111 111d eeee eeee",  ON, MOVE(D, dsp_round(PROD)))

#define DSP_PRODUCT_ROWS(X) \
    X(mulaxh, "", "1000 0011 eeee eeee", ON, dsp_set_product(x, dsp_multiply(x, AXH(0), AXH(0)))) \
    X(clrp,   "", "1000 0100 eeee eeee", ON, PROD = 0; REG(DSP_PRODM2) = 0x10) \
    DSP_MULTIPLYING(X, mul,  "s",  "1001 s", AXL(S), AXH(S)) \
    DSP_MULTIPLYING(X, mulx, "st", "101s t", dsp_factor(x, 0, S), dsp_factor(x, 1, T)) \
    DSP_MULTIPLYING(X, mulc, "st", "110s t", ACM(S), AXH(T)) \
    DSP_ACCUMULATING(X, x, "st", "1110 00st", "1110 01st", S ? AXH(0) : AXL(0), T ? AXH(1) : AXL(1)) \
    DSP_ACCUMULATING(X, c, "st", "1110 10st", "1110 11st", ACM(S), AXH(T)) \
    DSP_ACCUMULATING(X, ,  "s",  "1111 001s", "1111 011s", AXL(S), AXH(S))

/* Words that are no instruction do nothing. */
#define DSP_ROWS(X) \
    DSP_CONTROL_ROWS(X) DSP_MOVE_ROWS(X) DSP_LOGIC_ROWS(X) DSP_ARITHMETIC_ROWS(X) \
    DSP_PRODUCT_ROWS(X) X(undefined, "", "---- ---- ---- ----", ON, )

/* An operation on two addresses, each of which moves by one or by its index register. */
#define DSP_PAIRED(X, name, operands, before, after, first, ...) \
    X(name,     operands, before "00" after, ON, int step = 1, step3 = 1; __VA_ARGS__) \
    X(name##n,  operands, before "01" after, ON, int step = IX(first), step3 = 1; __VA_ARGS__) \
    X(name##m,  operands, before "10" after, ON, int step = 1, step3 = IX(3); __VA_ARGS__) \
    X(name##nm, operands, before "11" after, ON, int step = IX(first), step3 = IX(3); __VA_ARGS__)

#define DSP_EXTENSION_ROWS(X) \
    X(none, "",   "0000 00--", ON, ) \
    X(dr,   "d",  "0000 01dd", ON, STEP(D, -1)) \
    X(ir,   "d",  "0000 10dd", ON, STEP(D, 1)) \
    X(nr,   "d",  "0000 11dd", ON, STEP(D, IX(D))) \
    X(mv,   "ds", "0001 ddss", ON, LATE(DSP_AXL + D, GET(DSP_ACL + S))) \
    X(s,    "ds", "001s s0dd", ON, STORE(STEP(D, 1), GET(DSP_ACL + S))) \
    X(sn,   "ds", "001s s1dd", ON, STORE(STEP(D, IX(D)), GET(DSP_ACL + S))) \
    X(l,    "ds", "01dd d0ss", ON, LATE(DSP_AXL + D, LOAD(STEP(S, 1)))) \
    X(ln,   "ds", "01dd d1ss", ON, LATE(DSP_AXL + D, LOAD(STEP(S, IX(S))))) \
    DSP_PAIRED(X, ls, "ds", "10dd ", "0s", 0, \
               STORE(STEP(3, step3), GET(DSP_ACM + S)); LATE(DSP_AXL + D, LOAD(STEP(0, step)))) \
    DSP_PAIRED(X, sl, "sd", "10dd ", "1s", 0, \
               STORE(STEP(0, step), GET(DSP_ACM + S)); LATE(DSP_AXL + D, LOAD(STEP(3, step3)))) \
    DSP_PAIRED(X, ldax, "ds", "11sd ", "11", S, \
               dsp_load_two(x, DSP_AXH + D, DSP_AXL + D, S, step, step3)) \
    DSP_PAIRED(X, ld, "dts", "11dt ", "ss", S, \
               dsp_load_two(x, DSP_AXL + 2 * D, DSP_AXL + 1 + 2 * T, S, step, step3))

// clang-format on
