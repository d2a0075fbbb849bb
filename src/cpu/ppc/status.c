/* When FPSCR's status bits are kept, which makes arithmetic many times slower.
 *
 * A program that reads them beside its arithmetic has them kept for good. But libraries link a bare
 * accessor into many programs that never call it, so one of those only has them kept for a while:
 * from the start, and again whenever it is called or the program clears them. */
#include "cpu/ppc/internal.h"

enum {
    A_WHILE = 1 << 24, /* Floating-point operations. */
    /* A context switch moves at least this many FPRs within this many instructions of FPSCR. */
    CONTEXT_REGISTERS = 8,
    CONTEXT_REACH = 80,
    LONGEST_ACCESSOR = 32,
};

void ppc_keep_status(Ppc *ppc, uint64_t operations) {
    ppc->status_left = operations;
    if (ppc->base.keeps_status == !!operations)
        return;
    ppc->base.keeps_status = operations;
    ppc->base.bus.code_changed(ppc->base.bus.context, 0, UINT32_MAX);
    cpu_unwind(&ppc->base);
    ppc_update_modes(ppc);
}

static bool is_in_context_switch(Ppc *ppc, uint32_t pc, bool saving) {
    uint32_t moved = 0, word;
    for (int offset = -CONTEXT_REACH; offset <= CONTEXT_REACH; offset++) {
        if (!cpu_preview(&ppc->base, pc + 4 * offset, &word))
            continue;
        PpcInstruction in = ppc_decode(word);
        if (saving ? in.name == PPC_stfd || in.name == PPC_stfdu
                   : in.name == PPC_lfd || in.name == PPC_lfdu || in.name == PPC_fmr)
            moved |= 1U << in.d;
    }
    return __builtin_popcount(moved) >= CONTEXT_REGISTERS;
}

/* Whether a return comes soon in that direction, before any arithmetic or call. */
static bool ends_bare(Ppc *ppc, uint32_t pc, int direction) {
    uint32_t word;
    for (int i = 1; i < LONGEST_ACCESSOR && cpu_preview(&ppc->base, pc + 4 * direction * i, &word);
         i++) {
        PpcInstruction in = ppc_decode(word);
        if (in.name == PPC_bclr || in.name == PPC_rfi || in.name == PPC_illegal)
            return true;
        if ((in.kind >= PPC_DOUBLE && in.kind <= PPC_PAIRED) || in.kind == PPC_COMPARE ||
            (in.kind == PPC_BRANCH && ppc_branch(&in, 0).links))
            return false;
    }
    return false;
}

/* For how many operations this instruction wants the status kept. */
static uint64_t find_demand(Ppc *ppc, uint32_t pc, const PpcInstruction *in) {
    if (in->name == PPC_mcrfs || in->word & 1)
        return UINT64_MAX;
    bool reads = in->name == PPC_mffs;
    if (!reads && (!ppc->has_status_accessor || (in->name != PPC_mtfsf && in->name != PPC_mtfsfi)))
        return 0;
    CpuSite *site = cpu_use_site(&ppc->base, pc);
    if (!(site->saw & (CPU_SAW_CONTEXT | CPU_SAW_ACCESSOR))) {
        if (is_in_context_switch(ppc, pc, reads))
            site->saw |= CPU_SAW_CONTEXT;
        else if (!reads || (ends_bare(ppc, pc, 1) && ends_bare(ppc, pc, -1)))
            site->saw |= CPU_SAW_ACCESSOR;
        else
            return UINT64_MAX;
    }
    return site->saw & CPU_SAW_ACCESSOR ? A_WHILE : 0;
}

void ppc_watch_status(Ppc *ppc, uint32_t pc, const PpcInstruction *in) {
    uint64_t demand = ppc->status_left > A_WHILE ? 0 : find_demand(ppc, pc, in);
    ppc->has_status_accessor |= demand == A_WHILE;
    if (demand > ppc->status_left)
        ppc_keep_status(ppc, demand);
}

/* Data among the code often looks like arithmetic with its Rc bit set, so that counts only if a
 * nearby branch tests CR1. Any that is missed here counts from when it first runs. */
static bool surely_reads_status(Ppc *ppc, uint32_t pc, const PpcInstruction *reader) {
    uint32_t word = reader->word;
    if (reader->name == PPC_mffs || reader->name == PPC_mcrfs)
        return !(word & (reader->name == PPC_mffs ? 0x001FF800 : 0x0063F801)); /* Reserved bits. */
    if (reader->kind != PPC_SYSTEM || !ppc_is_floating(reader) || !(word & 1))
        return false;
    for (uint32_t at = pc + 4; at < pc + 32 && cpu_preview(&ppc->base, at, &word); at += 4) {
        PpcInstruction in = ppc_decode(word);
        if (in.name == PPC_illegal)
            break;
        if (in.name == PPC_mfcr || (in.name == PPC_bc && in.a / 4 == 1 && in.d < 16))
            return true;
    }
    return false;
}

void ppc_survey_code(Cpu *cpu, uint32_t pc, uint32_t size) {
    Ppc *ppc = ppc_of(cpu);
    uint32_t physical = 0;
    for (uint32_t at = pc & ~3U; at - (pc & ~3U) < size; at += 4) {
        if (at % CPU_PAGE == 0 || at == (pc & ~3U)) {
            PpcTranslation place = ppc_translate(ppc, at, PPC_EXECUTE, false);
            physical = place.fault ? at & 0x1FFFFFFF : place.physical;
        }
        if (!cpu_is_ram(&ppc->base, physical, 4))
            return;
        uint32_t word = load_be32(ppc->base.ram + physical), primary = word >> 26;
        physical += 4;
        if (primary != 63 && primary != 59 && primary != 4)
            continue;
        PpcInstruction in = ppc_decode(word);
        if (surely_reads_status(ppc, at, &in))
            ppc_watch_status(ppc, at, &in);
    }
}
