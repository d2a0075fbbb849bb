/* The DSP's mailboxes and control lines. */
#include "dsp/registers.h"

#include <dolphin/dsp.h>

enum { TO_DSP = DSP_BASE, FROM_DSP = DSP_BASE + 4 };
enum { RESET = 1 << 0, INTERRUPT = 1 << 1, HALT = 1 << 2, DMA_BUSY = 1 << 10, FROM_ROM = 1 << 11 };

static BOOL started;

void DSPReset(void) {
    BOOL enabled = OSDisableInterrupts();
    dsp_change_control(FROM_ROM | RESET | HALT | DSP_MAIL_CAUSE, INTERRUPT);
    while (hardware_read16(DSP_CONTROL) & RESET) {
    }
    __DSP_first_task = __DSP_last_task = __DSP_curr_task = NULL;
    started = FALSE;
    OSRestoreInterrupts(enabled);
}

void DSPInit(void) {
    if (started)
        return;
    DSPReset();
    started = TRUE;
    os_take_interrupt(__OS_INTERRUPT_DSP_DSP, __DSPHandler);
    DSPUnhalt();
}

BOOL DSPCheckInit(void) {
    return started;
}

void DSPHalt(void) {
    dsp_change_control(HALT, 0);
}

void DSPUnhalt(void) {
    dsp_change_control(0, HALT);
}

void DSPAssertInt(void) {
    dsp_change_control(INTERRUPT, 0);
}

u32 DSPGetDMAStatus(void) {
    return hardware_read16(DSP_CONTROL) & DMA_BUSY;
}

u32 DSPCheckMailToDSP(void) {
    return hardware_read16(TO_DSP) >> 15;
}

u32 DSPCheckMailFromDSP(void) {
    return hardware_read16(FROM_DSP) >> 15;
}

void DSPSendMailToDSP(u32 mail) {
    dsp_write_pair(TO_DSP, mail);
}

u32 DSPReadMailFromDSP(void) {
    return dsp_read_pair(FROM_DSP);
}

u32 DSPReadCPUToDSPMbox(void) {
    return dsp_read_pair(TO_DSP);
}
