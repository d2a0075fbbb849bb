/* The VR4300's delay slots, TLB, FPU modes and moving code, as other recompilers got them wrong.
 * Each check is repeated until it is hot. */
#include <n64.h>

#include <stdbool.h>
#include <string.h>

#define READ_COP0(number)                                                                          \
    ({                                                                                             \
        uint32_t held;                                                                             \
        __asm__ volatile("mfc0 %0, $%1" : "=r"(held) : "i"(number));                               \
        held;                                                                                      \
    })
#define WRITE_COP0(number, value)                                                                  \
    __asm__ volatile("mtc0 %0, $%1" : : "r"(value), "i"(number) : "memory")
#define CHECK_EQUAL(got, want) check_equal((uint32_t)(got), (uint32_t)(want), __LINE__)

enum {
    INDEX = 0,
    LO0 = 2,
    LO1 = 3,
    PAGE_MASK = 5,
    BAD_ADDRESS = 8,
    HI = 10,
    COMPARE = 11,
    STATUS = 12
};
enum { TIMER_ON = 0x8001, INTERRUPTS_ON = 1, FULL_FPU = 1 << 26, ADDRESS_ERROR = 4 << 2 };
enum { PAGE = 4096, OVERLAY_WORDS = 9, TURNS = 1000, MAPPED = 0x7F000000, MISSING = 0x00C00000 };

typedef uint32_t Routine(uint32_t argument);
Routine call_with_changing_target, count_likely, enter_a_slot, load_in_slot, odd_after_double;
uint32_t square_high(uint32_t high, uint32_t low);
uint32_t wait_at_entry(const volatile uint32_t *flag, uint32_t old);
extern const uint32_t vector[], branch_of_load[], overlay_add[], overlay_subtract[];

volatile uint32_t interrupts, fault_cause, fault_pc, refill_entry, retries_faults;
static _Alignas(PAGE) uint32_t pages[2][PAGE / 4];
static unsigned failures;

static void check_equal(uint32_t got, uint32_t want, int line) {
    if (got != want && failures++ < 12)
        n64_print("FAILED at line %d: %08x, not %08x\n", line, got, want);
}

static void slots(uint32_t round) {
    CHECK_EQUAL(call_with_changing_target(0), 1);
    CHECK_EQUAL(count_likely(1 + round % 7), round % 7);
    CHECK_EQUAL(enter_a_slot(round % 2), round % 2 ? 111 : 11);
    CHECK_EQUAL(square_high(0x80000000, round), 0x40000000);
    bool misaligned = round % 5000 == 4999;
    CHECK_EQUAL(load_in_slot((uintptr_t)pages + misaligned), 1 + misaligned);
    if (misaligned) {
        CHECK_EQUAL(fault_cause & 0x8000007C, 0x80000000 | ADDRESS_ERROR);
        CHECK_EQUAL(fault_pc, branch_of_load);
        CHECK_EQUAL(READ_COP0(BAD_ADDRESS), (uintptr_t)pages + 1);
    }
}

static void loop_to_entry(uint32_t round) {
    (void)round;
    uint32_t before = interrupts;
    CHECK_EQUAL(wait_at_entry(&interrupts, before), before + 1);
}

static void fpu_modes(uint32_t round) {
    bool full = round / 4000 % 2;
    WRITE_COP0(STATUS, (READ_COP0(STATUS) & ~FULL_FPU) | (full ? FULL_FPU : 0));
    CHECK_EQUAL(odd_after_double(round), full ? 0 : round);
    WRITE_COP0(STATUS, READ_COP0(STATUS) & ~FULL_FPU);
}

/* Copies an overlay to `memory`, relocated to run at `address` and to sum `*term`. */
static void load_overlay(uint32_t *memory, uintptr_t address, bool subtracts,
                         const uint32_t *term) {
    memcpy(memory, subtracts ? overlay_subtract : overlay_add, 4 * OVERLAY_WORDS);
    memory[0] |= ((uintptr_t)term + 0x8000) >> 16;
    memory[1] |= (uintptr_t)term & 0xFFFF;
    memory[5] = (memory[5] & 0xFC000000) | (address + 12) << 4 >> 6;
    n64_flush(memory, 4 * OVERLAY_WORDS);
}

