/* One instruction done in full, for whatever the quick forms decline. It records in the site what
 * was unusual, so that the recompiler assumes less there. */
#include "cpu/ppc/internal.h"

#define rD c->cpu.gpr[in->d]
#define rS c->cpu.gpr[in->d]
#define rA c->cpu.gpr[in->a]
#define rB c->cpu.gpr[in->b]
#define rZ (in->a ? rA : 0)
#define D0 c->cpu.fpr[in->d].ps0
#define D1 c->cpu.fpr[in->d].ps1
#define SIMM ((uint32_t)(int16_t)in->word)
#define SH in->b
#define FIRST in->d
#define SR (in->a & 15)
#define SPR (in->b << 5 | in->a)
#define WORD in->word
#define VALUE (*value)

#define CASE(name, kind, encoding, detail, syntax, ...)                                            \
    case PPC_##name: {                                                                             \
        __VA_ARGS__;                                                                               \
    } break;

/* Moves between a register and the value in memory. */
static void transfer(PpcCore *c, const PpcInstruction *in, uint64_t *value) {
    switch (in->name) {
        PPC_MEMORY_ROWS(CASE) // NOLINT(bugprone-branch-clone)
    default: break;
    }
}

static void step_access(Ppc *ppc, const PpcInstruction *in) {
    PpcCore *c = &ppc->core;
    PpcAccess access = ppc_access(in);
    uint32_t address =
        (access.has_base ? rA : 0) + (access.indexed ? rB : (uint32_t)access.displacement);
    uint32_t format = 0;
    if (access.quantised) {
        format = ppc_see_format(cpu_site(&ppc->base, c->cpu.pc),
                                ppc_format(c, access.gqr, access.store));
        access.size = ppc_quantised_size(format, access.one);
    } else if (ppc_is_floating(in) && address % 4) {
        cpu_saw(&ppc->base, CPU_SAW_SPECIAL);
        ppc_is_aligned(ppc, address);
        return;
    }
    uint64_t value = 0;
    if (!access.store && !ppc_read(ppc, address, access.size, &value))
        return;
    if (!access.quantised)
        transfer(c, in, &value);
    else if (access.store)
        value = ppc_quantised_store(&c->cpu.fpr[in->d], format, access.one);
    else
        ppc_quantised_load(&c->cpu.fpr[in->d], value, format, access.one);
    if (ppc_load_leaks(ppc, c->cpu.pc, in->word))
        D1 = ppc_widen(cpu_float_from_bits(value >> 32));
    if (ppc_stores_single(in) && c->cpu.unnormal_lanes >> in->d & 1)
        value |= PPC_SINGLE_UNNORMAL;
    if (access.store && !ppc_write(ppc, address, access.size, value))
        return;
    if (access.update)
        rA = address;
}

static void step_bulk(Ppc *ppc, const PpcInstruction *in) {
    PpcCore *c = &ppc->core;
    cpu_saw(&ppc->base, CPU_SAW_SPECIAL);
    if (in->name == PPC_mtmsr)
        ppc_write_msr(ppc, rS);
    else if (in->name == PPC_dcbz)
        ppc_clear_line(ppc, rZ + rB);
    else if (in->name != PPC_lmw && in->name != PPC_stmw)
        ppc_flush_line(ppc, rZ + rB, in->name != PPC_icbi);
    else if (ppc_is_aligned(ppc, rZ + SIMM))
        (in->name == PPC_lmw ? ppc_load_string : ppc_store_string)(ppc, FIRST, rZ + SIMM,
                                                                   4 * (32 - FIRST));
}

static void step_system(Ppc *ppc, const PpcInstruction *in) {
    PpcCore *c = &ppc->core;
    uint32_t t = 0;
    switch (in->name) {
        PPC_SYSTEM_ROWS(CASE) // NOLINT(bugprone-branch-clone)
    default: break;
    }
}

static void step_branch(Ppc *ppc, const PpcInstruction *in) {
    PpcCpu *cpu = &ppc->core.cpu;
    PpcBranch branch = ppc_branch(in, cpu->pc);
    uint32_t target = branch.through == PPC_REG_LR ? cpu->lr
                      : branch.through             ? cpu->ctr
                                                   : branch.target;
    if (branch.links)
        cpu->lr = cpu->pc + 4;
    if ((branch.counts && (--cpu->ctr == 0) != branch.on_zero) ||
        (branch.tests && cpu->cr[branch.bit] != branch.on_set))
        return;
    unsigned reason = branch.stops && ppc->base.core.left <= 1
                          ? CPU_EXIT_STOP
                          : ppc->base.next_pc & CPU_EXIT_REASON;
    ppc->base.next_pc = (target & ~CPU_EXIT_REASON) | reason;
}

/* Yields whether they took the instruction's place. */
static bool run_hooks(Ppc *ppc, const PpcInstruction *in) {
    Cpu *cpu = &ppc->base;
    uint32_t msr = ppc->core.cpu.msr;
    /* A kernel that switches the FPU lazily is made to give it to this thread. */
    if (!(msr & PPC_MSR_FP) && (ppc_is_floating(in) || msr & PPC_MSR_EE)) {
        ppc_raise(ppc, PPC_FP_UNAVAILABLE, 0);
        return true;
    }
    uint32_t to = cpu->hooks->run(cpu->hooks->context, *cpu->pc, 1);
    if (to != CPU_GO_ON)
        cpu->next_pc = to & CPU_EXIT_REASON ? to : to | (cpu->next_pc & CPU_EXIT_REASON);
    return to != CPU_GO_ON;
}

static void step(Ppc *ppc, const PpcInstruction *in) {
    if ((in->row->detail & PPC_PRIVILEGED && !ppc_is_supervisor(ppc)) ||
        (ppc_is_floating(in) && !ppc_float_is_available(ppc, in)))
        return;
    if (in->kind == PPC_INTEGER)
        ppc_step_integer(ppc, in);
    else if (in->kind == PPC_BRANCH)
        step_branch(ppc, in);
    else if (ppc_is_access(in))
        step_access(ppc, in);
    else if (in->kind == PPC_BULK)
        step_bulk(ppc, in);
    else if (in->row->kind == PPC_SYSTEM)
        step_system(ppc, in);
    else
        ppc_step_float(ppc, in);
    if (ppc->core.cpu.unnormal_lanes && in->row->kind != PPC_PAIRED_MOVE) {
        ppc->core.cpu.unnormal_lanes &= ~ppc_effects(in).writes[PPC_PS0 / 64];
        ppc_update_modes(ppc);
    }
}

CpuExit ppc_step(void *c, int64_t left, uint32_t pc) {
    Ppc *ppc = ppc_of(cpu_of(c));
    uint32_t word;
    /* The caller's code may have been dropped under it by the pipe, which cannot unwind. */
    if (!cpu_fetch(&ppc->base, pc, &word))
        return (CpuExit){left, pc | CPU_EXIT_GENERAL};
    PpcInstruction *in = &ppc->stepped[word * 0x9E3779B1U >> 24];
    if (!in->row || in->word != word)
        *in = ppc_decode(word);
    ppc->base.core.left = left;
    ppc->base.next_pc = pc + 4;
    ppc->core.cpu.pc = pc;
    bool hooked = cpu_is_hooked(&ppc->base, pc);
    if (!hooked && (in->kind == PPC_INTEGER || in->kind == PPC_BRANCH))
        cpu_unwind(&ppc->base); /* The caller was made for other code. */
    if (!hooked || !run_hooks(ppc, in))
        step(ppc, in);
    return (CpuExit){ppc->base.core.left - 1, ppc->base.next_pc};
}
