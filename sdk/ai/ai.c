/* The audio DMA engine, whose registers lie among the DSP's. */
#include "hardware.h"
#include "os/private.h"

#include <dolphin/ai.h>

enum {
    AI_CONTROL = AI_BASE,
    AI_VOLUME = AI_BASE + 4,
    DMA_ADDRESS_HIGH = DSP_BASE + 0x30,
    DMA_ADDRESS_LOW = DSP_BASE + 0x32,
    DMA_CONTROL = DSP_BASE + 0x36,
};
enum {
    AI_STREAM_PLAYS = 1 << 0,
    AI_STREAM_48_KHZ = 1 << 1,
    AI_DMA_32_KHZ = 1 << 6,
    DMA_ENABLE = 1 << 15
};

static AIDCallback dma_callback;

static void set_in_dsp_control(u16 bits) {
    hardware_write16(DSP_CONTROL, (hardware_read16(DSP_CONTROL) & ~DSP_CAUSES) | bits);
}

static void on_block(__OSInterrupt interrupt, OSContext *context) {
    (void)interrupt, (void)context;
    set_in_dsp_control(DSP_AI_CAUSE);
    if (dma_callback)
        dma_callback();
}

void AIInit(u8 *stack) {
    (void)stack;
    AIStopDMA();
    AISetDSPSampleRate(AI_SAMPLERATE_32KHZ);
    set_in_dsp_control(DSP_AI_CAUSE | DSP_AI_MASK);
    os_take_interrupt(__OS_INTERRUPT_DSP_AI, on_block);
}

void AISetDSPSampleRate(u32 rate) {
    u32 others = hardware_read32(AI_CONTROL) & ~AI_DMA_32_KHZ;
    hardware_write32(AI_CONTROL, others | (rate == AI_SAMPLERATE_32KHZ ? AI_DMA_32_KHZ : 0));
}

AIDCallback AIRegisterDMACallback(AIDCallback callback) {
    AIDCallback old = dma_callback;
    dma_callback = callback;
    return old;
}

void AIInitDMA(u32 address, u32 size) {
    u32 physical = OSCachedToPhysical((void *)(uintptr_t)address);
    hardware_write16(DMA_ADDRESS_HIGH, physical >> 16);
    hardware_write16(DMA_ADDRESS_LOW, physical);
    hardware_write16(DMA_CONTROL, (hardware_read16(DMA_CONTROL) & DMA_ENABLE) | size / 32);
}

void AIStartDMA(void) {
    hardware_write16(DMA_CONTROL, hardware_read16(DMA_CONTROL) | DMA_ENABLE);
}

void AIStopDMA(void) {
    hardware_write16(DMA_CONTROL, hardware_read16(DMA_CONTROL) & ~DMA_ENABLE);
}

void AISetStreamPlayState(u32 state) {
    u32 others = hardware_read32(AI_CONTROL) & ~AI_STREAM_PLAYS;
    hardware_write32(AI_CONTROL, others | AI_STREAM_48_KHZ | (state ? AI_STREAM_PLAYS : 0));
}

void AISetStreamVolLeft(u8 volume) {
    hardware_write32(AI_VOLUME, (hardware_read32(AI_VOLUME) & 0xff00) | volume);
}

void AISetStreamVolRight(u8 volume) {
    hardware_write32(AI_VOLUME, (hardware_read32(AI_VOLUME) & 0xff) | volume << 8);
}
