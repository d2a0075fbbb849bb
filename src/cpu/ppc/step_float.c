/* Floating-point instructions that the quick forms declined. */
#include "cpu/ppc/fpu.h"
#include "cpu/ppc/internal.h"

#include <string.h>

enum { PAIRED_OPCODE = 4 /* Instructions with this primary opcode do without HID2[LSQE]. */ };

bool ppc_float_is_available(Ppc *ppc, const PpcInstruction *in) {
    const PpcCpu *cpu = &ppc->core.cpu;
    uint32_t needed = 0;
    if (ppc_blockers(in->row->kind, in->row->encoding) & PPC_BLOCK_PAIRED)
        needed = PPC_HID2_PSE | (in->word >> 26 == PAIRED_OPCODE ? 0 : PPC_HID2_LSQE);
    if (needed & ~cpu->spr[PPC_HID2])
        ppc_raise(ppc, PPC_PROGRAM, PPC_CAUSE_ILLEGAL);
    else if (!(cpu->msr & PPC_MSR_FP))
        ppc_raise(ppc, PPC_FP_UNAVAILABLE, 0);
    else
        return true;
    return false;
}

/* The rows again, over doubles: single arithmetic with wide operands, and moves. */
#define PPC_LANE(lane) (lane)
#undef PAIR
#define PAIR(x, y) ((PpcFpr){x, y})
#define WIDE(name, kind, encoding, detail, syntax, ...) WIDE_##kind(name, __VA_ARGS__)
#define WIDE_SINGLE(name, ...)                                                                     \
    case PPC_##name: return ppc_give_SINGLE(d, ppc_round_again(__VA_ARGS__, &ok), &ok);
#define WIDE_MOVE(name, ...)                                                                       \
    case PPC_##name: return ppc_give_MOVE(d, __VA_ARGS__, &ok);
#define WIDE_PAIRED_MOVE(name, ...)                                                                \
    case PPC_##name: return move_pair(ppc, in, __VA_ARGS__);
#define WIDE_DOUBLE(...)
#define WIDE_CONVERT(...)
#define WIDE_ROUND(...)
#define WIDE_PAIRED(...)
#define WIDE_COMPARE(...)

static bool move_pair(Ppc *ppc, const PpcInstruction *in, PpcFpr pair) {
    PpcCpu *cpu = &ppc->core.cpu;
    uint64_t from[] = {cpu_double_bits(pair.ps0), cpu_double_bits(pair.ps1)};
    uint64_t to[] = {ppc_move_to_ps0(from[0], cpu->fpscr), ppc_move_to_ps1(from[1])};
    cpu->fpr[in->d] = (PpcFpr){cpu_double_from_bits(to[0]), cpu_double_from_bits(to[1])};
    bool inherits = cpu->unnormal_lanes & ppc_effects(in).reads[PPC_PS0 / 64];
    for (unsigned lane = 0; lane < 2; lane++) {
        bool unnormal = ppc_moves_to_unnormal(inherits ? 1 : from[lane], to[lane]);
        cpu->unnormal_lanes &= ~(1ULL << (32 * lane + in->d));
        cpu->unnormal_lanes |= (uint64_t)unnormal << (32 * lane + in->d);
    }
    ppc_update_modes(ppc);
    return true;
}

static bool try_wide(Ppc *ppc, const PpcInstruction *in) {
    PpcCpu *cpu = &ppc->core.cpu;
    bool ok = true;
    PpcFpr *d = &cpu->fpr[in->d], multiplier = cpu->fpr[in->c];
    const PpcFpr *a = &cpu->fpr[in->a], *b = &cpu->fpr[in->b], *m = &multiplier;
    if (in->row->kind == PPC_SINGLE && strstr(in->row->syntax, "fC"))
        multiplier.ps0 = ppc_multiplier(multiplier.ps0, &ok);
    switch (in->name) {
        PPC_FLOAT_ROWS(WIDE)
    default: return false;
    }
}

static void compute_exactly(PpcCpu *cpu, const PpcInstruction *in) {
    PpcKind kind = in->row->kind;
    if (kind == PPC_COMPARE) {
        const PpcFpr *a = &cpu->fpr[in->a], *b = &cpu->fpr[in->b];
        bool second = in->name == PPC_ps_cmpu1 || in->name == PPC_ps_cmpo1;
        ppc_fpu_compare(cpu, in->d / 4, second ? a->ps1 : a->ps0, second ? b->ps1 : b->ps0,
                        in->row->detail & PPC_ORDERED);
        return;
    }
    PpcFpuWidth width = kind == PPC_PAIRED                        ? PPC_FPU_PAIRED
                        : kind == PPC_SINGLE || kind == PPC_ROUND ? PPC_FPU_SINGLE
                                                                  : PPC_FPU_DOUBLE;
    ppc_fpu_arithmetic(cpu, in->row->detail, width, in->d, in->a, in->b, in->c);
}

static void finish(Ppc *ppc, bool records, bool may_trap) {
    PpcCpu *cpu = &ppc->core.cpu;
    if (records)
        ppc_unpack_cr(&ppc->core, 0x40, cpu->fpscr >> 4);
    if (may_trap && cpu->fpscr & PPC_FPSCR_FEX && cpu->msr & (PPC_MSR_FE0 | PPC_MSR_FE1))
        ppc_raise(ppc, PPC_PROGRAM, PPC_CAUSE_FLOAT);
}

void ppc_step_float(Ppc *ppc, const PpcInstruction *in) {
    PpcCpu *cpu = &ppc->core.cpu;
    bool records = in->kind == PPC_SYSTEM;
    bool moves = in->row->kind == PPC_MOVE || in->row->kind == PPC_PAIRED_MOVE;
    if (records)
        ppc_watch_status(ppc, cpu->pc, in);
    if ((moves || !(ppc->base.core.blocked & PPC_BLOCK_ARITHMETIC)) && try_wide(ppc, in)) {
        cpu_saw(&ppc->base, moves ? CPU_SAW_SPECIAL : CPU_SAW_WIDE);
    } else {
        uint32_t before = cpu->fpscr;
        compute_exactly(cpu, in);
        if (ppc->base.keeps_status) {
            ppc_keep_status(ppc, ppc->status_left - 1);
        } else {
            cpu_saw(&ppc->base, CPU_SAW_SPECIAL);
            cpu->fpscr = before;
        }
    }
    finish(ppc, records, !moves);
}

void ppc_move_fpscr(Ppc *ppc, uint32_t word) {
    PpcInstruction in = ppc_decode(word);
    PpcName name = in.name;
    ppc_watch_status(ppc, ppc->core.cpu.pc, &in);
    ppc_fpu_move_fpscr(&ppc->core.cpu, word);
    ppc_update_float_mode(ppc);
    finish(ppc, name != PPC_mcrfs && word & 1, name != PPC_mcrfs && name != PPC_mffs);
}
