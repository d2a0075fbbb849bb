/* The audio interface: a queue of two buffers of 16-bit stereo samples. It interrupts as each
 * begins. */
#include "console/n64/devices.h"

enum { ADDRESS, LENGTH, CONTROL, STATUS, DIVIDER };
enum { ADDRESS_MASK = 0xFFFFF8, LENGTH_MASK = 0x3FFF8, DIVIDER_MASK = 0x3FFF };
enum { STATUS_ALWAYS = 0x01100000, STATUS_ENABLED = 1 << 25, STATUS_BUSY = 1 << 30 };
#define STATUS_FULL 0x80000001U

enum { QUEUE = 2, SAMPLE_SIZE = 4, BATCH = 512, CARRY_SIZE = 0x2000, FRACTION_BITS = 16 };

/* The converter cannot follow a divider below the least. Silence then comes at about 48 kHz. */
enum { LEAST_DIVIDER = 131, IDLE_DIVIDER = 1013 };

static uint32_t sample_clocks(const N64Ai *ai) {
    return (ai->divider < LEAST_DIVIDER ? IDLE_DIVIDER : ai->divider) + 1;
}

static uint64_t sample_period(const N64 *n64) {
    return ((uint64_t)sample_clocks(&n64->state.ai) * N64_TICKS_PER_SECOND << FRACTION_BITS) /
           n64_video_clock(n64);
}

static bool is_playing(const N64Ai *ai) {
    return ai->enabled && ai->count;
}

/* When so many more samples will have played. */
static uint64_t time_after(const N64 *n64, uint32_t samples) {
    const N64Ai *ai = &n64->state.ai;
    uint64_t span = MAX(samples * sample_period(n64), ai->fraction) - ai->fraction;
    return ai->played_until + (span >> FRACTION_BITS) + 1;
}

/* The carry out of an address's low 13 bits comes late. From a buffer that ends on that boundary it
 * goes into the next one's address, which Nintendo's library allows for. */
static void begin_buffer(N64 *n64) {
    N64Ai *ai = &n64->state.ai;
    ai->addresses[0] = (ai->addresses[0] + (ai->carries ? CARRY_SIZE : 0)) & ADDRESS_MASK;
    ai->carries = ai->lengths[0] && (ai->addresses[0] + ai->lengths[0]) % CARRY_SIZE == 0;
    n64_interrupt(n64, N64_AI, true);
}

static void drop_spent_buffers(N64 *n64) {
    N64Ai *ai = &n64->state.ai;
    while (is_playing(ai) && !ai->lengths[0] && --ai->count) {
        ai->addresses[0] = ai->addresses[1];
        ai->lengths[0] = ai->lengths[1];
        begin_buffer(n64);
    }
}

static void send(N64 *n64, uint32_t count) {
    const N64Ai *ai = &n64->state.ai;
    uint8_t bytes[BATCH * SAMPLE_SIZE];
    SoundSample samples[BATCH];
    n64_read_ram(n64, is_playing(ai) ? ai->addresses[0] : n64->ram_size, bytes,
                 count * SAMPLE_SIZE);
    for (uint32_t i = 0; i < count; i++)
        samples[i] = (SoundSample){(int16_t)load_be16(bytes + i * SAMPLE_SIZE),
                                   (int16_t)load_be16(bytes + i * SAMPLE_SIZE + 2)};
    n64->options.sound_sink(n64->options.sink_context, samples, count,
                            (double)n64_video_clock(n64) / sample_clocks(ai));
}

void n64_ai_catch_up(N64 *n64) {
    N64Ai *ai = &n64->state.ai;
    uint64_t span = ((n64_now(n64) - ai->played_until) << FRACTION_BITS) + ai->fraction;
    uint64_t due = span / sample_period(n64);
    ai->fraction = span % sample_period(n64);
    ai->played_until = n64_now(n64);
    for (drop_spent_buffers(n64); due; drop_spent_buffers(n64)) {
        uint32_t count = MIN(due, (uint64_t)BATCH);
        if (is_playing(ai))
            count = MIN(count, ai->lengths[0] / SAMPLE_SIZE);
        if (n64->options.sound_sink)
            send(n64, count);
        if (is_playing(ai)) {
            ai->addresses[0] += count * SAMPLE_SIZE;
            ai->lengths[0] -= count * SAMPLE_SIZE;
        }
        due -= count;
    }
    if (is_playing(ai))
        n64_schedule(n64, N64_EVENT_AI, time_after(n64, ai->lengths[0] / SAMPLE_SIZE));
    else
        n64_cancel(n64, N64_EVENT_AI);
}

void n64_ai_event(void *n64, uint64_t due) {
    (void)due;
    n64_ai_catch_up(n64);
}

/* All the registers but the status read as the length. */
uint32_t n64_ai_read(N64 *n64, uint32_t number) {
    const N64Ai *ai = &n64->state.ai;
    if (number == STATUS)
        return STATUS_ALWAYS | (ai->enabled ? STATUS_ENABLED : 0) | (ai->count ? STATUS_BUSY : 0) |
               (ai->count == QUEUE ? STATUS_FULL : 0);
    n64_ai_catch_up(n64);
    if (is_playing(ai))
        machine_wake_at(n64->machine, time_after(n64, 1));
    return ai->count ? (ai->lengths[0] + SAMPLE_SIZE) & LENGTH_MASK : 0;
}

void n64_ai_write(N64 *n64, uint32_t number, uint32_t value) {
    N64Ai *ai = &n64->state.ai;
    n64_ai_catch_up(n64);
    if (number == ADDRESS && ai->count < QUEUE) {
        ai->addresses[ai->count] = value & ADDRESS_MASK;
    } else if (number == LENGTH && ai->count < QUEUE) {
        ai->lengths[ai->count] = value & LENGTH_MASK;
        if (!ai->count++)
            begin_buffer(n64);
    } else if (number == CONTROL) {
        ai->enabled = value & 1;
    } else if (number == STATUS) {
        n64_interrupt(n64, N64_AI, false);
    } else if (number == DIVIDER) {
        ai->divider = value & DIVIDER_MASK;
    }
    n64_ai_catch_up(n64);
}
