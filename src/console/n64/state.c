/* All that a save state holds of a Nintendo 64. */
#include "console/n64/devices.h"

static STATE_TABLE(mi_table, N64Mi, NULL, STATE_FIELD(N64Mi, mode), STATE_FIELD(N64Mi, raised),
                   STATE_FIELD(N64Mi, enabled));

static STATE_TABLE(sp_table, N64Sp, NULL, STATE_FIELD(N64Sp, busy_until),
                   STATE_FIELD(N64Sp, stood_in_for));

static STATE_TABLE(vi_table, N64Vi, NULL, STATE_FIELD(N64Vi, registers), STATE_FIELD(N64Vi, shown),
                   STATE_FIELD(N64Vi, field_start), STATE_FIELD(N64Vi, half_lines, .below = 1025),
                   STATE_FIELD(N64Vi, field_ticks), STATE_FIELD(N64Vi, odd_field));

static STATE_TABLE(ai_table, N64Ai, NULL, STATE_FIELD(N64Ai, addresses),
                   STATE_FIELD(N64Ai, lengths, .mask = 0x3FFFC),
                   STATE_FIELD(N64Ai, count, .below = 3),
                   STATE_FIELD(N64Ai, divider, .mask = 0x3FFF), STATE_FIELD(N64Ai, enabled),
                   STATE_FIELD(N64Ai, carries), STATE_FIELD(N64Ai, played_until),
                   STATE_FIELD(N64Ai, fraction, .below = 1ULL << 32));

static STATE_TABLE(pi_table, N64Pi, n64_pi_is_valid, STATE_FIELD(N64Pi, registers),
                   STATE_FIELD(N64Pi, latch), STATE_FIELD(N64Pi, latched_until));

static STATE_TABLE(flash_table, N64Flash, NULL, STATE_FIELD(N64Flash, is_fitted),
                   STATE_FIELD(N64Flash, mode), STATE_FIELD(N64Flash, status),
                   STATE_FIELD(N64Flash, page), STATE_FIELD(N64Flash, buffer));

static STATE_TABLE(si_table, N64Si, NULL, STATE_FIELD(N64Si, address), STATE_FIELD(N64Si, busy),
                   STATE_FIELD(N64Si, reading), STATE_FIELD(N64Si, has_commands),
                   STATE_FIELD(N64Si, ram));

static STATE_TABLE(controllers_table, N64Controller, NULL, STATE_FIELD(N64Controller, connected),
                   STATE_FIELD(N64Controller, motor_selected), STATE_FIELD(N64Controller, rumbling),
                   STATE_FIELD(N64Controller, report));

static STATE_TABLE(clock_table, N64Clock, NULL, STATE_FIELD(N64Clock, started),
                   STATE_FIELD(N64Clock, control));

#define DEVICE(name) STATE_STRUCT(N64State, name, name##_table)

static STATE_TABLE(devices_table, N64State, NULL, DEVICE(mi), STATE_FIELD(N64State, ri), DEVICE(sp),
                   DEVICE(vi), DEVICE(ai), DEVICE(pi), DEVICE(flash), DEVICE(si),
                   DEVICE(controllers), DEVICE(clock), STATE_FIELD(N64State, large_eeprom));

/* What the state takes for granted, and loading cannot change. */
static void check_host(const N64 *n64, State *state) {
    uint64_t ram_size = state_number(state, "ram_size", n64->ram_size, UINT32_MAX);
    if (ram_size != n64->ram_size)
        state_refuse(state, ERROR_UNSUPPORTED, "the state was saved with n64.memory=%u",
                     (unsigned)(ram_size >> 20));
    N64Video video = state_number(state, "video", n64->video, N64_MPAL);
    if (video != n64->video)
        state_refuse(state, ERROR_UNSUPPORTED, "the state was saved with console.region=%s",
                     video == N64_PAL ? "pal" : "ntsc");
}

void n64_state(N64 *n64, State *state) {
    check_host(n64, state);
    rdp_state(n64->rdp, state);
    uint64_t now = machine_state(n64->machine, state);
    const N64State *saved = state_struct(state, "n64", &devices_table, &n64->state);
    state_require(state, "n64.vi", n64_vi_is_valid(&saved->vi, now));
    state_require(state, "n64.ai.played_until",
                  now - saved->ai.played_until < N64_TICKS_PER_SECOND);
    state_memory(state, "viewer", n64->viewer, sizeof n64->viewer);
    n64_saves_state(n64, state);
    rsp_chip_state(n64->rsp, state);
    if (state_pass(state) == STATE_LOADING)
        n64_vi_schedule_field(n64);
}
