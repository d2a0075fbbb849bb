/* Each kind of exception with what it reports, going on after it, and the two timers. */
#include "check.h"

#include <stddef.h>

typedef u32 Attempt(u32 address);
Attempt try_lwz, try_lwzu, try_stw, try_stfd, try_lfs, try_psq_l, try_stmw, try_lwarx, try_dcbz,
    try_dcbt, try_trap, try_illegal, try_fsqrt, try_mfmsr, try_fmr, try_sc;
u32 sum_words(u32 address, u32 count, float *scale);
u32 enable_interrupts(u32 msr);
u32 wait_at_entry(volatile u32 *flag, u32 turns);
u32 wait_through_counter(volatile u32 *flag, u32 turns);

enum { UNMAPPED = 0x70000000, ATTEMPT_OFFSET = 12, NO_EXCEPTION = __OS_EXCEPTION_MAX };
enum { SRR1_NO_PAGE = 1 << 30, SRR1_ILLEGAL = 1 << 19, SRR1_PRIVILEGED = 1 << 18 };
enum { SRR1_TRAP = 1 << 17, SRR1_CAUSES = 0x783f0000, MSR_BITS = 0xffff };

static _Alignas(PAGE_SIZE) u32 page[PAGE_SIZE / sizeof(u32)];

typedef struct Case {
    Attempt *attempt;
    const void *address;
    u32 exception;
    u32 cause;    /* In DSISR after a DSI, and otherwise in SRR1. */
    u32 msr_flip; /* Without these changes to the MSR, or at `page`, it does not fault. */
} Case;

#define NOWHERE ((const void *)UNMAPPED)
#define ASKEW ((const u8 *)page + 2)

static const Case cases[] = {
    {try_lwz, NOWHERE, __OS_EXCEPTION_DSI, DSISR_NO_PAGE, 0},
    {try_lwzu, NOWHERE, __OS_EXCEPTION_DSI, DSISR_NO_PAGE, 0},
    {try_lfs, NOWHERE, __OS_EXCEPTION_DSI, DSISR_NO_PAGE, 0},
    {try_psq_l, NOWHERE, __OS_EXCEPTION_DSI, DSISR_NO_PAGE, 0},
    {try_stw, NOWHERE, __OS_EXCEPTION_DSI, DSISR_NO_PAGE | DSISR_STORE, 0},
    {try_stfd, NOWHERE, __OS_EXCEPTION_DSI, DSISR_NO_PAGE | DSISR_STORE, 0},
    {try_stmw, NOWHERE, __OS_EXCEPTION_DSI, DSISR_NO_PAGE | DSISR_STORE, 0},
    {try_dcbz, NOWHERE, __OS_EXCEPTION_DSI, DSISR_NO_PAGE | DSISR_STORE, 0},
    {try_dcbt, NOWHERE, NO_EXCEPTION, 0, 0},
    {try_lwz, ASKEW, NO_EXCEPTION, 0, 0},
    {try_lfs, ASKEW, __OS_EXCEPTION_ALIGNMENT, 0, 0},
    {try_stfd, ASKEW, __OS_EXCEPTION_ALIGNMENT, 0, 0},
    {try_stmw, ASKEW, __OS_EXCEPTION_ALIGNMENT, 0, 0},
    {try_lwarx, ASKEW, __OS_EXCEPTION_ALIGNMENT, 0, 0},
    {try_trap, NOWHERE, NO_EXCEPTION, 0, 0},
    {try_trap, page, __OS_EXCEPTION_PROGRAM, SRR1_TRAP, 0},
    {try_illegal, page, __OS_EXCEPTION_PROGRAM, SRR1_ILLEGAL, 0},
    {try_fsqrt, page, __OS_EXCEPTION_PROGRAM, SRR1_ILLEGAL, 0},
    {try_mfmsr, page, __OS_EXCEPTION_PROGRAM, SRR1_PRIVILEGED, MSR_PR},
    {try_fmr, page, __OS_EXCEPTION_FLOATING_POINT, 0, MSR_FP},
    {try_psq_l, page, __OS_EXCEPTION_FLOATING_POINT, 0, MSR_FP},
    {try_sc, page, __OS_EXCEPTION_SYSTEM_CALL, 0, 0},
};

/* Code that has only ever succeeded is hot by the time of its first fault. */
static void successes(u32 round) {
    const Case *test = &cases[round % COUNT(cases)];
    if (test->address == page || test->attempt == try_trap)
        return;
    for (u32 i = 0; i < 100; i++)
        CHECK_EQUAL(test->attempt((u32)page), 2 * (u32)page);
    CHECK_EQUAL(fault.count, 0);
}

