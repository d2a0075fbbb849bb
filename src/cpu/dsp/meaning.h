/* What the rows of instructions.h are written in. Emitted code includes this too.
 *
 * A row runs with `x`, a DspStep, and with its operands as D, S, T, C (a condition) and I (an
 * immediate, or the second word), and NEXT, the address after it. */
#pragma once

#include "cpu/dsp/core.h"

#define DSP_INLINE static inline __attribute__((always_inline))
#define DSP_LIKELY(condition) __builtin_expect(!!(condition), 1)

/* One instruction in progress. Its extended operation runs first, but what that loads arrives only
 * after the main operation has read its operands. */
typedef struct DspStep {
    DspCore *c;
    DspHot *h;
    bool attention, taken, late_extends;
    uint16_t target;
    unsigned late_count, late_register[2];
    uint16_t late_value[2];
} DspStep;

#define REG(number) (x->c->registers.plain[number])
#define AC(n) (x->h->ac[n])
#define ACM(n) ((int16_t)(AC(n) >> 16))
#define AXL(n) ((int16_t)REG(DSP_AXL + (n)))
#define AXH(n) ((int16_t)REG(DSP_AXH + (n)))
#define AX(n) (HIGH(AXH(n)) | REG(DSP_AXL + (n)))
#define HIGH(word) ((int64_t)(int16_t)(word) * 0x10000)
#define AR(n) REG(DSP_AR + (n))
#define IX(n) ((int16_t)REG(DSP_IX + (n)))
#define PROD (x->c->registers.product)
#define PAGE(offset) (REG(DSP_CR) << 8 | (offset))

/* Arithmetic */

DSP_INLINE int64_t dsp_wrap(uint64_t value) {
    return (int64_t)(value << 24) >> 24;
}

/* To a multiple of 0x10000, with ties to even. */
DSP_INLINE int64_t dsp_round(int64_t value) {
    return (value + 0x7FFF + (value >> 16 & 1)) & ~0xFFFFLL;
}

DSP_INLINE int64_t dsp_test(DspStep *x, int64_t value) {
    x->h->flips = 0;
    return x->h->result = dsp_wrap(value);
}

DSP_INLINE int64_t dsp_add(DspStep *x, int64_t a, int64_t b, bool subtract) {
    int64_t exact = subtract ? a - b : a + b, result = dsp_test(x, exact);
    bool carry = subtract ? (uint64_t)a >= (uint64_t)b : (uint64_t)a > (uint64_t)result;
    x->h->flips = carry * DSP_SR_CARRY | (exact != result) * DSP_SR_OVERFLOW;
    x->h->lost |= exact ^ result;
    return result;
}

/* Replaces a word of a 40-bit value. */
DSP_INLINE int64_t dsp_insert(int64_t whole, unsigned shift, uint16_t word) {
    uint64_t value = (whole & ~(0xFFFFULL << shift)) | (uint64_t)word << shift;
    return shift < 32 ? (int64_t)value : dsp_wrap(value);
}

/* Logic works on the middle word, and only one flag looks at the rest. */
DSP_INLINE void dsp_logic(DspStep *x, unsigned n, uint16_t value) {
    AC(n) = dsp_insert(AC(n), 16, value);
    x->h->result = HIGH(value);
    x->h->flips = AC(n) != (int32_t)AC(n) ? DSP_SR_WIDE : 0;
}

/* To the left, or by a negative count to the right. */
DSP_INLINE void dsp_shift(DspStep *x, unsigned n, int count, bool arithmetic) {
    int64_t value = arithmetic ? AC(n) : AC(n) & 0xFFFFFFFFFF;
    AC(n) = dsp_test(x, count < 0 ? value >> -count : (int64_t)((uint64_t)value << count));
}

/* A count of seven bits, signed, in which -64 is no shift. */
DSP_INLINE int dsp_count(unsigned word) {
    return word & 0x3F ? (int)(word & 0x3F) - (int)(word & 0x40) : 0;
}

