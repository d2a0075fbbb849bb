/* Routes the processor interface's interrupts to their handlers. */
#include "hardware.h"
#include "os/private.h"

/* In order of priority, each with its bit in PI_CAUSE and PI_MASK. */
static const struct {
    __OSInterrupt interrupt;
    u32 bit;
} sources[] = {
    {__OS_INTERRUPT_PI_VI, 1 << 8},         {__OS_INTERRUPT_PI_PE_TOKEN, 1 << 9},
    {__OS_INTERRUPT_PI_PE_FINISH, 1 << 10}, {__OS_INTERRUPT_PI_SI, 1 << 3},
    {__OS_INTERRUPT_DSP_AI, 1 << 6},        {__OS_INTERRUPT_PI_CP, 1 << 11},
    {__OS_INTERRUPT_PI_DI, 1 << 2},         {__OS_INTERRUPT_PI_ACR, 1 << 14},
};
enum { SOURCE_COUNT = sizeof sources / sizeof *sources };

static __OSInterruptHandler handlers[__OS_INTERRUPT_MAX];
static OSInterruptMask masked;

static void dispatch(__OSException exception, OSContext *context, u32 dsisr, u32 dar) {
    (void)exception, (void)dsisr, (void)dar;
    u32 pending = hardware_read32(PI_CAUSE) & hardware_read32(PI_MASK);
    for (int i = 0; i < SOURCE_COUNT; i++) {
        __OSInterrupt interrupt = sources[i].interrupt;
        if ((pending & sources[i].bit) && handlers[interrupt])
            handlers[interrupt](interrupt, context);
    }
}

static OSInterruptMask change_mask(OSInterruptMask set, OSInterruptMask clear) {
    BOOL enabled = OSDisableInterrupts();
    OSInterruptMask old = masked;
    masked = (masked | set) & ~clear;
    u32 bits = 0;
    for (int i = 0; i < SOURCE_COUNT; i++)
        if (!(masked & OS_INTERRUPTMASK(sources[i].interrupt)))
            bits |= sources[i].bit;
    hardware_write32(PI_MASK, bits);
    OSRestoreInterrupts(enabled);
    return old;
}

OSInterruptMask __OSMaskInterrupts(OSInterruptMask mask) {
    return change_mask(mask, 0);
}

OSInterruptMask __OSUnmaskInterrupts(OSInterruptMask mask) {
    return change_mask(0, mask);
}

__OSInterruptHandler __OSSetInterruptHandler(__OSInterrupt interrupt,
                                             __OSInterruptHandler handler) {
    __OSInterruptHandler old = handlers[interrupt];
    handlers[interrupt] = handler;
    return old;
}

void os_take_interrupt(__OSInterrupt interrupt, __OSInterruptHandler handler) {
    __OSSetInterruptHandler(interrupt, handler);
    __OSUnmaskInterrupts(OS_INTERRUPTMASK(interrupt));
}

void os_init_interrupts(void) {
    __OSMaskInterrupts(~0u);
    __OSSetExceptionHandler(__OS_EXCEPTION_EXTERNAL_INTERRUPT, dispatch);
}
