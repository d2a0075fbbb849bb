/* What the vector unit computes. `s` and `t` are an instruction's two operands. */
#pragma once

#include "cpu/rsp/core.h"

/* Lanes are used as they are, or repeated in twos, in fours or in all eight. */
RSP_INLINE RspLanes rsp_broadcast(RspLanes lanes, unsigned element) {
    uint16_t fixed = element >= 8 ? 7 : element >= 4 ? 3 : element >= 2;
    return rsp_shuffle_lanes(lanes,
                             (RSP_LANE_NUMBERS & (uint16_t)~fixed) | (uint16_t)(element & fixed));
}

/* The accumulator */

RSP_INLINE void rsp_start(RspVectorUnit *u, uint16_t rounding) {
    u->high = u->middle = (RspLanes){0};
    u->low = (RspLanes){0} + rounding;
}

RSP_INLINE void rsp_add_upper(RspVectorUnit *u, RspLanes high, RspLanes middle) {
    u->middle += middle;
    u->high += high - RSP_MASK(u->middle < middle);
}

RSP_INLINE void rsp_add(RspVectorUnit *u, RspLanes high, RspLanes middle, RspLanes low) {
    u->low += low;
    RspLanes carry = RSP_MASK(u->low < low);
    middle -= carry;
    rsp_add_upper(u, high - (carry & RSP_MASK(middle == 0)), middle);
}

/* For a number whose upper half is never the greatest, so that the carry cannot overflow it. */
RSP_INLINE void rsp_add_signed(RspVectorUnit *u, RspLanes upper, RspLanes low) {
    u->low += low;
    upper -= RSP_MASK(u->low < low);
    rsp_add_upper(u, rsp_negative(upper), upper);
}

RSP_INLINE void rsp_add_fractions(RspVectorUnit *u, RspLanes s, RspLanes t) {
    RspLanes upper = rsp_upper_signed(s, t), low = s * t;
    rsp_add(u, rsp_negative(upper), upper << 1 | low >> 15, low << 1);
}

/* Products of halves of 32-bit numbers. High halves have signs. */

RSP_INLINE void rsp_add_low_low(RspVectorUnit *u, RspLanes s, RspLanes t) {
    RspLanes low = rsp_upper_unsigned(s, t);
    u->low += low;
    rsp_add_upper(u, (RspLanes){0}, -RSP_MASK(u->low < low));
}

RSP_INLINE void rsp_add_high_low(RspVectorUnit *u, RspLanes s, RspLanes t) {
    rsp_add_signed(u, rsp_upper_mixed(s, t), s * t);
}

RSP_INLINE void rsp_add_low_high(RspVectorUnit *u, RspLanes s, RspLanes t) {
    rsp_add_signed(u, rsp_upper_mixed(t, s), s * t);
}

RSP_INLINE void rsp_add_high_high(RspVectorUnit *u, RspLanes s, RspLanes t) {
    rsp_add_upper(u, rsp_upper_signed(s, t), s * t);
}

RSP_INLINE RspLanes rsp_saturate(RspLanes upper, RspLanes lower) {
    return RSP_CHOOSE(RSP_MASK(upper == rsp_negative(lower)), lower, rsp_negative(upper) ^ 0x7FFF);
}

RSP_INLINE RspLanes rsp_clamp_signed(const RspVectorUnit *u) {
    return rsp_saturate(u->high, u->middle);
}

RSP_INLINE RspLanes rsp_clamp_unsigned(const RspVectorUnit *u) {
    return (u->middle | rsp_negative(u->middle) | RSP_MASK(u->high != 0)) & ~rsp_negative(u->high);
}

RSP_INLINE RspLanes rsp_clamp_low(const RspVectorUnit *u) {
    return RSP_CHOOSE(RSP_MASK(u->high == rsp_negative(u->middle)), u->low, ~rsp_negative(u->high));
}

RSP_INLINE RspLanes rsp_accumulator(const RspVectorUnit *u, unsigned element) {
    return element == 8    ? u->high
           : element == 9  ? u->middle
           : element == 10 ? u->low
                           : (RspLanes){0};
}

