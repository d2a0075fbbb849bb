/* What the DSP, its memory and the audio DMA share: one control register, and pairs of halves. */
#pragma once

#include "hardware.h"
#include "os/private.h"

/* A cause stays unless it is in `set`, which clears it. */
static inline void dsp_change_control(u16 set, u16 clear) {
    BOOL enabled = OSDisableInterrupts();
    clear |= DSP_CAUSES;
    hardware_write16(DSP_CONTROL, (hardware_read16(DSP_CONTROL) & ~clear) | set);
    OSRestoreInterrupts(enabled);
}

/* The high half goes first: it is the low one that takes effect. */
static inline void dsp_write_pair(u32 offset, u32 value) {
    hardware_write16(offset, value >> 16);
    hardware_write16(offset + 2, value);
}

static inline u32 dsp_read_pair(u32 offset) {
    u32 high = hardware_read16(offset);
    return high << 16 | hardware_read16(offset + 2);
}
