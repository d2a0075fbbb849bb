#include <gekko/asm.h>

/* Calls r4 with the argument r3, on the stack whose top is r5. */
function call_on_stack
    stwu r1, -16(r5)
    mflr r0
    stw r0, 8(r5)
    mr r1, r5
    mtctr r4
    bctrl
    lwz r0, 8(r1)
    mtlr r0
    lwz r1, 0(r1)
    blr
end call_on_stack