/* The steps of MPEG's inverse quantisation */

RSP_INLINE RspLanes rsp_round(RspVectorUnit *u, RspLanes t, bool shifted) {
    if (shifted)
        rsp_add_upper(u, rsp_negative(t), t);
    else
        rsp_add_signed(u, rsp_negative(t), t);
    return rsp_clamp_signed(u);
}

RSP_INLINE RspLanes rsp_clamp_quantised(const RspVectorUnit *u) {
    return rsp_saturate((RspLanes)((RspSigned)u->high >> 1), u->high << 15 | u->middle >> 1) &
           0xFFF0;
}

RSP_INLINE RspLanes rsp_quantise(RspVectorUnit *u, RspLanes s, RspLanes t) {
    rsp_start(u, 0);
    rsp_add_high_high(u, s, t);
    rsp_add_upper(u, (RspLanes){0}, rsp_negative(u->high) & 31);
    return rsp_clamp_quantised(u);
}

/* An even multiple of 32, other than zero, moves 32 towards zero. */
RSP_INLINE RspLanes rsp_make_odd(RspVectorUnit *u) {
    RspLanes moves = RSP_MASK((u->middle & 32) == 0) & RSP_MASK((u->high | u->middle >> 6) != 0);
    RspLanes step = moves & ((rsp_negative(u->high) & 64) - 32);
    rsp_add_upper(u, rsp_negative(step), step);
    return rsp_clamp_quantised(u);
}

/* Sums */

RSP_INLINE RspLanes rsp_carry(RspVectorUnit *u, RspLanes result, RspLanes carry, RspLanes unequal) {
    u->carry = carry;
    u->unequal = unequal;
    return result;
}

RSP_INLINE RspLanes rsp_no_carry(RspVectorUnit *u, RspLanes result) {
    return rsp_carry(u, result, (RspLanes){0}, (RspLanes){0});
}

RSP_INLINE RspLanes rsp_sum(RspVectorUnit *u, RspLanes s, RspLanes t, RspLanes carry) {
    u->low = s + t - carry;
    RspLanes overflows = rsp_negative(~(s ^ t) & (s ^ u->low));
    return rsp_no_carry(u, RSP_CHOOSE(overflows, rsp_negative(s) ^ 0x7FFF, u->low));
}

RSP_INLINE RspLanes rsp_apply_sign(RspVectorUnit *u, RspLanes s, RspLanes t) {
    RspLanes negates = rsp_negative(s);
    u->low = ((t ^ negates) - negates) & RSP_MASK(s != 0);
    return u->low + (negates & RSP_MASK(t == 0x8000));
}

/* Comparisons */

/* After a subtraction of the lower halves, its flags settle a tie. */
RSP_INLINE RspLanes rsp_below(const RspVectorUnit *u, RspLanes s, RspLanes t) {
    return rsp_less(s, t) | (RSP_MASK(s == t) & u->carry & u->unequal);
}

RSP_INLINE RspLanes rsp_merge(RspVectorUnit *u, RspLanes s, RspLanes t) {
    return rsp_no_carry(u, RSP_CHOOSE(u->compared, s, t));
}

RSP_INLINE RspLanes rsp_select(RspVectorUnit *u, RspLanes chosen, RspLanes s, RspLanes t) {
    u->compared = chosen;
    u->clipped = (RspLanes){0};
    return rsp_merge(u, s, t);
}

/* Clipping holds `s` to `t` where their signs agree, and where they differ to its negation. That
 * is the `bound`. */

RSP_INLINE RspLanes rsp_hold(const RspVectorUnit *u, RspLanes differ, RspLanes s, RspLanes bound) {
    return RSP_CHOOSE(RSP_CHOOSE(differ, u->compared, u->clipped), bound, s);
}