static void faults(u32 round) {
    const Case *test = &cases[round % COUNT(cases)];
    u32 address = (u32)test->address, msr = PPCMfmsr() ^ test->msr_flip;
    fault.exception = NO_EXCEPTION;
    PPCMtmsr(msr);
    CHECK_EQUAL(test->attempt(address), 2 * address);
    CHECK_EQUAL(fault.exception, test->exception);
    if (test->exception == NO_EXCEPTION)
        return;
    u32 past = test->exception == __OS_EXCEPTION_SYSTEM_CALL ? 4 : 0;
    CHECK_EQUAL(fault.srr0, (u32)test->attempt + ATTEMPT_OFFSET + past);
    CHECK_EQUAL(fault.srr1 & MSR_BITS, msr);
    if (test->exception == __OS_EXCEPTION_DSI) {
        CHECK_EQUAL(fault.dsisr, test->cause);
        CHECK_EQUAL(fault.dar, address);
    } else {
        CHECK_EQUAL(fault.srr1 & SRR1_CAUSES, test->cause);
    }
}

static void fetch_faults(u32 round) {
    u32 target = UNMAPPED + round % 4 * PAGE_SIZE;
    ((void (*)(void))target)();
    CHECK_EQUAL(fault.exception, __OS_EXCEPTION_ISI);
    CHECK_EQUAL(fault.srr0, target);
    CHECK_EQUAL(fault.srr1 & SRR1_CAUSES, SRR1_NO_PAGE);
}

static u32 pages_brought;

/* It raises an exception of its own before it lets the instruction try again. */
static void bring_page(__OSException exception, OSContext *context, u32 dsisr, u32 dar) {
    (void)exception, (void)context, (void)dsisr;
    page_unmap(dar - PAGE_SIZE);
    page_map(dar, page, PAGE_WRITABLE);
    pages_brought += try_sc(1) / 2;
}

static void demand_paging(u32 round) {
    enum { PAGES = 8, WORDS = COUNT(page) };
    for (u32 i = 0; i < WORDS; i++)
        page[i] = i + round;
    __OSSetExceptionHandler(__OS_EXCEPTION_DSI, bring_page);
    pages_brought = 0;
    float scale = 0.5f;
    CHECK_EQUAL(sum_words(UNMAPPED, PAGES * WORDS, &scale),
                PAGES * (WORDS * (WORDS - 1) / 2 + WORDS * round));
    CHECK(scale == 0.5f * PAGES * WORDS);
    CHECK_EQUAL(pages_brought, PAGES);
    page_unmap(UNMAPPED + (PAGES - 1) * PAGE_SIZE);
}

static volatile u32 rang, rang_at;

static void ring(__OSException exception, OSContext *context, u32 dsisr, u32 dar) {
    (void)exception, (void)dsisr, (void)dar;
    rang++;
    rang_at = context->srr0;
}

static void set_alarm(u32 ticks) {
    rang = 0;
    PPCMtdec(ticks);
}

static void alarms(u32 round) {
    enum { HANDLER_TICKS = 200 };
    u32 delay = 20 + round, start = OSGetTick();
    set_alarm(delay);
    if (round % 3 == 0) {
        while (!rang) {
        }
    } else {
        check_trace((round % 3 == 1 ? wait_at_entry : wait_through_counter)(&rang, 0));
    }
    u32 waited = OSGetTick() - start;
    check_trace(waited);
    CHECK(waited >= delay && waited < delay + HANDLER_TICKS);
    CHECK((s32)GEKKO_READ_SPR(SPR_DEC) < 0);
}

static void masked_alarms(u32 round) {
    u32 msr = PPCMfmsr();
    OSDisableInterrupts();
    set_alarm(round % 7);
    for (u32 start = OSGetTick(); OSGetTick() - start < 50;) {
    }
    CHECK_EQUAL(rang, 0);
    u32 landing = enable_interrupts(msr);
    CHECK_EQUAL(rang, 1);
    CHECK_EQUAL(rang_at, landing);
}

/* The decrementer falls as the time base rises, and writing one leaves the other alone. */
static void time_base(u32 round) {
    enum { SPR_TBL = 284, SPR_TBU = 285, START = 1000000, BEFORE_CARRY = 30, SLACK = 16 };
    set_alarm(START);
    GEKKO_WRITE_SPR(SPR_TBL, 0);
    GEKKO_WRITE_SPR(SPR_TBU, round);
    GEKKO_WRITE_SPR(SPR_TBL, -BEFORE_CARRY);
    OSTime now;
    do
        now = OSGetTime();
    while (now >> 32 == round);
    CHECK_EQUAL(now >> 32, round + 1);
    u32 fallen = START - GEKKO_READ_SPR(SPR_DEC), risen = (u32)now + BEFORE_CARRY;
    check_trace(fallen);
    CHECK(fallen >= risen && fallen < risen + SLACK);
}

int main(void) {
    fault_catch_all();
    RUN(successes, 100 * COUNT(cases));
    RUN(faults, 400 * COUNT(cases));
    RUN(fetch_faults, 2000);
    RUN(demand_paging, 20);
    __OSSetExceptionHandler(__OS_EXCEPTION_DECREMENTER, ring);
    RUN(alarms, 600);
    RUN(masked_alarms, 600);
    RUN(time_base, 600);
    return check_finish();
}