DSP_INLINE void dsp_set_product(DspStep *x, int64_t value) {
    PROD = dsp_wrap(value);
    REG(DSP_PRODM2) = 0;
}

DSP_INLINE int64_t dsp_multiply(DspStep *x, int64_t a, int64_t b) {
    return a * b * (REG(DSP_SR) & DSP_SR_UNDOUBLED ? 1 : 2);
}

DSP_INLINE int32_t dsp_factor(DspStep *x, unsigned n, bool high) {
    return high ? AXH(n) : REG(DSP_SR) & DSP_SR_UNSIGNED ? REG(DSP_AXL + n) : AXL(n);
}

/* The status register */

DSP_INLINE bool dsp_flag(DspStep *x, unsigned flag) {
    int64_t result = x->h->result;
    bool given = flag == DSP_SR_ZERO        ? result == 0
                 : flag == DSP_SR_SIGN      ? result < 0
                 : flag == DSP_SR_WIDE      ? result != (int32_t)result
                 : flag == DSP_SR_TOP_EQUAL ? !((result >> 31 ^ result >> 30) & 1)
                                            : false;
    return given != !!(x->h->flips & flag);
}

#define FLAG(name) dsp_flag(x, DSP_SR_##name)

DSP_INLINE uint16_t dsp_status(DspStep *x) {
    return REG(DSP_SR) | (x->h->flips & (DSP_SR_CARRY | DSP_SR_OVERFLOW)) |
           FLAG(ZERO) * DSP_SR_ZERO | FLAG(SIGN) * DSP_SR_SIGN | FLAG(WIDE) * DSP_SR_WIDE |
           FLAG(TOP_EQUAL) * DSP_SR_TOP_EQUAL | (x->h->lost ? DSP_SR_OVERFLOWED : 0);
}

/* Any bit above the flags. */
DSP_INLINE void dsp_set_mode(DspStep *x, unsigned bit, bool on) {
    if (bit == DSP_SR_OVERFLOWED)
        x->h->lost = on;
    else if (bit != DSP_SR_UNUSED)
        REG(DSP_SR) = (REG(DSP_SR) & ~bit) | (on ? bit : 0);
    if (on && bit & (DSP_SR_EXCEPTIONS | DSP_SR_INTERRUPT))
        x->attention |= x->c->pending != 0;
}

DSP_INLINE void dsp_set_status(DspStep *x, uint16_t value) {
    REG(DSP_SR) = value & ~(DSP_SR_FLAGS | DSP_SR_OVERFLOWED | DSP_SR_UNUSED);
    x->h->result = 1 << 30; /* Which gives no flag. */
    x->h->flips = value & DSP_SR_FLAGS;
    x->h->lost = value & DSP_SR_OVERFLOWED;
    x->attention |= x->c->pending != 0;
}

/* Each odd condition is the opposite of the one before it, but for the last. */
DSP_INLINE bool dsp_holds(DspStep *x, unsigned condition) {
    bool odd = condition & 1;
    switch (condition >> 1) {
    case 0: return (FLAG(SIGN) != FLAG(OVERFLOW)) == odd;
    case 1: return ((FLAG(SIGN) != FLAG(OVERFLOW)) || FLAG(ZERO)) == odd;
    case 2: return FLAG(ZERO) == odd;
    case 3: return FLAG(CARRY) == odd;
    case 4: return FLAG(WIDE) == odd;
    case 5: return (FLAG(ZERO) || !(FLAG(WIDE) || FLAG(TOP_EQUAL))) == odd;
    case 6: return !!(REG(DSP_SR) & DSP_SR_LOGIC_ZERO) == odd;
    default: return odd || FLAG(OVERFLOW);
    }
}

/* Stacks and loops */

DSP_INLINE void dsp_push(DspStep *x, unsigned stack, uint16_t value) {
    DspRegisters *r = &x->c->registers;
    r->depths[stack] = (r->depths[stack] + 1U) % DSP_STACK_DEPTH;
    r->stacks[stack][r->depths[stack]] = REG(DSP_ST + stack);
    REG(DSP_ST + stack) = value;
}

