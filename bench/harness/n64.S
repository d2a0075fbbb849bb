/* As in a game, a timer interrupts the work, about a thousand times a second. */
    .set    noreorder
    .set    mips3

#define VECTOR 0x80000180
#define COUNTS_A_MILLISECOND 46875

handler:
    mfc0    $k0, $9
    ori     $k1, $zero, COUNTS_A_MILLISECOND
    addu    $k0, $k1
    mtc0    $k0, $11
    eret
handler_end:

    .globl  start_timer
start_timer:
    la      $t0, handler
    la      $t1, handler_end
    li      $t2, VECTOR
1:  lw      $t3, 0($t0)
    addiu   $t0, 4
    sw      $t3, 0($t2)
    cache   0x19, 0($t2)    /* Writes the data back, */
    cache   0x10, 0($t2)    /* and forgets the code. */
    bne     $t0, $t1, 1b
    addiu   $t2, 4
    mfc0    $t0, $9
    addiu   $t0, 1000
    mtc0    $t0, $11
    mfc0    $t0, $12
    ori     $t0, 0x8001     /* The timer's interrupt, and interrupts at all. */
    mtc0    $t0, $12
    jr      $ra
    nop
