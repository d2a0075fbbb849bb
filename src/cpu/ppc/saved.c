/* What a save state holds of the Gekko itself. */
#include "cpu/ppc/internal.h"

#include <string.h>

static STATE_TABLE(fpr_table, PpcFpr, NULL, STATE_FIELD(PpcFpr, ps0), STATE_FIELD(PpcFpr, ps1));

static STATE_TABLE(cpu_table, PpcCpu, NULL, STATE_FIELD(PpcCpu, gpr),
                   STATE_FIELD(PpcCpu, cr, .below = 2), STATE_FIELD(PpcCpu, lr),
                   STATE_FIELD(PpcCpu, ctr), STATE_FIELD(PpcCpu, xer_so, .below = 2),
                   STATE_FIELD(PpcCpu, xer_ov, .below = 2), STATE_FIELD(PpcCpu, xer_ca, .below = 2),
                   STATE_FIELD(PpcCpu, reserved), STATE_FIELD(PpcCpu, xer_rest),
                   STATE_HOST(PpcCpu, zero), STATE_STRUCT(PpcCpu, fpr, fpr_table),
                   STATE_FIELD(PpcCpu, unnormal_lanes), STATE_FIELD(PpcCpu, pc),
                   STATE_FIELD(PpcCpu, msr), STATE_FIELD(PpcCpu, fpscr), STATE_FIELD(PpcCpu, sr),
                   STATE_FIELD(PpcCpu, time_base_offset), STATE_FIELD(PpcCpu, decrementer_offset),
                   STATE_FIELD(PpcCpu, spr));

static void flag_state(State *state, const char *name, bool *flag) {
    bool value = state_number(state, name, *flag, 1);
    if (state_pass(state) == STATE_LOADING)
        *flag = value;
}

void ppc_state(Cpu *cpu, State *state) {
    Ppc *ppc = ppc_of(cpu);
    PpcCore *c = &ppc->core;
    state_struct(state, "cpu", &cpu_table, &c->cpu);
    flag_state(state, "cpu.decrementer_interrupt", &c->decremented);
    flag_state(state, "cpu.has_status_accessor", &ppc->has_status_accessor);
    uint64_t status_left = state_number(state, "cpu.status_left", ppc->status_left, UINT64_MAX);
    uint64_t scheduled =
        state_number(state, "scheduled_decrementer", ppc->scheduled_decrementer, UINT32_MAX);
    Bytes pipe = state_bytes(state, "cpu.pipe", (Bytes){c->pipe, c->pipe_fill}, PPC_PIPE_BATCH - 1);
    state_memory(state, "locked_cache", ppc->locked_cache, CPU_SLACK);
    if (state_pass(state) != STATE_LOADING)
        return;

    ppc->scheduled_decrementer = scheduled;
    c->pipe_fill = pipe.size;
    if (pipe.size)
        memcpy(c->pipe, pipe.data, pipe.size);
    ppc_keep_status(ppc, status_left);
    ppc->mapped_msr = UINT32_MAX;
    ppc_pages_changed(ppc);
}
