/* Loops that only poll, which every tier of every CPU recognises alike. */
#include "cpu/cpu.h"

static bool fetch(Cpu *cpu, uint32_t pc, Instruction *in) {
    return cpu->model->describe(cpu, pc, in) && cpu_fetch(cpu, pc, &in->word);
}

typedef struct Loop {
    Cpu *cpu;
    uint32_t top, bottom;
} Loop;

static bool leaves(const Loop *loop, const Instruction *in) {
    const Branch *branch = &in->branch;
    return in->kind == INSTRUCTION_BRANCH && !branch->links &&
           (branch->returns ||
            (!branch->through && branch->target - loop->top > loop->bottom - loop->top));
}

/* Where the one way round goes on after a branch before the last; 0 if there is no such one way.
 * Unoptimised code hops forward over the jump that leaves. */
static uint32_t way_round(const Loop *loop, const Instruction *in, uint32_t pc) {
    const Branch *branch = &in->branch;
    uint32_t after = branch_end(branch, pc);
    if (leaves(loop, in))
        return branch->conditional ? after : 0;
    if (branch->links || branch->through || branch->target < after)
        return 0;
    Instruction next;
    bool only_way = !branch->conditional || (fetch(loop->cpu, after, &next) &&
                                             leaves(loop, &next) && !next.branch.conditional);
    return only_way ? branch->target : 0;
}

static bool does_nothing(const Formula *formula) {
    return formula->kind == FORMULA_OR && formula->to == formula->a && !formula->number;
}

static void note_effects(const Instruction *in, RegisterSet *inputs, RegisterSet *written) {
    if (does_nothing(&in->formula))
        return;
    *inputs |= in->effects.reads & ~*written;
    *written |= in->effects.writes;
}

bool cpu_is_idle_loop(Cpu *cpu, uint32_t pc) {
    Instruction in, slot;
    if (!fetch(cpu, pc, &in) || in.branch.through || in.branch.links || !in.branch.stops ||
        pc - in.branch.target >= 4 * CPU_LONGEST_IDLE_LOOP)
        return false;
    Loop loop = {cpu, in.branch.target, pc};
    RegisterSet inputs = {0}, written = {0};
    for (uint32_t at = loop.top, next; at - loop.top <= pc - loop.top && fetch(cpu, at, &in);
         at = next) {
        bool branches = in.kind == INSTRUCTION_BRANCH;
        next = !branches ? at + 4 : at == pc ? loop.top : way_round(&loop, &in, at);
        if (branches ? !next && at != pc : !in.only_looks)
            return false;
        note_effects(&in, &inputs, &written);
        if (in.branch.delayed && !(in.branch.annuls && next != in.branch.target)) {
            if (!fetch(cpu, at + 4, &slot) || !slot.only_looks)
                return false;
            note_effects(&slot, &inputs, &written);
        }
        if (at == pc)
            return !set_any(inputs & written);
    }
    return false;
}
