/* ARAM's DMA engine. */
#include "ar/private.h"
#include "dsp/registers.h"

enum {
    CONFIGURATION = DSP_BASE + 0x12,
    MAIN_ADDRESS = DSP_BASE + 0x20,
    ARAM_ADDRESS = DSP_BASE + 0x24,
    COUNT = DSP_BASE + 0x28, /* Its top bit is the direction. */
};
enum { SIZES = 0x3f, INTERNAL_16_MIB = 0x23, DMA_BUSY = 1 << 9 };

static void on_transfer(__OSInterrupt interrupt, OSContext *context) {
    (void)interrupt, (void)context;
    dsp_change_control(DSP_ARAM_CAUSE, 0);
    aram_finish();
}

u32 aram_open(void) {
    hardware_write16(CONFIGURATION, (hardware_read16(CONFIGURATION) & ~SIZES) | INTERNAL_16_MIB);
    dsp_change_control(DSP_ARAM_CAUSE, 0);
    os_take_interrupt(__OS_INTERRUPT_DSP_ARAM, on_transfer);
    return 0;
}

void ARStartDMA(u32 direction, u32 main_address, u32 aram_address, u32 length) {
    BOOL enabled = OSDisableInterrupts();
    dsp_write_pair(MAIN_ADDRESS, OSCachedToPhysical(main_address));
    dsp_write_pair(ARAM_ADDRESS, aram_address);
    dsp_write_pair(COUNT, direction << 31 | length);
    OSRestoreInterrupts(enabled);
}

u32 ARGetDMAStatus(void) {
    return hardware_read16(DSP_CONTROL) & DMA_BUSY;
}
