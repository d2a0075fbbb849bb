/* What the VR4300's test program needs in assembly. */
    .set    noreorder
    .set    noat
    .set    mips3
    .set    oddspreg

#define FUNCTION(name) .globl name; name:

/* Copied to each vector. It counts the timer's interrupts and turns the FPU off at each, as a kernel
 * that switches it lazily does. A miss is served from `refill_entry`. Any other fault is noted and
 * skipped, unless `retries_faults` is set. */
FUNCTION(vector)
    j       handler
    nop

handler:
    mfc0    $k0, $13
    andi    $k1, $k0, 0x7c
    beqz    $k1, interrupt
    xori    $k1, 11 << 2
    beqz    $k1, unusable
    xori    $k1, (11 ^ 2) << 2
    beqz    $k1, miss
    lui     $k1, %hi(fault_cause)
    sw      $k0, %lo(fault_cause)($k1)
    mfc0    $k0, $14
    lui     $k1, %hi(fault_pc)
    sw      $k0, %lo(fault_pc)($k1)
    lui     $k1, %hi(retries_faults)
    lw      $k1, %lo(retries_faults)($k1)
    bnez    $k1, 2f
    mfc0    $k1, $13
    bltzl   $k1, 1f
    addiu   $k0, 4
1:  addiu   $k0, 4
    mtc0    $k0, $14
2:  eret

interrupt:
    lui     $k1, %hi(interrupts)
    lw      $k0, %lo(interrupts)($k1)
    addiu   $k0, 1
    sw      $k0, %lo(interrupts)($k1)
    mfc0    $k0, $9
    addiu   $k0, 20000
    mtc0    $k0, $11
    mfc0    $k0, $12
    li      $k1, ~0x20000000
    and     $k0, $k1
    mtc0    $k0, $12
    eret

unusable:
    mfc0    $k0, $12
    lui     $k1, 0x2000
    or      $k0, $k1
    mtc0    $k0, $12
    eret

miss:
    lui     $k1, %hi(refill_entry)
    lw      $k0, %lo(refill_entry)($k1)
    mtc0    $k0, $2
    mtc0    $k0, $3
    tlbwr
    eret

/* The slot changes the register that holds the target. */
FUNCTION(call_with_changing_target)
    move    $t0, $ra
    la      $t9, returns_one
    jalr    $t9
    addiu   $t9, 8
    jr      $t0
    nop
returns_one:
    jr      $ra
    li      $v0, 1
returns_two:
    jr      $ra
    li      $v0, 2

/* Counts the times that the branch is taken: one fewer than the argument. */
FUNCTION(count_likely)
    move    $v0, $zero
1:  addiu   $a0, -1
    bnel    $a0, $zero, 1b
    addiu   $v0, 1
    jr      $ra
    nop

/* Its loop goes back to its entry, and is not idle. */
FUNCTION(wait_at_entry)
    lw      $v0, 0($a0)
    beq     $v0, $a1, wait_at_entry
    addiu   $a2, 1
    jr      $ra
    nop

/* The second branch goes to the first one's slot. */
FUNCTION(enter_a_slot)
    bnez    $a0, 1f
    li      $v0, 10
    b       2f
1:  addiu   $v0, 1
    addiu   $v0, 100
2:  jr      $ra
    nop

/* Yields 1 unless the load faults, and the handler skips the branch. */
FUNCTION(load_in_slot)
    li      $v0, 1
FUNCTION(branch_of_load)
    b       1f
    lw      $v1, 0($a0)
    li      $v0, 2
1:  jr      $ra
    nop

/* The upper half of the square of a doubleword made of two words. */
FUNCTION(square_high)
    dsll32  $a0, 0
    dsll32  $a1, 0
    dsrl32  $a1, 0
    or      $a0, $a1
    dmultu  $a0, $a0
    mfhi    $v0
    jr      $ra
    dsra32  $v0, 0

/* What an odd register holds after a doubleword has gone to the even one. */
FUNCTION(odd_after_double)
    mtc1    $zero, $f5
    dsll32  $a0, 0
    dmtc1   $a0, $f4
    jr      $ra
    mfc1    $v0, $f5

/* Two overlays that sum a word so many times. Like a game's, they have relocations: the first two
 * instructions name the word, and the jump names a place in the overlay. */
#define OVERLAY(name, operation)                                                                   \
    FUNCTION(name)                                                                                 \
    lui     $v1, 0;                                                                                \
    lw      $v1, 0($v1);                                                                           \
    move    $v0, $zero;                                                                            \
1:  beqz    $a0, 2f;                                                                               \
    addiu   $a0, -1;                                                                               \
    j       1b;                                                                                    \
    operation $v0, $v1;                                                                            \
2:  jr      $ra;                                                                                   \
    nop
OVERLAY(overlay_add, addu)
OVERLAY(overlay_subtract, subu)
