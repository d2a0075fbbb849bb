#include <gekko/asm.h>

/* Each runs one instruction, its fourth, on the address in r3. It returns twice the address, from
 * a register, a condition bit, the carry and the counter that were all set before. */
.macro attempt name, instruction:vararg
function \name
    addic r5, r3, -1
    cmpwi cr1, r3, 0
    mtctr r5
    \instruction
    beqlr cr1
    mfctr r6
    adde r3, r3, r6
    blr
end \name
.endm

attempt try_lwz, lwz r7, 0(r3)
attempt try_lwzu, lwzu r7, 0(r3)
attempt try_stw, stw r5, 0(r3)
attempt try_stfd, stfd f0, 0(r3)
attempt try_lfs, lfs f0, 0(r3)
attempt try_psq_l, psq_l f0, 0, r3, 0, qr0
attempt try_stmw, stmw r29, 0(r3)
attempt try_lwarx, lwarx r7, 0, r3
attempt try_dcbz, dcbz 0, r3
attempt try_dcbt, dcbt 0, r3
attempt try_trap, twlti r3, 0
attempt try_illegal, .long 0
attempt try_fsqrt, fsqrt f0, f0
attempt try_mfmsr, mfmsr r7
attempt try_fmr, fmr f0, f0
attempt try_sc, sc

/* Returns the sum of r4 words from r3, and multiplies the float at r5 by r4. At a fault, all is in
 * registers alone. */
function sum_words
    lfs f1, 0(r5)
    fsubs f2, f1, f1
    mtctr r4
    subi r6, r3, 4
    li r3, 0
1:  fadds f2, f2, f1
    lwzu r7, 4(r6)
    add r3, r3, r7
    bdnz 1b
    stfs f2, 0(r5)
    blr
end sum_words

/* Enables interrupts with the MSR in r3, and returns the address at which a waiting one lands. */
function enable_interrupts
    load_address r4, 1f
    mtmsr r3
1:  mr r3, r4
    blr
end enable_interrupts

/* Each waits for the word at r3 to be set, in a loop that is closed in an unusual way. */
function wait_at_entry
    addi r4, r4, 1
    lwz r5, 0(r3)
    cmpwi r5, 0
    beq wait_at_entry
    mr r3, r4
    blr
end wait_at_entry

function wait_through_counter
    load_address r6, 1f
    mtctr r6
1:  addi r4, r4, 1
    lwz r5, 0(r3)
    cmpwi r5, 0
    beqctr
    mr r3, r4
    blr
end wait_through_counter
