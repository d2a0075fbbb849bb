/* The Gekko as a CpuModel, and the modes that follow from its registers. */
#include "cpu/calls.h"
#include "cpu/ppc/fpu.h"
#include "cpu/ppc/internal.h"

#include <string.h>

typedef struct Tables {
    uint8_t locked_cache[2 * CPU_SLACK];
    uintptr_t maps[2][2][PPC_BLOCKS];
} Tables;

PpcCpu *ppc_registers(Cpu *cpu) {
    return &ppc_of(cpu)->core.cpu;
}

static void drain(PpcCore *c) {
    ppc_drain_pipe(cpu_of(c));
}

static void create(Cpu *cpu, void *memory) {
    Ppc *ppc = ppc_of(cpu);
    Tables *tables = memory;
    cpu->pc = &ppc->core.cpu.pc;
    cpu->core.step = ppc_step;
    ppc->core.drain = drain;
    ppc->core.cpu.decrementer_offset = UINT32_MAX;
    ppc->locked_cache = tables->locked_cache;
    ppc->mapped_msr = UINT32_MAX;
    for (unsigned i = 0; i < 4; i++)
        ppc->maps[i / 2][i % 2] = tables->maps[i / 2][i % 2];
    ppc_build_real_maps(ppc);
}

static void ram_added(Cpu *cpu) {
    ppc_build_real_maps(ppc_of(cpu));
}

static void guard_added(Cpu *cpu) {
    ppc_of(cpu)->mapped_msr = UINT32_MAX;
    ppc_update_modes(ppc_of(cpu));
}

void ppc_update_modes(Ppc *ppc) {
    PpcCore *c = &ppc->core;
    bool translates = c->cpu.msr & PPC_MSR_DR;
    if (translates && (c->cpu.msr & PPC_MSR_PR) != ppc->mapped_msr)
        ppc_build_translated_maps(ppc);
    cpu_set_direct_end(&ppc->base, translates ? ppc->translated_direct_end : INT32_MIN);
    c->pipe_address = translates ? ppc->translated_pipe : UINT64_MAX;
    c->maps[PPC_READ] = ppc->maps[translates][PPC_READ];
    c->maps[PPC_WRITE] = ppc->maps[translates][PPC_WRITE];

    bool exact = ppc->base.keeps_status || c->cpu.fpscr & PPC_FPSCR_RN;
    uint32_t paired = PPC_HID2_PSE | PPC_HID2_LSQE;
    CORE->blocked = (c->cpu.msr & PPC_MSR_FP && !c->cpu.unnormal_lanes ? 0 : CPU_BLOCK_ALL) |
                    (exact ? PPC_BLOCK_ARITHMETIC : 0) |
                    ((c->cpu.spr[PPC_HID2] & paired) == paired ? 0 : PPC_BLOCK_PAIRED);
}

void ppc_update_float_mode(Ppc *ppc) {
    if (ppc->core.cpu.fpscr & PPC_FPSCR_ENABLES)
        ppc_keep_status(ppc, UINT64_MAX);
    cpu_flush_tiny_results(ppc->core.cpu.fpscr & PPC_FPSCR_NI);
    ppc_update_modes(ppc);
}

static void enter(Cpu *cpu) {
    Ppc *ppc = ppc_of(cpu);
    if (ppc->scheduled_decrementer != ppc->core.cpu.decrementer_offset)
        cpu->bus.timer_set(cpu->bus.context);
    ppc_bats_changed(ppc);
    ppc_flush_pages(ppc);
    ppc_update_float_mode(ppc);
}

/* The decrementer interrupts as it passes from 0 to -1. */
static uint64_t decrementer_due(Cpu *cpu) {
    Ppc *ppc = ppc_of(cpu);
    ppc->scheduled_decrementer = ppc->core.cpu.decrementer_offset;
    uint64_t steps = cpu_now(cpu) / PPC_TICKS_PER_TIME_BASE + ppc_decrementer(ppc) + 1;
    return steps * PPC_TICKS_PER_TIME_BASE;
}

static void decrementer_expired(Cpu *cpu) {
    ppc_of(cpu)->core.decremented = true;
}

static bool is_interruptible(const Cpu *cpu) {
    return ((const Ppc *)cpu)->core.cpu.msr & PPC_MSR_EE;
}

static bool pipe_has_burst(const Cpu *cpu) {
    return ((const Ppc *)cpu)->core.pipe_fill >= PPC_LINE;
}

void ppc_drain_pipe(Cpu *cpu) {
    Ppc *ppc = ppc_of(cpu);
    PpcCore *c = &ppc->core;
    uint32_t whole = c->pipe_fill & -PPC_LINE;
    if (!whole)
        return;
    c->pipe_fill -= whole;
    ppc->base.bus.burst(ppc->base.bus.context, (Bytes){c->pipe, whole});
    memcpy(c->pipe, c->pipe + whole, c->pipe_fill);
}

/* Lanes, ps0s first, may have been left as singles in the first half of their doubles. */
static void widen_lanes(Cpu *cpu) {
    PpcCore *c = cpu_own_core(cpu);
    for (; CORE->untidy; CORE->untidy &= CORE->untidy - 1) {
        unsigned lane = __builtin_ctzll(CORE->untidy);
        double *at = lane < 32 ? &c->cpu.fpr[lane].ps0 : &c->cpu.fpr[lane - 32].ps1;
        float single;
        memcpy(&single, at, sizeof single);
        *at = ppc_widen(single);
    }
}

const CpuModel ppc_model = {
    .timer_name = "decrementer",
    .tables_size = sizeof(Tables),
    .calls = &ppc_calls,
    .create = create,
    .state = ppc_state,
    .enter = enter,
    .prepare_fetch = ppc_prepare_fetch,
    .interpret = ppc_interpret,
    .forget_decoded = ppc_forget_decoded,
    .take_interrupt = ppc_take_interrupt,
    .interrupt_is_ready = ppc_interrupt_is_ready,
    .timer_due = decrementer_due,
    .timer_expired = decrementer_expired,
    .locate = ppc_locate,
    .describe = ppc_describe,
    .disassemble = ppc_disassemble,
    .is_interruptible = is_interruptible,
    .has_given_up = ppc_has_given_up,
    .print_cause = ppc_print_cause,
    .find_callers = ppc_find_callers,
    .ram_added = ram_added,
    .guard_added = guard_added,
    .tidy = widen_lanes,
    .survey = ppc_survey_code,
    .drain_pipe = ppc_drain_pipe,
    .pipe_has_burst = pipe_has_burst,
};
