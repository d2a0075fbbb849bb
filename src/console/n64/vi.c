/* The video interface's timing. A field keeps the timing with which it began. */
#include "base/field.h"
#include "console/n64/devices.h"

enum { CONTROL, V_INTERRUPT = 3, CURRENT, V_TOTAL = 6, H_TOTAL };
enum { CONTROL_SERRATE = 1 << 6, H_TOTAL_CLOCKS = FIELD(0, 12), NO_LINE = 0x3FF };

static const uint32_t masks[RDP_VI_REGISTERS] = {
    0x0001FFFF, 0x00FFFFFF, 0x00000FFF, 0x000003FF, 0,          0x3FFFFFFF, 0x000003FF,
    0x001F0FFF, 0x0FFF0FFF, 0x03FF03FF, 0x03FF03FF, 0x03FF03FF, 0x0FFF0FFF, 0x0FFF0FFF};

/* Each standard's clock, and the timing that holds until the guest sets one that is usable. */
static const struct {
    uint32_t clock, half_lines, line_clocks;
} standards[] = {
    [N64_PAL] = {49656530, 626, 3178},
    [N64_NTSC] = {48681812, 526, 3094},
    [N64_MPAL] = {48628316, 526, 3090},
};

/* No television follows a field outside these, and the player needs its frames to keep coming. */
enum { SHORTEST_FIELD = N64_TICKS_PER_SECOND / 130, LONGEST_FIELD = N64_TICKS_PER_SECOND / 24 };

uint32_t n64_video_clock(const N64 *n64) {
    return standards[n64->video].clock;
}

static bool set_timing(N64 *n64, uint32_t half_lines, uint32_t line_clocks) {
    N64Vi *vi = &n64->state.vi;
    vi->half_lines = half_lines;
    vi->field_ticks =
        (uint64_t)half_lines * line_clocks * N64_TICKS_PER_SECOND / 2 / n64_video_clock(n64);
    return vi->field_ticks >= SHORTEST_FIELD && vi->field_ticks <= LONGEST_FIELD;
}

/* The first tick of a line of this field. */
static uint64_t line_start(const N64Vi *vi, uint32_t line) {
    return vi->field_start + (2ULL * line * vi->field_ticks + vi->half_lines - 1) / vi->half_lines;
}

static void schedule_interrupt(N64 *n64, uint64_t earliest) {
    const N64Vi *vi = &n64->state.vi;
    uint64_t due = line_start(vi, vi->registers[V_INTERRUPT] / 2);
    if (due >= earliest && due < vi->field_start + vi->field_ticks)
        n64_schedule(n64, N64_EVENT_LINE, due);
    else
        n64_cancel(n64, N64_EVENT_LINE);
}

void n64_vi_schedule_field(N64 *n64) {
    n64_schedule(n64, N64_EVENT_FIELD, n64->state.vi.field_start + n64->state.vi.field_ticks);
}

static void begin_field(N64 *n64, uint64_t start) {
    N64Vi *vi = &n64->state.vi;
    if (!set_timing(n64, vi->registers[V_TOTAL] + 1,
                    field_get(vi->registers[H_TOTAL], H_TOTAL_CLOCKS) + 1))
        set_timing(n64, standards[n64->video].half_lines, standards[n64->video].line_clocks);
    vi->field_start = start;
    vi->odd_field = vi->registers[CONTROL] & CONTROL_SERRATE && !vi->odd_field;
    n64_vi_schedule_field(n64);
    schedule_interrupt(n64, start);
}

void n64_vi_reset(N64 *n64) {
    n64->state.vi.registers[V_INTERRUPT] = NO_LINE;
    begin_field(n64, n64_now(n64));
}

void n64_vi_field_event(void *context, uint64_t due) {
    N64 *n64 = context;
    N64Vi *vi = &n64->state.vi;
    memcpy(vi->shown, vi->registers, sizeof vi->shown);
    vi->shown[CURRENT] = vi->odd_field;
    begin_field(n64, due);
    machine_pause(n64->machine);
}

void n64_vi_line_event(void *n64, uint64_t due) {
    (void)due;
    n64_interrupt(n64, N64_VI, true);
}

uint32_t n64_vi_read(N64 *n64, uint32_t number) {
    const N64Vi *vi = &n64->state.vi;
    if (number != CURRENT)
        return number < RDP_VI_REGISTERS ? vi->registers[number] : 0;
    uint64_t passed = MIN(n64_now(n64) - vi->field_start, vi->field_ticks - 1ULL);
    uint32_t line = passed * vi->half_lines / vi->field_ticks / 2;
    machine_wake_at(n64->machine, line_start(vi, line + 1));
    return 2 * line + vi->odd_field;
}

void n64_vi_write(N64 *n64, uint32_t number, uint32_t value) {
    if (number >= RDP_VI_REGISTERS)
        return;
    uint32_t *registers = n64->state.vi.registers, old = registers[number];
    registers[number] = value & masks[number];
    if (number == CURRENT)
        n64_interrupt(n64, N64_VI, false);
    else if (number == V_INTERRUPT && registers[number] != old)
        schedule_interrupt(n64, n64_now(n64) + 1);
}

double n64_retrace_rate(const N64 *n64) {
    return (double)N64_TICKS_PER_SECOND / n64->state.vi.field_ticks;
}

bool n64_vi_is_valid(const N64Vi *vi, uint64_t now) {
    for (unsigned i = 0; i < RDP_VI_REGISTERS; i++)
        if ((vi->registers[i] | (i == CURRENT ? 0 : vi->shown[i])) & ~masks[i])
            return false;
    return vi->half_lines && vi->field_ticks >= SHORTEST_FIELD &&
           vi->field_ticks <= LONGEST_FIELD && now - vi->field_start <= 2ULL * LONGEST_FIELD;
}