RSP_INLINE RspLanes rsp_clip(RspVectorUnit *u, RspLanes s, RspLanes t, RspLanes bound) {
    RspLanes differ = rsp_negative(s ^ t), excess = s - bound;
    u->compared = RSP_CHOOSE(differ, ~rsp_less((RspLanes){0}, excess), rsp_negative(t));
    u->clipped = RSP_CHOOSE(differ, rsp_negative(t), ~rsp_negative(excess));
    return rsp_hold(u, differ, s, bound);
}

RSP_INLINE RspLanes rsp_clip_high(RspVectorUnit *u, RspLanes s, RspLanes t) {
    RspLanes differ = rsp_negative(s ^ t), bound = (t ^ differ) - differ;
    u->extension = RSP_MASK(s == ~t);
    return rsp_carry(u, rsp_clip(u, s, t, bound), differ, RSP_MASK(s != bound) & ~u->extension);
}

RSP_INLINE RspLanes rsp_clip_reverse(RspVectorUnit *u, RspLanes s, RspLanes t) {
    u->extension = (RspLanes){0};
    return rsp_no_carry(u, rsp_clip(u, s, t, t ^ rsp_negative(s ^ t)));
}

/* The lower halves decide only where the upper ones left it open. */
RSP_INLINE RspLanes rsp_clip_low(RspVectorUnit *u, RspLanes s, RspLanes t) {
    RspLanes differ = u->carry, zero = RSP_MASK(s + t == 0), fits = RSP_MASK(s + t >= s);
    RspLanes reaches = RSP_CHOOSE(u->extension, zero | fits, zero & fits);
    u->compared = RSP_CHOOSE(differ & ~u->unequal, reaches, u->compared);
    u->clipped = RSP_CHOOSE(differ | u->unequal, u->clipped, RSP_MASK(s >= t));
    u->extension = (RspLanes){0};
    return rsp_no_carry(u, rsp_hold(u, differ, s, (t ^ differ) - differ));
}

/* Flags, by the number of their register: VCO, VCC, and VCE twice. */

RSP_INLINE unsigned rsp_read_flags(const RspVectorUnit *u, unsigned number) {
    if (number >= 2)
        return rsp_mask_bits(u->extension);
    return rsp_mask_bits(number ? u->compared : u->carry) |
           rsp_mask_bits(number ? u->clipped : u->unequal) << 8;
}

RSP_INLINE void rsp_write_flags(RspVectorUnit *u, unsigned number, uint32_t bits) {
    *(number >= 2 ? &u->extension : number ? &u->compared : &u->carry) = rsp_bits_mask(bits);
    if (number < 2)
        *(number ? &u->clipped : &u->unequal) = rsp_bits_mask(bits >> 8);
}

/* The divider */

/* About 2^31 over the input or over its square root. Negation is by complement, except of an input
 * that fits 16 bits. */
RSP_INLINE uint32_t rsp_estimate(const RspCore *c, int32_t input, bool root) {
    if (input == 0 || input == INT16_MIN)
        return input ? 0xFFFF0000 : INT32_MAX;
    uint32_t sign = input >> 31, size = (input ^ sign) + (sign & (input > INT16_MIN));
    unsigned exponent = 31 - __builtin_clz(size);
    uint32_t fraction = size << (31 - exponent) << 1;
    unsigned index = root ? (exponent & 1) << 8 | fraction >> 24 : fraction >> 23;
    return (0x10000U | c->estimates[root][index]) << 14 >> (exponent >> root) ^ sign;
}

RSP_INLINE uint16_t rsp_divide(RspCore *c, uint16_t low, bool has_high, bool root) {
    RspVectorUnit *u = &c->vector;
    int32_t input = has_high && u->divide_in ? (int32_t)(u->divide_in << 16 | low) : (int16_t)low;
    u->divide_in = 0;
    u->divide_out = rsp_estimate(c, input, root);
    return u->divide_out;
}

RSP_INLINE uint16_t rsp_divide_high(RspVectorUnit *u, uint16_t high) {
    u->divide_in = 0x10000 | high;
    return u->divide_out >> 16;
}
