/* Threads that the decrementer preempts, which get the FPU only when they fault on it, as in
 * libogc. The trace holds the address of every interrupt and the outcome of a data race. */
#include "check.h"

#include <stddef.h>
#include <string.h>

enum { THREADS = 5, STEPS = 3000, STACK_WORDS = 2048, ROUND_TO_ZERO = 1 };

void paired_spin(float point_and_rates[4], u32 count);
void atomic_increment(volatile u32 *counter);
void switch_stack(u32 **from, u32 *to);

typedef struct Thread {
    OSContext context;
    volatile u32 result;
    volatile bool done;
    _Alignas(16) u32 stack[STACK_WORDS];
} Thread;

static Thread threads[THREADS];
static u32 running, fpu_owner, switches, fpu_switches;
static volatile u32 raced, counted;

static u32 bits_of(float value) {
    u32 bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

__attribute__((noinline)) static u32 fibonacci(u32 n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

/* Carries and condition bits are live at the loop's end. */
static u32 integer_work(void) {
    u64 sum = 1;
    for (u32 i = 0; i < STEPS; i++) {
        u32 seen = raced;
        sum = sum * 0x9e3779b97f4a7c15 + fibonacci(i % 8);
        raced = seen * 3 + 1;
        atomic_increment(&counted);
    }
    return sum >> 32;
}

/* Its first floating-point instruction after a call is not always the same one. */
static u32 float_work(void) {
    float single = 1;
    double wide = 1;
    for (u32 i = 1; i <= STEPS; i++) {
        if (fibonacci(i % 6) & 1)
            single = single * 0.999f + 1.0f / (float)i;
        for (u32 k = 0; k < i % 16; k++)
            wide += single / wide;
        raced += i;
        atomic_increment(&counted);
    }
    return bits_of(single) ^ bits_of((float)wide);
}

static u32 truncating_work(void) {
    __asm__ volatile("mtfsfi 7, %0" : : "n"(ROUND_TO_ZERO) : "memory");
    volatile u32 result = float_work();
    __asm__ volatile("mtfsfi 7, 0" : : : "memory");
    return result;
}

static u32 paired_work(void) {
    float state[4] = {1, 0, 0.001f, -0.001f};
    for (u32 i = 0; i < STEPS; i++) {
        paired_spin(state, 50);
        atomic_increment(&counted);
    }
    return bits_of(state[0]) ^ bits_of(state[1]);
}

/* Thread 0 is main. */
static u32 (*volatile const works[THREADS])(void) = {NULL, integer_work, float_work,
                                                     truncating_work, paired_work};

static void thread_main(u32 index) {
    threads[index].result = works[index]();
    threads[index].done = true;
    for (;;) {
    }
}

static void copy_integers(OSContext *to, const OSContext *from) {
    memcpy(to, from, offsetof(OSContext, fpr));
    to->srr0 = from->srr0;
    to->srr1 = from->srr1;
}

static void copy_floats(OSContext *to, const OSContext *from) {
    memcpy(to->fpr, from->fpr, sizeof to->fpr);
    memcpy(to->psf, from->psf, sizeof to->psf);
    to->fpscr = from->fpscr;
}

static void preempt(__OSException exception, OSContext *context, u32 dsisr, u32 dar) {
    (void)exception, (void)dsisr, (void)dar;
    check_trace(context->srr0);
    copy_integers(&threads[running].context, context);
    running = (running + 1) % THREADS;
    copy_integers(context, &threads[running].context);
    context->srr1 &= ~MSR_FP;
    /* A reservation must not pass to another thread. */
    __asm__ volatile("stwcx. %0, 0, %1" : : "r"(counted), "r"(&counted) : "cr0", "memory");
    PPCMtdec(60 + ++switches * 37 % 211);
}

static void grant_fpu(__OSException exception, OSContext *context, u32 dsisr, u32 dar) {
    (void)exception, (void)dsisr, (void)dar;
    check_trace(context->srr0);
    copy_floats(&threads[fpu_owner].context, context);
    copy_floats(context, &threads[running].context);
    fpu_switches += fpu_owner != running;
    fpu_owner = running;
    context->srr1 |= MSR_FP;
}

static void preemption(u32 round) {
    for (u32 i = 1; i < THREADS; i++) {
        OSContext *context = &threads[i].context;
        context->gpr[1] = (u32)&threads[i].stack[STACK_WORDS - 4];
        context->gpr[3] = i;
        context->srr0 = (u32)thread_main;
        context->srr1 = PPCMfmsr() & ~MSR_FP;
        threads[i].done = false;
    }
    counted = 0;
    __OSSetExceptionHandler(__OS_EXCEPTION_FLOATING_POINT, grant_fpu);
    __OSSetExceptionHandler(__OS_EXCEPTION_DECREMENTER, preempt);
    PPCMtdec(10 + round);
    for (u32 i = 1; i < THREADS; i++)
        while (!threads[i].done) {
        }
    __OSSetExceptionHandler(__OS_EXCEPTION_DECREMENTER, NULL);

    check_trace(raced);
    CHECK_EQUAL(counted, (THREADS - 1) * STEPS);
    CHECK(fpu_switches > 100);
    CHECK(threads[2].result != threads[3].result);
    for (u32 i = 1; i < THREADS; i++)
        CHECK_EQUAL(threads[i].result, works[i]());
}

/* Two coroutines run the same code, so a switch returns to the same address on another stack. */
static u32 *stacks[2], totals[2];

__attribute__((noinline)) static void take_turns(u32 self) {
    for (u32 i = 1; i <= STEPS; i++) {
        totals[self] += i << self;
        switch_stack(&stacks[self], stacks[!self]);
    }
}

static void second_coroutine(void) {
    take_turns(1);
}

static void coroutines(u32 round) {
    enum { SAVED_LINK = 25 }; /* Where switch_stack keeps it. */
    stacks[1] = &threads[1].stack[STACK_WORDS - 32];
    stacks[1][SAVED_LINK] = (u32)second_coroutine;
    take_turns(0);
    CHECK_EQUAL(totals[0], (round + 1) * STEPS * (STEPS + 1) / 2);
    CHECK_EQUAL(totals[1], 2 * totals[0]);
}

int main(void) {
    RUN(preemption, 2);
    RUN(coroutines, 4);
    return check_finish();
}
