#include "cpu/rsp/internal.h"
#include "cpu/rsp/meaning.h"

#define CASE(name, group, number, kind, ...)                                                       \
    case RSP_OP_##name: {                                                                          \
        __VA_ARGS__;                                                                               \
        if (RSP_##kind == RSP_BRANCH || RSP_##kind == RSP_JUMP)                                    \
            x->target = rsp_target(RSP_##kind, word, pc);                                          \
        if (RSP_##kind == RSP_INDIRECT)                                                            \
            arrive(chip, x->target &= RSP_PC_MASK);                                                \
    } break;

static void arrive(RspChip *chip, uint32_t pc) {
    if (chip->arrivals)
        chip->arrivals[pc / 4] = true;
}

/* NOLINTBEGIN(bugprone-branch-clone,misc-redundant-expression): rows are alike. */
RSP_INLINE void run_instruction(RspChip *chip, RspStep *x, uint32_t pc) {
    uint32_t word = load_be32(chip->imem + pc);
    switch (rsp_op_at(chip, pc)) {
        RSP_ROWS(CASE)
    default: break;
    }
}
/* NOLINTEND(bugprone-branch-clone,misc-redundant-expression) */

bool rsp_interpret(RspChip *chip, const RspUnit *unit) {
    RspCore *core = &chip->core;
    uint32_t pc = core->scalar.pc, next = core->scalar.next;
    int32_t left = core->left;
    bool finished;
    arrive(chip, pc);
    for (;;) {
        RspStep step = {.c = core, .dmem = chip->dmem};
        run_instruction(chip, &step, pc);
        left--;
        uint32_t from = pc;
        pc = next;
        next = step.taken ? step.target : (pc + 4) & RSP_PC_MASK;
        if (RSP_LIKELY(pc == from + 4 && !step.requested))
            continue;
        finished = step.requested || (pc <= from && left <= 0);
        if (finished || (unit && unit->marks[pc / 4] & RSP_ENTRY))
            break;
    }
    chip->interpreted += core->left - left;
    core->left = left;
    core->scalar.pc = pc;
    core->scalar.next = next;
    return finished;
}
