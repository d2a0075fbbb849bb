/* Functions with named instructions in their midst. bump adds 3, count_down(n) is 2n, and the two
 * overlays, which begin alike, add 0x51 and flip those bits. */
#define NAME(name) .globl name; .type name, @function; name:

    .text
#ifdef __mips__
    .set noreorder
NAME(bump)
    addiu   $a0, $a0, 1
NAME(bump_middle)
    addiu   $a0, $a0, 1
    jr      $ra
NAME(bump_last)                 /* In a delay slot. */
    addiu   $v0, $a0, 1

NAME(count_down)
    move    $v0, $zero
1:  addiu   $a0, $a0, -1
    addiu   $v0, $v0, 2
NAME(count_down_branch)
    bnezl   $a0, 1b
NAME(count_down_again)          /* In a slot that is annulled the last time. */
    nop
    jr      $ra
    nop

NAME(overlay_add)
    ori     $a1, $zero, 0x5151
    jr      $ra
    addiu   $v0, $a0, 0x51
    .space  20
NAME(overlay_flip)
    ori     $a1, $zero, 0x5151
    jr      $ra
    xori    $v0, $a0, 0x51
    .space  20
#else
NAME(bump)
    addi    3, 3, 1
NAME(bump_middle)
    addic.  3, 3, 1
    addi    3, 3, 1
NAME(bump_last)
    blr

NAME(count_down)
    mtctr   3
    li      3, 0
    b       1f
NAME(count_down_again)
    nop
1:  addi    3, 3, 2
NAME(count_down_branch)
    bdnz    count_down_again
    blr

NAME(overlay_add)
    li      4, 0x5151
    addi    3, 3, 0x51
    blr
    .space  20
NAME(overlay_flip)
    li      4, 0x5151
    xori    3, 3, 0x51
    blr
    .space  20
#endif
