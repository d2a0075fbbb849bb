/* The VR4300 as a CpuModel, and the modes that follow from its registers. */
#include "cpu/calls.h"
#include "cpu/mips/internal.h"

enum {
    PAGES = 1 << (32 - CPU_PAGE_SHIFT),
    REVISION = 0xB22,
    FIRST_CONFIG = 0x7006E463,
    DECISIVE_VOTES = 8,
};

typedef struct Tables {
    uintptr_t maps[2][PAGES], no_map[PAGES];
    MipsDecoded decoded[1 << MIPS_DECODED_BITS];
} Tables;

MipsCpu *mips_registers(Cpu *cpu) {
    return &mips_of(cpu)->core.cpu;
}

/* As a cold boot leaves it. The TLB's entries name addresses that are never looked up. */
static void reset(MipsCpu *cpu) {
    cpu->cop0[MIPS_STATUS] = MIPS_STATUS_CU0 | MIPS_STATUS_CU1 | MIPS_STATUS_FR;
    cpu->cop0[MIPS_PRID] = REVISION;
    cpu->cop0[MIPS_CONFIG] = FIRST_CONFIG;
    cpu->cop0[MIPS_BAD_VADDR] = cpu->cop0[MIPS_EPC] = cpu->cop0[MIPS_ERROR_EPC] = UINT64_MAX;
    for (unsigned i = 0; i < MIPS_TLB_ENTRIES; i++)
        cpu->tlb[i].hi = 0xC00000FF80000000 + 2 * CPU_PAGE * i;
}

static void create(Cpu *cpu, void *memory) {
    Mips *mips = mips_of(cpu);
    Tables *tables = memory;
    cpu->pc = &mips->core.cpu.pc;
    cpu->core.step = mips_step;
    mips->no_map = tables->no_map;
    mips->decoded = tables->decoded;
    for (MipsIntent intent = MIPS_READ; intent <= MIPS_WRITE; intent++) {
        mips->maps[intent] = tables->maps[intent];
        for (uint32_t segment = MIPS_KSEG0; segment != MIPS_KSEG2;
             segment += MIPS_KSEG1 - MIPS_KSEG0)
            for (uint32_t at = 0; at < cpu->ram_size; at += CPU_PAGE)
                mips->maps[intent][(segment + at) >> CPU_PAGE_SHIFT] =
                    (uintptr_t)cpu->ram - segment;
    }
    reset(&mips->core.cpu);
}

/* Uncached loads from a guarded page go the slow way. */
static void guard_added(Cpu *cpu) {
    for (uint32_t at = 0; at < cpu->ram_size; at += CPU_PAGE)
        if (cpu_is_guarded(cpu, at))
            mips_of(cpu)->maps[MIPS_READ][(MIPS_KSEG1 + at) >> CPU_PAGE_SHIFT] = 0;
}

/* What has been analysed for the other mode is forgotten. */
static void vote(Mips *mips) {
    Cpu *cpu = &mips->base;
    mips->dissent = mips->core.half == mips->assumes_halves ? 0 : mips->dissent + 1;
    if (mips->dissent < DECISIVE_VOTES)
        return;
    mips->assumes_halves = mips->core.half;
    mips->dissent = 0;
    cpu->bus.code_changed(cpu->bus.context, 0, UINT32_MAX);
    cpu_unwind(cpu);
}

void mips_update_modes(Mips *mips) {
    MipsCore *c = &mips->core;
    uint64_t status = c->cpu.cop0[MIPS_STATUS];
    bool quick = mips->is_quick = mips_mode(&c->cpu) == MIPS_KERNEL && !(status & MIPS_STATUS_ERL);
    cpu_set_direct_end(&mips->base, INT32_MIN + (quick ? (int32_t)mips->base.ram_size : 0));
    c->maps[MIPS_READ] = quick ? mips->maps[MIPS_READ] : mips->no_map;
    c->maps[MIPS_WRITE] = quick ? mips->maps[MIPS_WRITE] : mips->no_map;
    c->half = !(status & MIPS_STATUS_FR);
    CORE->blocked = (status & MIPS_STATUS_CU1 ? 0 : CPU_BLOCK_ALL) |
                    (mips_fcsr_is_settled(&c->cpu) ? 0 : MIPS_BLOCK_ARITHMETIC) |
                    (c->half ? MIPS_BLOCK_HALF : MIPS_BLOCK_FULL);
    if (status & MIPS_STATUS_CU1 && !(status & MIPS_STATUS_EXL))
        vote(mips);
}

