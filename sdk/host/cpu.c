/* The bus, interrupts, time and threads of a native program. */
#include "gekko/include/gekko/registers.h"
#include "host/private.h"

#include <fenv.h>

enum { MSR_ALWAYS = MSR_FP | MSR_ME | MSR_IR | MSR_DR | MSR_RI, FPSCR_ROUNDING = 3 };

static OSTime time_base;

u32 bus_read(u32 address, u32 size) {
    host_drain_pipe();
    return ferry_source_read(OSUncachedToPhysical(address), size);
}

void bus_write(u32 address, u32 size, u32 value) {
    host_drain_pipe();
    ferry_source_write(OSUncachedToPhysical(address), size, size == 2 ? (u16)value : value);
}

void hardware_idle(void) {
    host_drain_pipe();
    ferry_source_idle();
}

void PPCSync(void) {
    host_drain_pipe();
    OSRestoreInterrupts(ferry_source_interrupts_enabled());
}

/* Interrupts come by a call, so there are no vectors. */
void os_install_vectors(void) {}

void host_take_interrupt(bool is_decrementer) {
    OSContext context = {.srr1 = MSR_ALWAYS | MSR_EE};
    os_dispatch_exception(is_decrementer ? __OS_EXCEPTION_DECREMENTER
                                         : __OS_EXCEPTION_EXTERNAL_INTERRUPT,
                          &context, 0, 0);
}

BOOL OSRestoreInterrupts(BOOL enabled) {
    return ferry_source_enable_interrupts(enabled);
}

BOOL OSDisableInterrupts(void) {
    return OSRestoreInterrupts(FALSE);
}

BOOL OSEnableInterrupts(void) {
    return OSRestoreInterrupts(TRUE);
}

u32 PPCMfmsr(void) {
    return MSR_ALWAYS | (ferry_source_interrupts_enabled() ? MSR_EE : 0);
}

void PPCMtmsr(u32 msr) {
    OSRestoreInterrupts((msr & MSR_EE) != 0);
}

void PPCMtdec(u32 ticks) {
    ferry_source_set_decrementer(ticks);
}

void host_set_time_base(void) {
    u32 seconds;
    __OSGetRTC(&seconds);
    time_base = OSSecondsToTicks((OSTime)seconds);
}

/* A program may be timing its wait for what it has sent. */
OSTime OSGetTime(void) {
    host_drain_pipe();
    return time_base + (OSTime)ferry_source_time();
}

OSTick OSGetTick(void) {
    return OSGetTime();
}

/* Like every thread's, these name memory that it does not run on, which a game may fill or check.
 */
void os_place_first_thread(OSThread *thread) {
    enum { STACK_SIZE = 64 << 10 };
    thread->stackEnd = OSAllocFromArenaLo(STACK_SIZE, 32);
    thread->stackBase = (u8 *)thread->stackEnd + STACK_SIZE;
}

BOOL os_begin_thread(OSThread *thread, void (*start)(void)) {
    return ferry_source_begin_thread(thread, start, thread->stackBase - (u8 *)thread->stackEnd);
}

void os_switch_thread(OSThread *from, OSThread *to) {
    (void)from;
    ferry_source_switch_thread(to);
}

void os_end_thread(OSThread *thread) {
    ferry_source_end_thread(thread);
}

u32 OSGetStackPointer(void) {
    return (uintptr_t)__builtin_frame_address(0);
}

u32 OSSaveContext(OSContext *context) {
    u32 caller = (uintptr_t)__builtin_return_address(0);
    *context = (OSContext){
        .gpr[1] = OSGetStackPointer(), .lr = caller, .srr0 = caller, .srr1 = PPCMfmsr()};
    OSSaveFPUContext(context);
    return 0;
}

static const int roundings[FPSCR_ROUNDING + 1] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD,
                                                  FE_DOWNWARD};

void OSSaveFPUContext(OSContext *context) {
    for (u32 i = 0; i <= FPSCR_ROUNDING; i++)
        if (roundings[i] == fegetround())
            context->fpscr = i;
}

void OSLoadFPUContext(OSContext *context) {
    fesetround(roundings[context->fpscr & FPSCR_ROUNDING]);
}