DSP_INLINE uint16_t dsp_pop(DspStep *x, unsigned stack) {
    DspRegisters *r = &x->c->registers;
    uint16_t value = REG(DSP_ST + stack);
    REG(DSP_ST + stack) = r->stacks[stack][r->depths[stack]];
    r->depths[stack] = (r->depths[stack] - 1U) % DSP_STACK_DEPTH;
    return value;
}

/* `last` is the address of the body's last word. A count of zero jumps over the body. */
DSP_INLINE void dsp_begin_loop(DspStep *x, uint16_t count, uint16_t first, uint16_t last) {
    x->taken = !count;
    if (count) {
        dsp_push(x, DSP_CALLS, first);
        dsp_push(x, DSP_LOOP_ENDS, last);
        dsp_push(x, DSP_LOOP_COUNTS, count);
    }
}

/* On running into `address` from the word before: whether a loop goes round again. */
DSP_INLINE bool dsp_repeats(DspStep *x, uint16_t address) {
    if (!DSP_LIKELY(REG(DSP_ST + DSP_LOOP_ENDS) == address - 1 && REG(DSP_ST + DSP_LOOP_COUNTS)))
        return false;
    if (DSP_LIKELY(--REG(DSP_ST + DSP_LOOP_COUNTS)))
        return true;
    dsp_pop(x, DSP_CALLS);
    dsp_pop(x, DSP_LOOP_ENDS);
    dsp_pop(x, DSP_LOOP_COUNTS);
    return false;
}

#define DSP_LOOP_START (REG(DSP_ST + DSP_CALLS) & DSP_PC_MASK)

/* Registers by number */

DSP_INLINE uint16_t dsp_get(DspStep *x, unsigned number) {
    int64_t ac = AC(number & 1);
    switch (number) {
    case DSP_ST ... DSP_ST + 3: return dsp_pop(x, number - DSP_ST);
    case DSP_ACH ... DSP_ACH + 1: return ac >> 32;
    case DSP_SR: return dsp_status(x);
    case DSP_PRODL: return PROD;
    case DSP_PRODM1: return (PROD >> 16) - REG(DSP_PRODM2);
    case DSP_PRODH: return (uint8_t)(((PROD >> 16) - REG(DSP_PRODM2)) >> 16);
    case DSP_ACL ... DSP_ACL + 1: return ac;
    case DSP_ACM ... DSP_ACM + 1:
        if (DSP_LIKELY(ac == (int32_t)ac) || !(REG(DSP_SR) & DSP_SR_40_BIT))
            return ac >> 16;
        return ac < 0 ? 0x8000 : 0x7FFF;
    default: return REG(number);
    }
}

DSP_INLINE void dsp_set_product_word(DspStep *x, unsigned number, uint16_t value) {
    int64_t rest = PROD - REG(DSP_PRODM2) * 0x10000LL;
    if (number == DSP_PRODM2)
        REG(DSP_PRODM2) = value;
    else
        rest = dsp_insert(rest, (number - DSP_PRODL) * 16, value);
    PROD = dsp_wrap(rest + REG(DSP_PRODM2) * 0x10000LL);
}

DSP_INLINE void dsp_put(DspStep *x, unsigned number, uint16_t value, bool extends) {
    unsigned n = number & 1;
    switch (number) {
    case DSP_ST ... DSP_ST + 3: dsp_push(x, number - DSP_ST, value); break;
    case DSP_ACH ... DSP_ACH + 1: AC(n) = dsp_insert(AC(n), 32, value); break;
    case DSP_CR: REG(DSP_CR) = value & 0xFF; break;
    case DSP_SR: dsp_set_status(x, value); break;
    case DSP_PRODL ... DSP_PRODM2: dsp_set_product_word(x, number, value); break;
    case DSP_ACL ... DSP_ACL + 1: AC(n) = dsp_insert(AC(n), 0, value); break;
    case DSP_ACM ... DSP_ACM + 1:
        AC(n) = extends ? HIGH(value) : dsp_insert(AC(n), 16, value);
        break;
    default: REG(number) = value;
    }
}

