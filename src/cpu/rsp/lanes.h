/* Eight lanes of 16 bits, in the compiler's portable vectors. Emitted code includes this too. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#ifndef __SSSE3__
#include <arm_neon.h>
#endif

#define RSP_INLINE static inline __attribute__((always_inline))
#define RSP_LIKELY(test) __builtin_expect(!!(test), 1)

typedef uint16_t RspLanes __attribute__((vector_size(16)));
typedef int16_t RspSigned __attribute__((vector_size(16)));
typedef uint8_t RspBytes __attribute__((vector_size(16)));

#define RSP_LANE_NUMBERS ((RspLanes){0, 1, 2, 3, 4, 5, 6, 7})
#define RSP_BYTE_NUMBERS ((RspBytes){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})

/* A mask has all the bits of a lane set, or none. */
#define RSP_MASK(comparison) ((RspLanes)(comparison))
#define RSP_CHOOSE(mask, yes, no) (((mask) & (yes)) | (~(mask) & (no)))

/* Byte i of the result is byte `places[i]`, modulo 16. */
RSP_INLINE RspBytes rsp_shuffle(RspBytes bytes, RspBytes places) {
#ifdef __SSSE3__
    typedef char Chars __attribute__((vector_size(16)));
    return (RspBytes)__builtin_ia32_pshufb128((Chars)bytes, (Chars)(places & 15));
#else
    return vqtbl1q_u8(bytes, places & 15);
#endif
}

RSP_INLINE RspLanes rsp_shuffle_lanes(RspLanes lanes, RspLanes places) {
    return (RspLanes)rsp_shuffle((RspBytes)lanes, (RspBytes)(places * 0x0202 + 0x0100));
}

RSP_INLINE RspLanes rsp_negative(RspLanes lanes) {
    return (RspLanes)((RspSigned)lanes >> 15);
}

RSP_INLINE RspLanes rsp_less(RspLanes a, RspLanes b) {
    return RSP_MASK((RspSigned)a < (RspSigned)b);
}

/* The upper halves of products. */

RSP_INLINE RspLanes rsp_upper_signed(RspLanes a, RspLanes b) {
    typedef int32_t Wide __attribute__((vector_size(32)));
    Wide product =
        __builtin_convertvector((RspSigned)a, Wide) * __builtin_convertvector((RspSigned)b, Wide);
    return __builtin_convertvector(product >> 16, RspLanes);
}

RSP_INLINE RspLanes rsp_upper_unsigned(RspLanes a, RspLanes b) {
    typedef uint32_t Wide __attribute__((vector_size(32)));
    Wide product = __builtin_convertvector(a, Wide) * __builtin_convertvector(b, Wide);
    return __builtin_convertvector(product >> 16, RspLanes);
}

RSP_INLINE RspLanes rsp_upper_mixed(RspLanes with_sign, RspLanes without) {
    return rsp_upper_unsigned(with_sign, without) - (without & rsp_negative(with_sign));
}

/* Masks as bits, with lane 0 the lowest. */

RSP_INLINE unsigned rsp_mask_bits(RspLanes mask) {
    typedef uint64_t Halves __attribute__((vector_size(16)));
    Halves bits = (Halves)(mask & (RspLanes){1, 2, 4, 8, 16, 32, 64, 128});
    return (bits[0] | bits[1]) * 0x0001000100010001 >> 48;
}

RSP_INLINE RspLanes rsp_bits_mask(uint16_t bits) {
    return RSP_MASK((bits & (RspLanes){1, 2, 4, 8, 16, 32, 64, 128}) != 0);
}
