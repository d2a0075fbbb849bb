#include <gekko/asm.h>

/* Turns the point at r3 through a small angle, r4 times, with both lanes live across the loop. */
function paired_spin
    psq_l f1, 0, r3, 0, qr0
    psq_l f2, 8, r3, 0, qr0
    mtctr r4
1:  ps_merge10 f3, f1, f1
    ps_madd f1, f3, f2, f1
    bdnz 1b
    psq_st f1, 0, r3, 0, qr0
    blr
end paired_spin

function atomic_increment
    lwarx r4, 0, r3
    addi r4, r4, 1
    stwcx. r4, 0, r3
    bne atomic_increment
    blr
end atomic_increment

/* Stores the stack pointer at r3, and returns from the call that left the stack r4. */
function switch_stack
    stwu r1, -96(r1)
    mflr r0
    stw r0, 100(r1)
    mfcr r12
    stmw r12, 16(r1)
    stw r1, 0(r3)
    mr r1, r4
    lmw r12, 16(r1)
    mtcr r12
    lwz r0, 100(r1)
    mtlr r0
    addi r1, r1, 96
    blr
end switch_stack