static void overlays(uint32_t round) {
    static const uint32_t terms[] = {3, 5, 7};
    uint32_t *place = pages[0] + 16 * (round / 4 % 3);
    load_overlay(place, (uintptr_t)place, round % 2, &terms[round % 3]);
    CHECK_EQUAL(((Routine *)place)(20 * TURNS), (round % 2 ? -20 : 20) * TURNS * terms[round % 3]);
}

/* Cached, writable, valid and global. */
static uint32_t entry_for(const void *page) {
    return n64_physical(page) >> 6 | 0x1F;
}

static void tlb(uint32_t round) {
    static const uint32_t term = 9;
    uint32_t *page = pages[round % 2];
    if (round < 2)
        load_overlay(page, MAPPED, round, &term);
    page[100] = round;
    WRITE_COP0(INDEX, 5);
    WRITE_COP0(HI, MAPPED);
    WRITE_COP0(LO0, entry_for(page));
    WRITE_COP0(LO1, 1);
    __asm__ volatile("nop; tlbwi; nop; mtc0 $0, $0; nop; nop; tlbp; nop; nop" : : : "memory");
    CHECK_EQUAL(READ_COP0(INDEX), 5);
    CHECK_EQUAL(((volatile uint32_t *)MAPPED)[100], round);
    CHECK_EQUAL(((Routine *)MAPPED)(20 * TURNS), (round % 2 ? -20 : 20) * TURNS * term);
    refill_entry = entry_for(page);
    CHECK_EQUAL(((volatile uint32_t *)(MISSING + 2 * PAGE * round))[100], round);
}

__attribute__((noinline)) static uint32_t look_with_interrupts_off(void) {
    uint32_t status = READ_COP0(STATUS);
    WRITE_COP0(STATUS, status & ~INTERRUPTS_ON);
    uint32_t seen = interrupts;
    WRITE_COP0(STATUS, status);
    return seen;
}

/* The first two waits may be slept through; the last counts, and so may not. */
static void waiting(uint32_t round) {
    enum { WAIT = 200000 };
    uint32_t before = interrupts, start = n64_count(), rounds = 0;
    while (look_with_interrupts_off() < before + 2)
        CHECK_EQUAL(n64_count() - start < WAIT, true);
    for (start = n64_count(); n64_count() - start < WAIT + round;) {
    }
    CHECK_EQUAL(n64_count() - start < WAIT + WAIT / 16, true);
    for (start = n64_count(); n64_count() - start < WAIT / 10;)
        rounds++;
    CHECK_EQUAL(rounds > WAIT / 100, true);
}

static void run(const char *name, void (*test)(uint32_t round), uint32_t rounds) {
    for (uint32_t round = 0; round < rounds; round++)
        test(round);
    n64_print("%s: at time %u\n", name, n64_count());
}

#define RUN(test, rounds) run(#test, test, rounds)

int main(void) {
    for (uintptr_t at = 0x80000000; at <= 0x80000180; at += 0x80)
        memcpy((void *)at, vector, 8);
    n64_flush((void *)0x80000000, 0x200);
    WRITE_COP0(PAGE_MASK, 0);
    WRITE_COP0(COMPARE, n64_count() + 1000);
    WRITE_COP0(STATUS, READ_COP0(STATUS) | TIMER_ON);
#ifdef STUCK
    retries_faults = true;
    load_in_slot(1);
#endif
    RUN(slots, 30000);
    RUN(loop_to_entry, 40);
    RUN(fpu_modes, 20000);
    RUN(overlays, 36);
    RUN(tlb, 24);
    RUN(waiting, 20);
    n64_print(failures ? "FAILED\n" : "passed\n");
    return 0;
}