DSP_INLINE void dsp_set(DspStep *x, unsigned number, uint16_t value) {
    dsp_put(x, number, value, REG(DSP_SR) & DSP_SR_40_BIT);
}

DSP_INLINE void dsp_set_late(DspStep *x, unsigned slot, unsigned number, uint16_t value) {
    x->late_count = slot + 1;
    x->late_register[slot] = number;
    x->late_value[slot] = value;
    x->late_extends = REG(DSP_SR) & DSP_SR_40_BIT;
}

/* After the main operation. Only the first load can be an accumulator's. */
DSP_INLINE void dsp_finish_extension(DspStep *x) {
    if (x->late_count > 0)
        dsp_put(x, x->late_register[0] | DSP_AXL, x->late_value[0], x->late_extends);
    if (x->late_count > 1)
        REG(x->late_register[1]) = x->late_value[1];
}

/* Memory */

DSP_INLINE uint16_t dsp_load(DspStep *x, uint16_t address) {
    if (DSP_LIKELY(address < DSP_DATA_WORDS))
        return x->c->data[address];
    uint16_t value = x->c->read(x->c, address);
    x->attention = x->attention || x->c->attention;
    return value;
}

DSP_INLINE void dsp_store(DspStep *x, uint16_t address, uint16_t value) {
    if (DSP_LIKELY(address < DSP_RAM_WORDS)) {
        x->c->data[address] = value;
    } else {
        x->c->write(x->c, address, value);
        x->attention = x->attention || x->c->attention;
    }
}

/* An address goes round a ring of `last` + 1 words that ends at a multiple of the next power of
 * two. The hardware sees that it has left the ring by the carry out of the ring's top bit. */
static __attribute__((noinline, const, unused)) uint16_t dsp_ring(uint32_t address, uint32_t last,
                                                                  int32_t step, bool subtract) {
    uint32_t sum = subtract ? address - step : address + step, size = last + 1;
    uint32_t carries = (sum ^ address ^ (subtract ? ~step : step)) & (last | 1) << 1;
    if (subtract ? step < 0 && step != INT16_MIN : step >= 0)
        return carries > last ? sum - size : sum;
    return (((sum + size) ^ sum) & carries) <= last ? sum + size : sum;
}

/* Moves an address register, and yields what it held. */
DSP_INLINE uint16_t dsp_advance(DspStep *x, unsigned n, int32_t step) {
    uint16_t address = AR(n), last = REG(DSP_WR + n);
    if (!__builtin_constant_p(step) || step)
        AR(n) = DSP_LIKELY(last == 0xFFFF) ? address + step : dsp_ring(address, last, step, false);
    return address;
}

/* Loads through an address register and through ar3. One bank of 1,024 words gives one word. */
DSP_INLINE void dsp_load_two(DspStep *x, unsigned first, unsigned second, unsigned n, int32_t step,
                             int32_t step3) {
    uint16_t address = dsp_advance(x, n, step), other = dsp_advance(x, 3, step3);
    dsp_set_late(x, 0, first, dsp_load(x, address));
    dsp_set_late(x, 1, second, dsp_load(x, address >> 10 == other >> 10 ? address : other));
}

#define GET(number) dsp_get(x, number)
#define SET(number, value) dsp_set(x, number, value)
#define LATE(number, value) dsp_set_late(x, 0, number, value)
#define LOAD(address) dsp_load(x, address)
#define STORE(address, value) dsp_store(x, address, value)
#define STEP(n, step) dsp_advance(x, n, step)
#define MOVE(n, value) (AC(n) = dsp_test(x, value))
#define ADD(n, value) (AC(n) = dsp_add(x, AC(n), value, false))
#define SUBTRACT(n, value) (AC(n) = dsp_add(x, AC(n), value, true))
#define COMPARE(n, value) dsp_add(x, AC(n), value, true)
#define WHEN                                                                                       \
    x->taken = dsp_holds(x, C);                                                                    \
    if (x->taken)
