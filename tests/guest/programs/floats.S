#include <gekko/asm.h>

/* Each kernel applies one instruction to the three operands at r3, and stores both lanes of the
 * result at r4. The operands are f1, f2 and f3, and the result f4. */

/* Doubles. Both lanes of the result start as the single at r5. */
.macro wide name, operands:vararg
function wide_\name
    lfd f1, 0(r3)
    lfd f2, 8(r3)
    lfd f3, 16(r3)
    lfs f4, 0(r5)
    \name f4, \operands
    stfd f4, 0(r4)
    ps_merge11 f5, f4, f4
    stfd f5, 8(r4)
    blr
end wide_\name
.endm

wide fadd, f1, f2
wide fsub, f1, f2
wide fmul, f1, f2
wide fdiv, f1, f2
wide fmadd, f1, f2, f3
wide fnmadd, f1, f2, f3
wide fsel, f1, f2, f3
wide fmr, f1
wide fctiw, f1
wide fctiwz, f1
wide frsp, f1
wide fmuls, f1, f2

/* Singles, in pairs: the scalar kernel takes the first of each. stfs keeps denormals. */
.macro narrow scalar, paired, operands:vararg
function narrow_\scalar
    lfs f1, 0(r3)
    lfs f2, 8(r3)
    lfs f3, 16(r3)
    \scalar f4, \operands
    stfs f4, 0(r4)
    ps_merge11 f5, f4, f4
    stfs f5, 4(r4)
    blr
end narrow_\scalar

function narrow_\paired
    psq_l f1, 0, r3, 0, qr0
    psq_l f2, 8, r3, 0, qr0
    psq_l f3, 16, r3, 0, qr0
    \paired f4, \operands
    stfs f4, 0(r4)
    ps_merge11 f5, f4, f4
    stfs f5, 4(r4)
    blr
end narrow_\paired
.endm

narrow fadds, ps_add, f1, f2
narrow fsubs, ps_sub, f1, f2
narrow fmuls, ps_mul, f1, f2
narrow fdivs, ps_div, f1, f2
narrow fmadds, ps_madd, f1, f2, f3
narrow fnmsubs, ps_nmsub, f1, f2, f3

/* Sets the rounding mode and the non-IEEE bit from r3. */
function set_mode
    stwu r1, -16(r1)
    stw r3, 12(r1)
    lfd f0, 8(r1)
    mtfsf 1, f0
    addi r1, r1, 16
    blr
end set_mode

/* Returns f1 / f2 rounded to nearest, minus the same rounded towards zero. */
function divide_in_two_modes
    fdivs f3, f1, f2
    mtfsb1 31
    fdivs f4, f1, f2
    mtfsb0 31
    fsubs f1, f3, f4
    blr
end divide_in_two_modes

/* Copies the single at r3 to r4, and its negation after that. */
function copy_and_negate
    lfs f1, 0(r3)
    fneg f2, f1
    stfs f1, 0(r4)
    stfs f2, 4(r4)
    blr
end copy_and_negate

/* Loads a pair and then one element from r3 through qr3, and stores four floats at r4. */
function dequantise
    psq_l f1, 0, r3, 0, qr3
    psq_lux f2, r3, r5, 1, qr3
    psq_st f1, 0, r4, 0, qr0
    psq_st f2, 8, r4, 0, qr0
    blr
end dequantise

/* Stores three floats from r4 at r3 through qr3. Both return r3 plus r5, the size of a pair. */
function quantise
    psq_l f1, 0, r4, 0, qr0
    psq_l f2, 8, r4, 0, qr0
    psq_st f1, 0, r3, 0, qr3
    psq_stux f2, r3, r5, 1, qr3
    blr
end quantise
