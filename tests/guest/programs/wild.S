#include <gekko/asm.h>

/* Each touches the address in r3 in several ways. A fault skips one instruction. */
function wild_loads
    lbz r4, 0(r3)
    lha r4, 0(r3)
    lwz r4, 0(r3)
    lwbrx r4, 0, r3
    lfd f0, 0(r3)
    psq_l f0, 0, r3, 0, qr0
    lwarx r4, 0, r3
    lswi r5, r3, 13
    lwz r4, 0x7ffc(r3)
    lwz r4, -0x8000(r3)
    dcbf 0, r3
    icbi 0, r3
    blr
end wild_loads

function wild_stores
    stb r3, 0(r3)
    sth r3, 0(r3)
    stw r3, 0(r3)
    stfd f0, 0(r3)
    psq_st f0, 0, r3, 0, qr0
    stwcx. r3, 0, r3
    stmw r20, 0(r3)
    stswi r3, r3, 13
    dcbz 0, r3
    blr
end wild_stores
