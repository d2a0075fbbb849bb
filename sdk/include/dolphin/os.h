/* Debug text, time, memory, caches, exceptions and interrupts. The start-up code has called OSInit,
 * so main begins with interrupts enabled and every source masked. */
#pragma once

#include <dolphin/types.h>

#include <stdarg.h>

void OSInit(void);

/* Text goes to the debug UART, formatted as by printf. */
void OSReport(const char *format, ...) __attribute__((format(printf, 1, 2)));
void OSVReport(const char *format, va_list arguments);
void OSPanic(const char *file, int line, const char *format, ...)
    __attribute__((noreturn, format(printf, 3, 4)));

/* Resets the console, which ends a run in ferry. Returning from main and exit come here. */
#define OS_RESET_RESTART 0
#define OS_RESET_HOTRESET 1
void OSResetSystem(int reset, u32 code, BOOL force_menu) __attribute__((noreturn));

/* Time */

typedef s64 OSTime;
typedef u32 OSTick;

#define OS_BUS_CLOCK (*(const u32 *)0x800000f8)
#define OS_CORE_CLOCK (*(const u32 *)0x800000fc)
#define OS_TIMER_CLOCK (OS_BUS_CLOCK / 4)
#define OSTicksToSeconds(ticks) ((ticks) / OS_TIMER_CLOCK)
#define OSTicksToMilliseconds(ticks) ((ticks) / (OS_TIMER_CLOCK / 1000))
#define OSTicksToMicroseconds(ticks) ((ticks) * 8 / (OS_TIMER_CLOCK / 125000))
#define OSSecondsToTicks(seconds) ((seconds) * OS_TIMER_CLOCK)
#define OSMillisecondsToTicks(ms) ((ms) * (OS_TIMER_CLOCK / 1000))
#define OSMicrosecondsToTicks(us) ((us) * (OS_TIMER_CLOCK / 125000) / 8)

OSTime OSGetTime(void);
OSTick OSGetTick(void);

/* Memory */

#define OSRoundUp32B(value) (((u32)(value) + 31) & ~31u)
#define OSRoundDown32B(value) ((u32)(value) & ~31u)

void *OSPhysicalToCached(u32 address);
u32 OSCachedToPhysical(const void *address);

/* The arena is the memory that the program and its stack leave free. It is not cleared. */
void *OSGetArenaLo(void);
void *OSGetArenaHi(void);
void OSSetArenaLo(void *address);
void OSSetArenaHi(void *address);
void *OSAllocFromArenaLo(u32 size, u32 alignment);

void DCFlushRange(void *address, u32 size);
void DCStoreRange(void *address, u32 size);
void DCInvalidateRange(void *address, u32 size);
void ICInvalidateRange(void *address, u32 size);

/* The CPU */

u32 PPCMfmsr(void);
void PPCMtmsr(u32 msr);
void PPCMtdec(u32 ticks);
void PPCSync(void);

typedef struct OSContext {
    u32 gpr[32];
    u32 cr, lr, ctr, xer;
    f64 fpr[32];
    u32 fpscr_pad, fpscr;
    u32 srr0, srr1;
    u16 mode, state;
    u32 gqr[8];
    u32 psf_pad;
    f64 psf[32]; /* Both lanes of each register, as singles. */
} OSContext;

void OSLoadContext(OSContext *context) __attribute__((noreturn));

/* Each returns whether interrupts were enabled. */
BOOL OSEnableInterrupts(void);
BOOL OSDisableInterrupts(void);
BOOL OSRestoreInterrupts(BOOL enabled);

/* NOLINTBEGIN(bugprone-reserved-identifier): programs know them by these names. */

typedef u8 __OSException;
enum {
    __OS_EXCEPTION_SYSTEM_RESET,
    __OS_EXCEPTION_MACHINE_CHECK,
    __OS_EXCEPTION_DSI,
    __OS_EXCEPTION_ISI,
    __OS_EXCEPTION_EXTERNAL_INTERRUPT,
    __OS_EXCEPTION_ALIGNMENT,
    __OS_EXCEPTION_PROGRAM,
    __OS_EXCEPTION_FLOATING_POINT,
    __OS_EXCEPTION_DECREMENTER,
    __OS_EXCEPTION_SYSTEM_CALL,
    __OS_EXCEPTION_TRACE,
    __OS_EXCEPTION_PERFORMANCE_MONITOR,
    __OS_EXCEPTION_BREAKPOINT,
    __OS_EXCEPTION_SYSTEM_INTERRUPT,
    __OS_EXCEPTION_THERMAL_INTERRUPT,
    __OS_EXCEPTION_MAX,
};

/* A handler runs on the interrupted stack, with interrupts off and the FPU on. When it returns,
 * the program goes on from `context`, which it may change or replace. An exception without a
 * handler is reported and ends the program. */
typedef void (*__OSExceptionHandler)(__OSException exception, OSContext *context, u32 dsisr,
                                     u32 dar);
__OSExceptionHandler __OSSetExceptionHandler(__OSException exception, __OSExceptionHandler handler);

typedef s16 __OSInterrupt;
enum {
    __OS_INTERRUPT_DSP_AI = 5,
    __OS_INTERRUPT_PI_CP = 17,
    __OS_INTERRUPT_PI_PE_TOKEN = 18,
    __OS_INTERRUPT_PI_PE_FINISH = 19,
    __OS_INTERRUPT_PI_SI = 20,
    __OS_INTERRUPT_PI_DI = 21,
    __OS_INTERRUPT_PI_VI = 24,
    __OS_INTERRUPT_PI_ACR = 27, /* The Wii's own devices. */
    __OS_INTERRUPT_MAX = 32,
};

typedef u32 OSInterruptMask;
#define OS_INTERRUPTMASK(interrupt) (0x80000000u >> (interrupt))

/* The handler must clear the cause in its device. */
typedef void (*__OSInterruptHandler)(__OSInterrupt interrupt, OSContext *context);
__OSInterruptHandler __OSSetInterruptHandler(__OSInterrupt interrupt, __OSInterruptHandler handler);
/* Each returns the sources that were masked before. */
OSInterruptMask __OSMaskInterrupts(OSInterruptMask mask);
OSInterruptMask __OSUnmaskInterrupts(OSInterruptMask mask);

/* NOLINTEND(bugprone-reserved-identifier) */
