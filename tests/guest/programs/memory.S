#include <gekko/asm.h>

/* Returns the sum of r4 words from the physical address r3, with all translation off. */
function sum_in_real_mode
    mfmsr r8
    clrlwi r5, r8, 17 /* No interrupts. */
    mtmsr r5
    load_address r6, 1f
    clrlwi r6, r6, 2
    mtsrr0 r6
    li r7, MSR_IR | MSR_DR
    andc r5, r5, r7
    mtsrr1 r5
    rfi
1:  mtctr r4
    subi r6, r3, 4
    li r3, 0
2:  lwzu r7, 4(r6)
    add r3, r3, r7
    bdnz 2b
    mflr r6
    mtsrr0 r6
    mtsrr1 r8
    rfi
end sum_in_real_mode

/* Loads from r3 twice, the second time without data translation, and returns the difference. */
function load_both_ways
    mfmsr r8
    xori r5, r8, MSR_DR
    clrlwi r5, r5, 17
    lwz r6, 0(r3)
    mtmsr r5
    isync
    lwz r7, 0(r3)
    mtmsr r8
    isync
    sub r3, r6, r7
    blr
end load_both_ways

/* Returns the address at which it is running. */
function own_address
    mflr r0
    bl 1f
1:  mflr r3
    mtlr r0
    subi r3, r3, 8
    blr
end own_address

function return_zero
    li r3, 0
    blr
end return_zero

function lock_line
    dcbz_l 0, r3
    blr
end lock_line

.macro send size, instruction:vararg
    \instruction
    andi. r8, r6, \size
    add r3, r3, r8
.endm

/* Stores r5 records of 20 bytes, made from the floats at r4. r3 advances only if r6 is all ones. */
function send_records
    mtctr r5
1:  psq_l f1, 0, r4, 0, qr0
    lwzu r7, 4(r4)
    send 8, psq_st f1, 0, r3, 0, qr0
    send 4, stfs f1, 0(r3)
    send 1, stb r4, 0(r3)
    send 4, stw r7, 0(r3)
    send 2, sth r4, 0(r3)
    send 1, stb r5, 0(r3)
    bdnz 1b
    blr
end send_records
