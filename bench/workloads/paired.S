/* The kernels of paired.c. qr0 moves floats, and qr2 signed 16-bit fixed point. */
#include <gekko/asm.h>

#define TYPE_S16 7

function paired_set_fraction
    slwi r3, r3, 8
    ori r3, r3, TYPE_S16
    rlwimi r3, r3, 16, 0, 15
    mtspr SPR_GQR0 + 2, r3
    blr
end paired_set_fraction

function paired_transform
    .irp n, 0,1,2,3,4,5
    psq_l \n, (8 * \n), r4, 0, qr0
    .endr
    /* The columns of the first two rows go to f6 to f9; the third row stays in f4 and f5. */
    ps_merge00 f6, f0, f2
    ps_merge11 f7, f0, f2
    ps_merge00 f8, f1, f3
    ps_merge11 f9, f1, f3
    ps_merge11 f10, f4, f4
    ps_merge11 f11, f5, f5
    subi r3, r3, 2
    subi r5, r5, 2
    mtctr r6
1:  psq_lu f0, 2, r5, 0, qr2
    psq_lu f1, 4, r5, 1, qr2
    ps_madds0 f2, f6, f0, f9
    ps_madds0 f3, f4, f0, f11
    ps_madds1 f2, f7, f0, f2
    ps_madds1 f3, f10, f0, f3
    ps_madds0 f2, f8, f1, f2
    ps_madds0 f3, f5, f1, f3
    psq_stu f2, 2, r3, 0, qr2
    psq_stu f3, 4, r3, 1, qr2
    bdnz 1b
    blr
end paired_transform
