/* Control flow that misleads a search for functions. Each takes r3 and r4, and answers in r3. */
#include <gekko/asm.h>

/* The cases lie after the first return, and the table runs on into words that look like more. */
function absolute_switch
    cmplwi r3, 2
    ble 1f
    li r3, -1
    blr
1:  load_address r5, absolute_table
    slwi r3, r3, 2
    lwzx r5, r5, r3
    mtctr r5
    bctr
.Ladd:
    addi r3, r4, 10
    blr
    .long 0
.Ldouble:
    slwi r4, r4, 1
.Lsame:
    mr r3, r4
    blr
end absolute_switch

    .section .rodata
    .balign 4
absolute_table:
    .long .Ladd, .Ldouble, .Lsame
    .long .Ldouble - 4, .Ladd + 2, absolute_table, 0x80000000, 0x817ffffc

/* The same cases, through offsets that lie among the instructions. */
function relative_switch
    cmplwi r3, 2
    bgt 5f
    mflr r0
    bl 1f
0:  .long 2f - 0b, 3f - 0b, 4f - 0b
    .long 4, -8, 0x100000, absolute_switch
1:  mflr r5
    mtlr r0
    slwi r3, r3, 2
    lwzx r3, r5, r3
    add r3, r3, r5
    mtctr r3
    bctr
5:  li r3, -1
    blr
2:  addi r3, r4, 10
    blr
3:  slwi r4, r4, 1
4:  mr r3, r4
    blr
end relative_switch

/* No bounds test, and a table that the program rewrites. */
function writable_switch
    load_address r5, writable_table
    rlwinm r3, r3, 2, 29, 29
    lwzx r5, r5, r3
    mtctr r5
    bctr
.Lfirst:
    addi r3, r4, 1
    blr
.Lsecond:
    addi r3, r4, 2
    blr
end writable_switch

    .data
    .balign 4
    .globl writable_table
writable_table:
    .long .Lfirst, .Lsecond, .Ladd

/* A callee that reads the word after its call, and returns past it. */
function inline_argument
    mflr r12
    bl add_next_word
    .long 1000
    mtlr r12
    blr
end inline_argument

function add_next_word
    mflr r5
    lwz r6, 0(r5)
    addi r5, r5, 4
    mtlr r5
    add r3, r3, r6
    blr
end add_next_word

/* A callee that takes and leaves values where the calling convention has none. */
function private_convention
    stwu r1, -16(r1)
    mflr r0
    stw r0, 20(r1)
    stw r31, 12(r1)
    mr r31, r3
    mr r11, r4
    load_address r12, private_callee
    mtlr r12
    blrl
    addze r3, r31
    mfctr r4
    add r3, r3, r4
    bne cr6, 1f
    addi r3, r3, 0x100
1:  lwz r31, 12(r1)
    lwz r0, 20(r1)
    mtlr r0
    addi r1, r1, 16
    blr
end private_convention

function private_callee
    cmpw cr6, r31, r11
    mtctr r11
    addic r31, r31, -1
    blr
end private_callee

/* A callee that saves a register, and overruns a local array into the saved copy. */
function changed_on_the_stack
    stwu r1, -16(r1)
    mflr r0
    stw r0, 20(r1)
    stw r31, 12(r1)
    li r31, 0
    bl save_and_overwrite
    mr r3, r31
    lwz r31, 12(r1)
    lwz r0, 20(r1)
    mtlr r0
    addi r1, r1, 16
    blr
end changed_on_the_stack

function save_and_overwrite
    stwu r1, -16(r1)
    stw r31, 12(r1)
    mr r31, r3
    addi r4, r1, 8
    stw r31, 4(r4)
    lwz r31, 12(r1)
    addi r1, r1, 16
    blr
end save_and_overwrite

/* Two functions that call each other last, and a third that enters the middle of one. */
function is_even
    cmpwi r3, 0
    li r4, 1
.Ldecide:
    subi r3, r3, 1
    bne is_odd
    mr r3, r4
    blr
end is_even

function is_odd
    mr. r3, r3
    beqlr
    subi r3, r3, 1
    b is_even
end is_odd

function is_even_or
    cmpwi r3, 0
    b .Ldecide
end is_even_or

/* setjmp and longjmp, for integer code. */
function jump_set
    mflr r0
    stw r0, 0(r3)
    stw r1, 4(r3)
    mfcr r12
    stmw r12, 8(r3)
    li r3, 0
    blr
end jump_set

function jump_back
    lwz r0, 0(r3)
    mtlr r0
    lwz r1, 4(r3)
    lmw r12, 8(r3)
    mtcr r12
    mr r3, r4
    blr
end jump_back

/* Returns 1, unless r3 is set: then the callee changes its saved return address, for 2. */
function redirected_return
    mflr r12
    bl redirect
    li r3, 1
1:  mtlr r12
    blr
.Lredirected:
    li r3, 2
    b 1b
end redirected_return

function redirect
    stwu r1, -16(r1)
    mflr r0
    stw r0, 12(r1)
    load_address r4, .Lredirected
    addi r5, r1, 8
    slwi r3, r3, 2
    stwx r4, r5, r3
    lwz r0, 12(r1)
    mtlr r0
    addi r1, r1, 16
    blr
end redirect

/* Reads a small-data variable with r3 as the base, which programs seldom change. */
function with_small_data
    mflr r12
    mr r11, r13
    mr r13, r3
    bl read_small_data
    mr r13, r11
    mtlr r12
    blr
end with_small_data

function read_small_data
    lwz r3, 4(r13)
    blr
end read_small_data

/* Nothing names the second of these, and the word before it is not an instruction. */
function before_hidden
    blr
    .long 0
    mulli r3, r3, 3
    addi r3, r3, 1
    blr
end before_hidden
