/* What is recognised in the instruction stream, alike for every tier: idle loops, and a missing
 * interlock. */
#include "cpu/ppc/internal.h"

enum { OPCODE_LFD = 50 };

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