static void enter(Cpu *cpu) {
    Mips *mips = mips_of(cpu);
    const uint64_t *cop0 = mips->core.cpu.cop0;
    if (mips->scheduled[0] != cop0[MIPS_COUNT] || mips->scheduled[1] != cop0[MIPS_COMPARE])
        cpu->bus.timer_set(cpu->bus.context);
    cpu_flush_tiny_results(true);
    mips_update_modes(mips);
}

static STATE_TABLE(fpr_table, MipsFpr, NULL, STATE_FIELD(MipsFpr, bits));

static STATE_TABLE(entry_table, MipsTlbEntry, NULL, STATE_FIELD(MipsTlbEntry, hi),
                   STATE_FIELD(MipsTlbEntry, lo, .mask = 0x03FFFFFF),
                   STATE_FIELD(MipsTlbEntry, mask, .mask = 0x01FFE000));

static STATE_TABLE(spin_table, MipsSpin, NULL, STATE_FIELD(MipsSpin, seen),
                   STATE_FIELD(MipsSpin, since), STATE_FIELD(MipsSpin, pc),
                   STATE_FIELD(MipsSpin, period, .below = 1 << 16), STATE_FIELD(MipsSpin, wait),
                   STATE_FIELD(MipsSpin, patience), STATE_FIELD(MipsSpin, slept));

static bool is_possible(const void *object) {
    const MipsCpu *cpu = object;
    return !cpu->gpr[0] && cpu->cop0[MIPS_WIRED] < 64 && !(cpu->cop0[MIPS_PAGE_MASK] >> 25);
}

static STATE_TABLE(cpu_table, MipsCpu, is_possible, STATE_FIELD(MipsCpu, gpr),
                   STATE_HOST(MipsCpu, sink), STATE_FIELD(MipsCpu, hi), STATE_FIELD(MipsCpu, lo),
                   STATE_STRUCT(MipsCpu, fpr, fpr_table), STATE_FIELD(MipsCpu, condition),
                   STATE_FIELD(MipsCpu, linked), STATE_FIELD(MipsCpu, fcsr),
                   STATE_FIELD(MipsCpu, watched_operations), STATE_FIELD(MipsCpu, pc),
                   STATE_FIELD(MipsCpu, pc_rest), STATE_FIELD(MipsCpu, cop0),
                   STATE_FIELD(MipsCpu, cop0_latch), STATE_FIELD(MipsCpu, cop2_latch),
                   STATE_STRUCT(MipsCpu, tlb, entry_table),
                   STATE_STRUCT(MipsCpu, spin, spin_table));

static void visit_state(Cpu *cpu, State *state) {
    Mips *mips = mips_of(cpu);
    if (state_pass(state) == STATE_LOADING)
        mips_map_tlb(mips, false);
    state_struct(state, "cpu", &cpu_table, &mips->core.cpu);
    if (state_pass(state) == STATE_LOADING) {
        mips_map_tlb(mips, true);
        mips->scheduled[0] = mips->core.cpu.cop0[MIPS_COUNT];
        mips->scheduled[1] = mips->core.cpu.cop0[MIPS_COMPARE];
    }
}

const CpuModel mips_model = {
    .timer_name = "compare",
    .tables_size = sizeof(Tables),
    .calls = &mips_calls,
    .create = create,
    .state = visit_state,
    .enter = enter,
    .prepare_fetch = mips_prepare_fetch,
    .interpret = mips_interpret,
    .forget_decoded = mips_forget_decoded,
    .take_interrupt = mips_take_interrupt,
    .interrupt_is_ready = mips_interrupt_is_ready,
    .timer_due = mips_timer_due,
    .timer_expired = mips_timer_expired,
    .locate = mips_locate,
    .describe = mips_describe,
    .disassemble = mips_disassemble,
    .is_interruptible = mips_is_interruptible,
    .has_given_up = mips_has_given_up,
    .print_cause = mips_print_cause,
    .find_callers = mips_find_callers,
    .guard_added = guard_added,
};
