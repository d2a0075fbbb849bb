/* The entry point. Every loader leaves translation on, with RAM at 0x80000000 and, uncached with
 * the devices, at 0xC0000000. */
#include <gekko/asm.h>

    .section .init, "ax", @progbits
    .globl __start
    .type __start, @function
__start:
    li r3, MSR_FP | MSR_ME | MSR_IR | MSR_DR | MSR_RI
    mtmsr r3
    isync

    mfspr r3, SPR_HID2
    oris r3, r3, (HID2_LSQE | HID2_PSE) >> 16
    mtspr SPR_HID2, r3
    /* The instruction cache holds decoded opcodes, so it must be emptied once these change. */
    mfspr r3, SPR_HID0
    ori r3, r3, HID0_ICE | HID0_DCE | HID0_ICFI
    mtspr SPR_HID0, r3
    isync

    li r0, 0
    .irp n, 0,1,2,3,4,5,6,7
    mtspr SPR_GQR0 + \n, r0
    .endr

    load_address r1, __stack_top
    stw r0, -8(r1)
    stw r0, -4(r1)
    stwu r0, -16(r1)
    lfd f0, 8(r1)
    mtfsf 0xff, f0

    load_address r3, __bss_start
    load_address r4, __bss_end
    b 2f
1:  dcbz 0, r3
    addi r3, r3, 32
2:  cmplw r3, r4
    blt 1b

    bl OSInit
    bl main
    bl exit
end __start
