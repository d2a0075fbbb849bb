/* What is recognised in the instruction stream, alike for every tier: idle loops, a missing
 * interlock, and programs that read floating-point status. */
#include "cpu/ppc/internal.h"

enum { OPCODE_LFD = 50 };

/* A context save stores at least this many FPRs within this many instructions of its mffs. */
enum { CONTEXT_STORES = 8, CONTEXT_REACH = 80 };

static bool only_looks(const PpcInstruction *in, uint32_t pc, uint32_t top, uint32_t bottom) {
    if (in->kind == PPC_BRANCH) {
        PpcBranch branch = ppc_branch(in, pc);
        bool leaves = branch.returns || (!branch.through && branch.target - top > bottom - top);
        return !branch.links && (pc == bottom || (leaves && branch.tests));
    }
    if (in->kind == PPC_INTEGER)
        return in->name != PPC_mftbl && in->name != PPC_mftbu && in->name != PPC_mtxer;
    return in->kind == PPC_LOAD || in->name == PPC_sync;
}

bool ppc_is_idle_loop(Ppc *ppc, uint32_t pc) {
    uint32_t word;
    if (!ppc_fetch(ppc, pc, &word))
        return false;
    PpcInstruction in = ppc_decode(word);
    PpcBranch branch = ppc_branch(&in, pc);
    if (branch.through || !branch.stops || pc - branch.target >= 4 * PPC_LONGEST_IDLE_LOOP)
        return false;
    PpcSet inputs = {0}, written = {0};
    for (uint32_t at = branch.target; at != pc + 4; at += 4) {
        if (!ppc_fetch(ppc, at, &word))
            return false;
        in = ppc_decode(word);
        if (!only_looks(&in, at, branch.target, pc))
            return false;
        if (in.name == PPC_ori && in.a == in.d && !(word & 0xFFFF))
            continue;
        PpcEffects effects = ppc_effects(&in);
        inputs |= effects.reads & ~written;
        written |= effects.writes;
    }
    return !ppc_set_any(inputs & written);
}

bool ppc_load_leaks(Ppc *ppc, uint32_t pc, uint32_t word) {
    uint32_t before, after;
    return word >> 26 == OPCODE_LFD && ppc_fetch(ppc, pc - 4, &before) &&
           ppc_fetch(ppc, pc + 4, &after) && ppc_lfd_leaks(before, word, after);
}

static bool is_context_save(Ppc *ppc, uint32_t pc) {
    uint32_t stored = 0, word;
    for (int offset = -CONTEXT_REACH; offset <= CONTEXT_REACH; offset++) {
        if (!ppc_preview(ppc, pc + 4 * offset, &word))
            continue;
        PpcInstruction in = ppc_decode(word);
        if (in.name == PPC_stfd || in.name == PPC_stfdu)
            stored |= 1U << in.d;
    }
    return __builtin_popcount(stored) >= CONTEXT_STORES;
}

bool ppc_reads_status(Ppc *ppc, uint32_t pc, uint32_t word) {
    PpcInstruction in = ppc_decode(word);
    bool records = in.kind == PPC_SYSTEM && ppc_is_floating(&in) && word & 1;
    if (in.name != PPC_mffs || records)
        return records || in.name == PPC_mcrfs;
    PpcSite *site = ppc_use_site(ppc, pc);
    if (!(site->saw & PPC_SAW_CONTEXT) && is_context_save(ppc, pc))
        site->saw |= PPC_SAW_CONTEXT;
    return !(site->saw & PPC_SAW_CONTEXT);
}

/* Data among the code often looks like arithmetic with its Rc bit set, so that counts only if a
 * nearby branch tests CR1. Any that is missed here counts from when it first runs. */
static bool is_convincing(Ppc *ppc, uint32_t pc, uint32_t word) {
    PpcName name = ppc_decode(word).name;
    if (name == PPC_mffs || name == PPC_mcrfs)
        return !(word & (name == PPC_mffs ? 0x001FF800 : 0x0063F801)); /* Reserved bits. */
    for (uint32_t at = pc + 4; at < pc + 32 && ppc_preview(ppc, at, &word); at += 4) {
        PpcInstruction in = ppc_decode(word);
        if (in.name == PPC_illegal)
            break;
        if (in.name == PPC_mfcr || (in.name == PPC_bc && in.a / 4 == 1 && in.d < 16))
            return true;
    }
    return false;
}

void ppc_survey_code(Ppc *ppc, uint32_t pc, uint32_t size) {
    uint32_t physical = 0;
    for (uint32_t at = pc & ~3U; at - (pc & ~3U) < size && !ppc->keeps_status; at += 4) {
        if (at % PPC_PAGE == 0 || at == (pc & ~3U)) {
            PpcTranslation place = ppc_translate(ppc, at, PPC_EXECUTE, false);
            physical = place.fault ? at & 0x1FFFFFFF : place.physical;
        }
        if (!ppc_is_ram(ppc, physical, 4))
            return;
        uint32_t word = load_be32(ppc->ram + physical), primary = word >> 26;
        physical += 4;
        ppc->keeps_status = (primary == 63 || primary == 59 || primary == 4) &&
                            ppc_reads_status(ppc, at, word) && is_convincing(ppc, at, word);
    }
}
