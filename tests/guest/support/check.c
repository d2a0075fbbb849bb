#include "check.h"

#include <string.h>

enum { REPORTED_FAILURES = 12, TABLE_SIZE = 64 * 1024, GROUP_WORDS = 16, SEGMENT_SHIFT = 28 };
#define ENTRY_VALID 0x80000000u

static u32 failures, trace, current_round;
static u32 *page_table;
volatile Fault fault;

void check_equal(u32 got, u32 want, int line) {
    if (got != want && failures++ < REPORTED_FAILURES)
        OSReport("FAILED at line %d in round %u: %08x, not %08x\n", line, current_round, got, want);
}

void check_trace(u32 value) {
    trace = (trace << 7 | trace >> 25) * 5 + value;
}

void check_run(const char *name, void (*test)(u32 round), u32 rounds) {
    trace = 0;
    for (current_round = 0; current_round < rounds; current_round++)
        test(current_round);
    OSReport("%s: trace %08x at time %u\n", name, trace, OSGetTick());
}

int check_finish(void) {
    OSReport(failures ? "FAILED\n" : "passed\n");
    return 0;
}

u32 call_on_stack(u32 argument, u32 (*function)(u32), u32 top);

__attribute__((noinline)) static u32 sum_to(u32 n) {
    volatile u32 kept = n;
    return n ? sum_to(n - 1) + kept : 0;
}

void check_recursion(u32 depth, u32 top) {
    CHECK_EQUAL(call_on_stack(depth, sum_to, top), (u64)depth * (depth + 1) / 2);
}

static void record(__OSException exception, OSContext *context, u32 dsisr, u32 dar) {
    fault = (Fault){fault.count + 1, exception, context->srr0, context->srr1, dsisr, dar};
    context->srr1 &= ~MSR_PR;
    context->srr1 |= MSR_FP;
    if (exception == __OS_EXCEPTION_ISI)
        context->srr0 = context->lr;
    else if (exception != __OS_EXCEPTION_SYSTEM_CALL)
        context->srr0 += 4;
}

static void install_page_table(void) {
    enum { SPR_SDR1 = 25 };
    page_table = memset(OSAllocFromArenaLo(TABLE_SIZE, TABLE_SIZE), 0, TABLE_SIZE);
    GEKKO_WRITE_SPR(SPR_SDR1, OSCachedToPhysical(page_table));
    for (u32 segment = 0; segment < 16; segment++)
        __asm__ volatile("mtsrin %0, %1" : : "r"(segment), "r"(segment << SEGMENT_SHIFT));
    synchronise();
}

void fault_catch_all(void) {
    static const __OSException faults[] = {__OS_EXCEPTION_DSI,
                                           __OS_EXCEPTION_ISI,
                                           __OS_EXCEPTION_ALIGNMENT,
                                           __OS_EXCEPTION_PROGRAM,
                                           __OS_EXCEPTION_FLOATING_POINT,
                                           __OS_EXCEPTION_SYSTEM_CALL};
    for (u32 i = 0; i < COUNT(faults); i++)
        __OSSetExceptionHandler(faults[i], record);
    install_page_table();
}

/* A segment's number is its virtual segment id, and a page takes the first entry of its group. */
static volatile u32 *entry_of(u32 address) {
    u32 hash = (address >> SEGMENT_SHIFT) ^ (address / PAGE_SIZE);
    return &page_table[hash * GROUP_WORDS % (TABLE_SIZE / sizeof(u32))];
}

void page_unmap(u32 address) {
    entry_of(address)[0] = 0;
    __asm__ volatile("sync; tlbie %0; tlbsync" : : "r"(address) : "memory");
    synchronise();
}

volatile u32 *page_map(u32 address, const void *page, u32 protection) {
    volatile u32 *entry = entry_of(address);
    page_unmap(address);
    entry[1] = OSCachedToPhysical(page) | protection;
    entry[0] = ENTRY_VALID | (address >> SEGMENT_SHIFT) << 7 | (address >> 22 & 0x3f);
    synchronise();
    return &entry[1];
}
