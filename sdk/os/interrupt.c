/* Routes the processor interface's interrupts to their handlers. */
#include "hardware.h"
#include "os/private.h"

enum { AI_ACTIONS = 0x28 };

/* Several sources may share a bit of PI_CAUSE and PI_MASK. Each then has a cause and an enable bit
 * in its device's register. */
typedef struct Source {
    u8 interrupt;
    u16 line;
    u16 place, cause, enable;
} Source;

#define LINE(name, bit) {__OS_INTERRUPT_##name, 1 << (bit), 0, 0, 0}
#define DSP(name, cause) {__OS_INTERRUPT_DSP_##name, 1 << 6, DSP_CONTROL, cause, (cause) << 1}
#define EXI(channel, name, cause)                                                                  \
    {__OS_INTERRUPT_EXI_##channel##_##name, 1 << 4, EXI_BASE + (channel) * EXI_CHANNEL_SIZE,       \
     cause, (cause) >> 1}

/* In order of priority. */
static const Source sources[] = {
    LINE(PI_ERROR, 0),
    LINE(PI_RSW, 1),
    LINE(PI_VI, 8),
    LINE(PI_PE_TOKEN, 9),
    LINE(PI_PE_FINISH, 10),
    LINE(PI_SI, 3),
    DSP(AI, DSP_AI_CAUSE),
    DSP(ARAM, DSP_ARAM_CAUSE),
    DSP(DSP, DSP_MAIL_CAUSE),
    {__OS_INTERRUPT_AI_AI, 1 << 5, AI_BASE, 0x08, 0x04},
    EXI(0, EXI, EXI_DEVICE_CAUSE),
    EXI(0, TC, EXI_TRANSFER_CAUSE),
    EXI(0, EXT, EXI_PLUG_CAUSE),
    EXI(1, EXI, EXI_DEVICE_CAUSE),
    EXI(1, TC, EXI_TRANSFER_CAUSE),
    EXI(1, EXT, EXI_PLUG_CAUSE),
    EXI(2, EXI, EXI_DEVICE_CAUSE),
    EXI(2, TC, EXI_TRANSFER_CAUSE),
    LINE(PI_CP, 11),
    LINE(PI_DI, 2),
    LINE(PI_ACR, 14),
};
static const Source *const sources_end = sources + sizeof sources / sizeof *sources;

static __OSInterruptHandler handlers[__OS_INTERRUPT_MAX];
static OSInterruptMask masked;

static u32 read_device(const Source *source) {
    return source->place == DSP_CONTROL ? hardware_read16(DSP_CONTROL)
                                        : hardware_read32(source->place);
}

/* Bits that act when written as ones are written as zeros. */
static void enable_in_device(const Source *source, BOOL enables) {
    u32 value = (read_device(source) & ~source->enable) | (enables ? source->enable : 0);
    if (source->place == DSP_CONTROL)
        hardware_write16(DSP_CONTROL, value & ~DSP_CAUSES);
    else
        hardware_write32(source->place,
                         value & ~(source->place == AI_BASE ? AI_ACTIONS : EXI_CAUSES));
}

static BOOL is_masked(const Source *source) {
    return (masked & OS_INTERRUPTMASK(source->interrupt)) != 0;
}

static void dispatch(__OSException exception, OSContext *context, u32 dsisr, u32 dar) {
    (void)exception, (void)dsisr, (void)dar;
    os_enter_interrupt();
    u32 pending = hardware_read32(PI_CAUSE);
    for (const Source *source = sources; source < sources_end; source++)
        if (pending & source->line && !is_masked(source) && handlers[source->interrupt] &&
            (!source->place || read_device(source) & source->cause))
            handlers[source->interrupt](source->interrupt, context);
    os_leave_interrupt();
}

static OSInterruptMask change_mask(OSInterruptMask set, OSInterruptMask clear) {
    BOOL enabled = OSDisableInterrupts();
    OSInterruptMask old = masked;
    masked = (masked | set) & ~clear;
    u32 lines = 0;
    for (const Source *source = sources; source < sources_end; source++) {
        lines |= is_masked(source) ? 0 : source->line;
        if (source->place && (set | clear) & OS_INTERRUPTMASK(source->interrupt))
            enable_in_device(source, !is_masked(source));
    }
    hardware_write32(PI_MASK, lines);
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

__OSInterruptHandler __OSGetInterruptHandler(__OSInterrupt interrupt) {
    return handlers[interrupt];
}

void os_take_interrupt(__OSInterrupt interrupt, __OSInterruptHandler handler) {
    __OSSetInterruptHandler(interrupt, handler);
    __OSUnmaskInterrupts(OS_INTERRUPTMASK(interrupt));
}

void os_init_interrupts(void) {
    __OSMaskInterrupts(~0u);
    __OSSetExceptionHandler(__OS_EXCEPTION_EXTERNAL_INTERRUPT, dispatch);
}
