/* The audio interface, and the audio DMA engine, whose registers lie among the DSP's. */
#include "dsp/registers.h"

#include <dolphin/ai.h>

enum {
    CONTROL = AI_BASE,
    VOLUME = AI_BASE + 0x04,
    SAMPLE_COUNT = AI_BASE + 0x08,
    TRIGGER = AI_BASE + 0x0c,
    DMA_ADDRESS = DSP_BASE + 0x30,
    DMA_CONTROL = DSP_BASE + 0x36,
    DMA_BLOCKS_LEFT = DSP_BASE + 0x3a,
};
enum {
    STREAM_PLAYS = 1 << 0,
    STREAM_48_KHZ = 1 << 1,
    TRIGGERED = 1 << 3,
    RESET_COUNT = 1 << 5,
    DMA_32_KHZ = 1 << 6,
};
enum { DMA_ENABLE = 1 << 15, DMA_BLOCKS = DMA_ENABLE - 1, BLOCK_SIZE = 32 };

static BOOL started;
static AIDCallback dma_callback;
static AISCallback stream_callback;

static void set_control(u32 bit, BOOL on) {
    BOOL enabled = OSDisableInterrupts();
    u32 others = hardware_read32(CONTROL) & ~(bit | TRIGGERED | RESET_COUNT);
    hardware_write32(CONTROL, on ? others | bit : others);
    OSRestoreInterrupts(enabled);
}

static BOOL has_control(u32 bit) {
    return (hardware_read32(CONTROL) & bit) != 0;
}

static void on_block(__OSInterrupt interrupt, OSContext *context) {
    (void)interrupt, (void)context;
    dsp_change_control(DSP_AI_CAUSE, 0);
    if (dma_callback)
        dma_callback();
}

static void on_trigger(__OSInterrupt interrupt, OSContext *context) {
    (void)interrupt, (void)context;
    set_control(TRIGGERED, TRUE);
    if (stream_callback)
        stream_callback(AIGetStreamSampleCount());
}

void AIInit(u8 *stack) {
    (void)stack;
    if (started)
        return;
    started = TRUE;
    AIStopDMA();
    AISetDSPSampleRate(AI_SAMPLERATE_32KHZ);
    AISetStreamSampleRate(AI_SAMPLERATE_48KHZ);
    hardware_write32(VOLUME, 0);
    AISetStreamTrigger(0);
    set_control(RESET_COUNT | TRIGGERED, TRUE);
    dsp_change_control(DSP_AI_CAUSE, 0);
    os_take_interrupt(__OS_INTERRUPT_DSP_AI, on_block);
    os_take_interrupt(__OS_INTERRUPT_AI_AI, on_trigger);
}

BOOL AICheckInit(void) {
    return started;
}

void AIReset(void) {
    started = FALSE;
}

void AISetDSPSampleRate(u32 rate) {
    set_control(DMA_32_KHZ, rate == AI_SAMPLERATE_32KHZ);
}

u32 AIGetDSPSampleRate(void) {
    return has_control(DMA_32_KHZ) ? AI_SAMPLERATE_32KHZ : AI_SAMPLERATE_48KHZ;
}

AIDCallback AIRegisterDMACallback(AIDCallback callback) {
    AIDCallback old = dma_callback;
    dma_callback = callback;
    return old;
}

static void set_dma_control(u16 field, u16 value) {
    BOOL enabled = OSDisableInterrupts();
    hardware_write16(DMA_CONTROL, (hardware_read16(DMA_CONTROL) & ~field) | (value & field));
    OSRestoreInterrupts(enabled);
}

void AIInitDMA(u32 address, u32 size) {
    BOOL enabled = OSDisableInterrupts();
    dsp_write_pair(DMA_ADDRESS, OSCachedToPhysical(address));
    set_dma_control(DMA_BLOCKS, size / BLOCK_SIZE);
    OSRestoreInterrupts(enabled);
}

void AIStartDMA(void) {
    set_dma_control(DMA_ENABLE, DMA_ENABLE);
}

void AIStopDMA(void) {
    set_dma_control(DMA_ENABLE, 0);
}

BOOL AIGetDMAEnableFlag(void) {
    return (hardware_read16(DMA_CONTROL) & DMA_ENABLE) != 0;
}

u32 AIGetDMABytesLeft(void) {
    return (hardware_read16(DMA_BLOCKS_LEFT) & DMA_BLOCKS) * BLOCK_SIZE;
}

u32 AIGetDMAStartAddr(void) {
    return dsp_read_pair(DMA_ADDRESS);
}

u32 AIGetDMALength(void) {
    return (hardware_read16(DMA_CONTROL) & DMA_BLOCKS) * BLOCK_SIZE;
}

void AISetStreamPlayState(u32 state) {
    set_control(STREAM_PLAYS, state != AI_STREAM_STOP);
}

u32 AIGetStreamPlayState(void) {
    return has_control(STREAM_PLAYS);
}

void AISetStreamSampleRate(u32 rate) {
    set_control(STREAM_48_KHZ, rate == AI_SAMPLERATE_48KHZ);
}

u32 AIGetStreamSampleRate(void) {
    return has_control(STREAM_48_KHZ);
}

void AISetStreamVolLeft(u8 volume) {
    hardware_write32(VOLUME, AIGetStreamVolRight() << 8 | volume);
}

void AISetStreamVolRight(u8 volume) {
    hardware_write32(VOLUME, volume << 8 | AIGetStreamVolLeft());
}

u8 AIGetStreamVolLeft(void) {
    return hardware_read32(VOLUME);
}

u8 AIGetStreamVolRight(void) {
    return hardware_read32(VOLUME) >> 8;
}

AISCallback AIRegisterStreamCallback(AISCallback callback) {
    AISCallback old = stream_callback;
    stream_callback = callback;
    return old;
}

u32 AIGetStreamSampleCount(void) {
    return hardware_read32(SAMPLE_COUNT);
}

void AIResetStreamSampleCount(void) {
    set_control(RESET_COUNT, TRUE);
}

void AISetStreamTrigger(u32 trigger) {
    hardware_write32(TRIGGER, trigger);
}

u32 AIGetStreamTrigger(void) {
    return hardware_read32(TRIGGER);
}
