/* Loops that only poll, which every tier of every CPU recognises alike. */
#include "cpu/cpu.h"

static bool fetch(Cpu *cpu, uint32_t pc, Instruction *in) {
    return cpu->model->describe(cpu, pc, in) && cpu_fetch(cpu, pc, &in->word);
}

static bool only_looks(const Instruction *in, uint32_t pc, uint32_t top, uint32_t bottom) {
    if (in->kind != INSTRUCTION_BRANCH)
        return in->only_looks;
    const Branch *branch = &in->branch;
    bool leaves = branch->returns || (!branch->through && branch->target - top > bottom - top);
    return !branch->links && (pc == bottom || (leaves && branch->conditional));
}

static bool does_nothing(const Formula *formula) {
    return formula->kind == FORMULA_OR && formula->to == formula->a && !formula->number;
}

bool cpu_is_idle_loop(Cpu *cpu, uint32_t pc) {
    Instruction in;
    if (!fetch(cpu, pc, &in))
        return false;
    Branch branch = in.branch;
    if (branch.through || !branch.stops || pc - branch.target >= 4 * CPU_LONGEST_IDLE_LOOP)
        return false;
    RegisterSet inputs = {0}, written = {0};
    bool annulled = false; /* The slot of a branch that leaves the loop. */
    for (uint32_t at = branch.target; at != pc + (branch.delayed ? 8 : 4); at += 4) {
        if (!fetch(cpu, at, &in) || !(annulled || only_looks(&in, at, branch.target, pc)))
            return false;
        if (!annulled && !does_nothing(&in.formula)) {
            inputs |= in.effects.reads & ~written;
            written |= in.effects.writes;
        }
        annulled = in.branch.annuls && at != pc;
    }
    return !set_any(inputs & written);
}
