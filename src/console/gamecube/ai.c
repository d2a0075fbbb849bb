#include "console/gamecube/gamecube.h"

enum { AICR = 0x00, AIVR = 0x04, AISCNT = 0x08, AIIT = 0x0C };

enum {
    PSTAT = 1 << 0,
    STREAM_48KHZ = 1 << 1,
    AIINT = 1 << 3,
    AIINTVLD = 1 << 4, /* When set, reaching the trigger leaves AIINT alone. */
    SCRESET = 1 << 5,
    DMA_32KHZ = 1 << 6,
    WRITABLE = PSTAT | STREAM_48KHZ | AIINT >> 1 | AIINTVLD | DMA_32KHZ,
};

/* Both rates are divided from 54 MHz. A GameCube's are a little fast: 48,043 and 32,028 Hz. A
 * Wii's are exact, but for the part of a tick that is dropped here. */
static uint32_t period(const Gamecube *gamecube, bool is_48khz) {
    uint32_t divisor = gamecube->in_wii ? 1125 : 1124;
    return gamecube_ticks(gamecube,
                          GAMECUBE_TICKS_PER_SECOND / 54000000 * divisor * (is_48khz ? 2 : 3)) /
           2;
}

uint32_t ai_dma_period(const Gamecube *gamecube) {
    return period(gamecube, !(gamecube->state.ai.control & DMA_32KHZ));
}

static uint64_t stream_period(const Gamecube *gamecube) {
    return period(gamecube, gamecube->state.ai.control & STREAM_48KHZ);
}

/* From 1 to 2^32. */
static uint64_t samples_to_trigger(const Ai *ai) {
    return (uint64_t)(ai->trigger - ai->count - 1) + 1;
}

static void count_samples(Gamecube *gamecube) {
    Ai *ai = &gamecube->state.ai;
    if (!(ai->control & PSTAT)) {
        ai->counted_at = gamecube_now(gamecube);
        return;
    }
    uint64_t samples = (gamecube_now(gamecube) - ai->counted_at) / stream_period(gamecube);
    if (samples >= samples_to_trigger(ai) && !(ai->control & AIINTVLD))
        ai->control |= AIINT;
    ai->count += samples;
    ai->counted_at += samples * stream_period(gamecube);
}

static void update(Gamecube *gamecube) {
    const Ai *ai = &gamecube->state.ai;
    pi_set_interrupt(gamecube, PI_AI, device_interrupting(ai->control, AIINT));
    gamecube_schedule_if(gamecube, EVENT_AI, ai->control & PSTAT,
                         ai->counted_at + samples_to_trigger(ai) * stream_period(gamecube));
}

void ai_event(Gamecube *gamecube, uint64_t due) {
    (void)due;
    count_samples(gamecube);
    update(gamecube);
}

uint32_t ai_read(Gamecube *gamecube, uint32_t offset) {
    const Ai *ai = &gamecube->state.ai;
    switch (offset) {
    case AICR: return ai->control;
    case AIVR: return ai->volume;
    case AIIT: return ai->trigger;
    default:
        count_samples(gamecube);
        if (ai->control & PSTAT)
            machine_wake_at(gamecube->machine, ai->counted_at + stream_period(gamecube));
        return ai->count;
    }
}

void ai_write(Gamecube *gamecube, uint32_t offset, uint32_t value) {
    Ai *ai = &gamecube->state.ai;
    count_samples(gamecube);
    switch (offset) {
    case AICR:
        audio_dma_catch_up(gamecube);
        ai->control = device_control(ai->control, value, WRITABLE, AIINT);
        if (value & SCRESET)
            ai->count = 0;
        audio_dma_schedule(gamecube);
        break;
    case AIVR:
        audio_dma_catch_up(gamecube);
        ai->volume = value & 0xFFFF;
        break;
    case AIIT: ai->trigger = value; break;
    }
    update(gamecube);
}

AiMix ai_mix(const Ai *ai) {
    return (AiMix){.streams = ai->control & PSTAT,
                   .stream_at_48khz = ai->control & STREAM_48KHZ,
                   .dma_at_48khz = !(ai->control & DMA_32KHZ),
                   .left = (uint8_t)ai->volume,
                   .right = (uint8_t)(ai->volume >> 8)};
}

void ai_reset(Gamecube *gamecube) {
    gamecube->state.ai.control = STREAM_48KHZ | DMA_32KHZ;
}

STATE_TABLE(ai_table, Ai, NULL, STATE_FIELD(Ai, control), STATE_FIELD(Ai, volume),
            STATE_FIELD(Ai, trigger), STATE_FIELD(Ai, count), STATE_FIELD(Ai, counted_at));
