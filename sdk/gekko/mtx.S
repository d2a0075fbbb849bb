/* Matrix products in paired singles. GQR0 is always 0: plain floats. */
#include <gekko/asm.h>

    .section .rodata.unit_w, "a"
    .balign 8
unit_w:
    .float 0, 1

/* A row of the result is the right matrix's rows (f0-f5, and f6 for its implied last) weighted by
 * a row of the left one. */
.macro concat_row offset
    psq_l f7, \offset, r3, 0, qr0
    psq_l f8, (\offset + 8), r3, 0, qr0
    ps_muls0 f9, f0, f7
    ps_muls0 f10, f1, f7
    ps_madds1 f9, f2, f7, f9
    ps_madds1 f10, f3, f7, f10
    ps_madds0 f9, f4, f8, f9
    ps_madds0 f10, f5, f8, f10
    ps_madds1 f10, f6, f8, f10
    psq_st f9, \offset, r5, 0, qr0
    psq_st f10, (\offset + 8), r5, 0, qr0
.endm

function PSMTXConcat
    .irp n, 0,1,2,3,4,5
    psq_l \n, (8 * \n), r4, 0, qr0
    .endr
    load_address r6, unit_w
    psq_l f6, 0, r6, 0, qr0
    concat_row 0
    concat_row 16
    concat_row 32
    blr
end PSMTXConcat

/* f0 is (x, y) and f1 is (z, 1): loading one lane sets the other to 1. */
function PSMTXMultVec
    psq_l f0, 0, r4, 0, qr0
    psq_l f1, 8, r4, 1, qr0
    .irp row, 0,1,2
    psq_l f2, (16 * \row), r3, 0, qr0
    psq_l f3, (16 * \row + 8), r3, 0, qr0
    ps_mul f2, f2, f0
    ps_madd f2, f3, f1, f2
    ps_sum0 f2, f2, f2, f2
    psq_st f2, (4 * \row), r5, 1, qr0
    .endr
    blr
end PSMTXMultVec
