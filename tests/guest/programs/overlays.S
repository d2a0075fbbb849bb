/* Code that overlays.c copies or changes. */
#include <gekko/asm.h>

/* Each overlay goes round r3 times, and fills one cache line. */
.macro overlay name, step:vararg
function \name
    .balign 32
    mtctr r3
1:  \step
    bdnz 1b
    blr
    .balign 32
end \name
.endm

overlay overlay_add, addi r3, r3, 2
overlay overlay_subtract, subi r3, r3, 3

/* A leaf small enough to inline. Its first instruction gets changed. */
function step
    addi r3, r3, 1
    blr
end step

/* Calls step r3 times, and returns the sum of the steps and of what they added to r5. */
function call_step
    mflr r12
    mtctr r3
    li r3, 0
    li r5, 0
1:  bl step
    bdnz 1b
    add r3, r3, r5
    mtlr r12
    blr
end call_step

/* Stores r4 over the instruction at r5. */
.macro replace_instruction
    stw r4, 0(r5)
    dcbst 0, r5
    sync
    icbi 0, r5
    sync
    isync
.endm

/* Goes round r3 times. Half way, it replaces an instruction of its own loop with r4. */
function patch_own_loop
    mtctr r3
    srwi r6, r3, 1
    li r3, 0
    load_address r5, own_instruction
1:  mfctr r7
    cmpw r7, r6
    bne own_instruction
    replace_instruction
    .globl own_instruction
own_instruction:
    addi r3, r3, 1
    bdnz 1b
    blr
end patch_own_loop

/* Calls a function that, unless r4 is zero, replaces the instruction after the call with it. */
function patch_return_site
    mflr r12
    bl patch_caller
    addi r3, r3, 1
    mtlr r12
    blr
end patch_return_site

function patch_caller
    cmpwi r4, 0
    beqlr
    mflr r5
    replace_instruction
    blr
end patch_caller

/* Instructions to copy. */
    .section .rodata
    .balign 4
    .globl add_one, add_five, add_seven_to_r5
add_one:
    addi r3, r3, 1
add_five:
    addi r3, r3, 5
add_seven_to_r5:
    addi r5, r5, 7
