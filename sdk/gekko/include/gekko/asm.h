/* For assembly (.S) files: register names, `function NAME` ... `end NAME`, and the instructions
 * that the Gekko adds to the PowerPC 750, which clang's assembler does not know. Operands are in
 * the manual's order, but a displacement is an operand of its own: `psq_l f1, 8, r3, 0, qr0`. A
 * record form ends in an underscore: `ps_add_`. */
#pragma once

#include <gekko/registers.h>

/* A base register must be a plain number, not a symbol. */
#define r0 0
#define r1 1
#define r2 2
#define r3 3
#define r4 4
#define r5 5
#define r6 6
#define r7 7
#define r8 8
#define r9 9
#define r10 10
#define r11 11
#define r12 12
#define r13 13
#define r14 14
#define r15 15
#define r16 16
#define r17 17
#define r18 18
#define r19 19
#define r20 20
#define r21 21
#define r22 22
#define r23 23
#define r24 24
#define r25 25
#define r26 26
#define r27 27
#define r28 28
#define r29 29
#define r30 30
#define r31 31

/* clang-format off */
.irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
    .set f\n, \n
.endr
.irp n, 0,1,2,3,4,5,6,7
    .set qr\n, \n
.endr

.macro function name
    .section .text.\name, "ax", @progbits
    .balign 4
    .globl \name
    .type \name, @function
\name:
.endm

.macro end name
    .size \name, . - \name
.endm

.macro load_address register, address
    lis \register, (\address)@ha
    addi \register, \register, (\address)@l
.endm

.macro gekko_encode d, a, b, c, low
    .long (4 << 26) | ((\d) << 21) | ((\a) << 16) | ((\b) << 11) | ((\c) << 6) | (\low)
.endm

/* Defines an instruction and its record form. The fields are each an operand's name or 0. */
.macro gekko_define name, code, a, b, c, operands:vararg
    .macro \name d, \operands
        gekko_encode \d, \a, \b, \c, (\code << 1)
    .endm
    .macro \name\()_ d, \operands
        gekko_encode \d, \a, \b, \c, (\code << 1 | 1)
    .endm
.endm

#define GEKKO_B(name, code) gekko_define name, code, 0, "\y", 0, y
#define GEKKO_AB(name, code) gekko_define name, code, "\x", "\y", 0, x, y
#define GEKKO_AC(name, code) gekko_define name, code, "\x", 0, "\z", x, z
#define GEKKO_ACB(name, code) gekko_define name, code, "\x", "\y", "\z", x, z, y

GEKKO_ACB(ps_sum0, 10)
GEKKO_ACB(ps_sum1, 11)
GEKKO_AC(ps_muls0, 12)
GEKKO_AC(ps_muls1, 13)
GEKKO_ACB(ps_madds0, 14)
GEKKO_ACB(ps_madds1, 15)
GEKKO_AB(ps_div, 18)
GEKKO_AB(ps_sub, 20)
GEKKO_AB(ps_add, 21)
GEKKO_ACB(ps_sel, 23)
GEKKO_B(ps_res, 24)
GEKKO_AC(ps_mul, 25)
GEKKO_B(ps_rsqrte, 26)
GEKKO_ACB(ps_msub, 28)
GEKKO_ACB(ps_madd, 29)
GEKKO_ACB(ps_nmsub, 30)
GEKKO_ACB(ps_nmadd, 31)
GEKKO_B(ps_neg, 40)
GEKKO_B(ps_mr, 72)
GEKKO_B(ps_nabs, 136)
GEKKO_B(ps_abs, 264)
GEKKO_AB(ps_merge00, 528)
GEKKO_AB(ps_merge01, 560)
GEKKO_AB(ps_merge10, 592)
GEKKO_AB(ps_merge11, 624)

/* The first operand of a comparison is the number of a condition field. */
.macro gekko_compare name, code
    .macro \name field, a, b
        gekko_encode ((\field) << 2), \a, \b, 0, (\code << 1)
    .endm
.endm

gekko_compare ps_cmpu0, 0
gekko_compare ps_cmpo0, 32
gekko_compare ps_cmpu1, 64
gekko_compare ps_cmpo1, 96

.macro gekko_quantized name, opcode, indexed_code
    .macro \name f, offset, a, w, i
        .long (\opcode << 26) | ((\f) << 21) | ((\a) << 16) | ((\w) << 15) | ((\i) << 12) | ((\offset) & 0xfff)
    .endm
    .macro \name\()x f, a, b, w, i
        gekko_encode \f, \a, \b, 0, (((\w) << 10) | ((\i) << 7) | (\indexed_code << 1))
    .endm
.endm

gekko_quantized psq_l, 56, 6
gekko_quantized psq_lu, 57, 38
gekko_quantized psq_st, 60, 7
gekko_quantized psq_stu, 61, 39

.macro dcbz_l a, b
    gekko_encode 0, \a, \b, 0, (1014 << 1)
.endm
