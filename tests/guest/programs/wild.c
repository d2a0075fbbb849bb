/* Loads, stores and jumps all over the address space. What lies behind a BAT but outside RAM is not
 * defined, so there it is enough that the program goes on and that the tiers agree. */
#include "check.h"

void wild_loads(u32 address);
void wild_stores(u32 address);

enum { LOADS = 12, STORES = 9, PROGRAM_SIZE = 4 << 20 };

static u32 jump_target;

static u32 address_for(u32 round) {
    /* The ends of RAM, of the frame buffer, of the devices, of the locked cache and of it all. */
    static const u32 edges[] = {0x81800000, 0xc1800000, 0x90000000, 0xc8000000, 0xcc010000,
                                0xd0000000, 0xe0000000, 0xe0004000, 0x80000000, 0};
    if (round % 2)
        return edges[round / 2 % COUNT(edges)] - round / 2 / COUNT(edges) % 40;
    return round * 0x9e3779b1;
}

static bool behind_bat(u32 address) {
    return address >> 28 == 0x8 || address >> 28 == 0xc;
}

/* No access from it can reach a BAT. */
static bool far_from_bats(u32 address) {
    return !behind_bat(address - 0x8000) && !behind_bat(address + 0x8000);
}

static bool near_program(u32 address) {
    return behind_bat(address + 64) && (address + 64) % (1 << 28) < PROGRAM_SIZE;
}

static void accesses(u32 round) {
    u32 address = address_for(round), before = fault.count;
    wild_loads(address);
    if (!near_program(address))
        wild_stores(address);
    check_trace(fault.count);
    /* icbi, and stwcx. without a reservation, need not translate their address. */
    if (far_from_bats(address))
        CHECK(fault.count - before >= LOADS + STORES - 2);
}

static void come_back(__OSException exception, OSContext *context, u32 dsisr, u32 dar) {
    (void)dsisr, (void)dar;
    check_trace(exception);
    CHECK_EQUAL(context->srr0, jump_target);
    jump_target = 1;
    context->srr0 = context->lr;
}

/* RAM beyond the program is still zero, which is no instruction. */
static void jumps(u32 round) {
    u32 address = address_for(round);
    if (near_program(address))
        return;
    jump_target = address & ~3u;
    ((void (*)(void))address)();
    CHECK_EQUAL(jump_target, 1);
}

int main(void) {
    fault_catch_all();
    __OSExceptionHandler skip = __OSSetExceptionHandler(__OS_EXCEPTION_PROGRAM, come_back);
    __OSSetExceptionHandler(__OS_EXCEPTION_ISI, come_back);
    __OSSetExceptionHandler(__OS_EXCEPTION_MACHINE_CHECK, come_back);
    RUN(jumps, 4000);
    __OSSetExceptionHandler(__OS_EXCEPTION_MACHINE_CHECK, skip);
    RUN(accesses, 4000);
    return check_finish();
}
