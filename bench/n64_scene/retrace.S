/* As in a game, the retrace's interrupt starts each frame, and the CPU idles in between. */
#include <n64.h>
    .set    mips3

#define VECTOR 0x80000180
#define MI_ENABLE_VI 0x80

    .set    noreorder
vector:
    j       retrace
    nop
    .set    reorder

retrace:
    la      $sp, __stack_top - 16
    li      $t0, VI_BASE
    sw      $zero, 16($t0)
    jal     draw_frame
    la      $t0, idle
    mtc0    $t0, $14
    nop
    eret

    .globl  start_retraces
start_retraces:
    li      $t0, VECTOR
    lw      $t1, vector
    sw      $t1, 0($t0)
    sw      $zero, 4($t0)
    cache   0x19, 0($t0)
    cache   0x10, 0($t0)
    li      $t0, MI_BASE
    li      $t1, MI_ENABLE_VI
    sw      $t1, 12($t0)
    mfc0    $t0, $12
    ori     $t0, 0x401      /* The RCP's interrupt, and interrupts at all. */
    mtc0    $t0, $12
idle:
    b       idle
