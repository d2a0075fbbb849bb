/* The GPRs that hold the same value whenever a block starts, if callees keep what they should.
 * Optimised code tests each before it relies on it. */
#include "recomp/analyse/program.h"

bool constant_result(const Formula *formula, const Constants *before, uint32_t *value) {
    bool absent = formula->a == NO_REGISTER;
    if (!formula->kind || formula->to >= REGISTER_FLAGS ||
        !(absent || (formula->a < REGISTER_FLAGS && before->known >> formula->a & 1)))
        return false;
    uint32_t operand = absent ? 0 : before->values[formula->a];
    switch (formula->kind) {
    case FORMULA_MOVE: *value = operand; return true;
    case FORMULA_ADD: *value = operand + formula->number; return formula->b == NO_REGISTER;
    case FORMULA_OR: *value = operand | formula->number; return true;
    default: return false;
    }
}

bool constants_meet(Constants *constants, const Constants *other) {
    uint32_t before = constants->known;
    constants->known &= other->known;
    for (uint32_t rest = constants->known; rest; rest &= rest - 1) {
        unsigned r = __builtin_ctz(rest);
        if (constants->values[r] != other->values[r])
            constants->known &= ~(1U << r);
    }
    return constants->known != before;
}

static Constants run_block(const Convention *convention, const Block *block, Constants constants) {
    for (uint32_t i = 0; i < block_length(block); i++) {
        const Instruction *instruction = &block->code[i];
        uint32_t value, written = instruction->effects.opaque ? ~convention->preserved[0] : 0;
        written |= instruction->effects.writes[0];
        bool known = constant_result(&instruction->formula, &constants, &value) &&
                     !instruction->effects.maybe;
        constants.known &= ~written;
        if (known) {
            constants.known |= 1U << instruction->formula.to;
            constants.values[instruction->formula.to] = value;
        }
    }
    if (block->kind == END_CALL)
        constants.known &= convention->preserved[0];
    return constants;
}

/* The small-data pointers are taken to be always as they are now. */
static Constants on_entry(const Program *program) {
    Constants constants = {0};
    set_each(r, (RegisterSet){program->convention->small_data}) {
        constants.values[r] = program->convention->read_register(program->cpu, r);
        if (constants.values[r] - CPU_DIRECT_BASE < program->cpu->ram_end)
            constants.known |= 1U << r;
    }
    return constants;
}

const Constants *function_constants(Program *program, Function *function, const Block *wanted) {
    Block *blocks = function->blocks.items;
    if (function->constants)
        return &function->constants[wanted - blocks];
    size_t count = function->blocks.count;
    Constants *all = function->constants = alloc_zeroed(count, sizeof *all);
    bool *reached = alloc_zeroed(count, sizeof *reached);
    ARRAY(const Block *) work = {0};
    array_push(&work, function_block(function, function->entry));
    all[work.items[0] - blocks] = on_entry(program);
    reached[work.items[0] - blocks] = true;
    while (work.count) {
        const Block *block = work.items[--work.count];
        Constants after = run_block(program->convention, block, all[block - blocks]);
        for (size_t i = 0; i < block_successor_count(block); i++) {
            const Block *to = block_successor(block, i);
            if (!to || (reached[to - blocks] && !constants_meet(&all[to - blocks], &after)))
                continue;
            if (!reached[to - blocks])
                all[to - blocks] = after;
            reached[to - blocks] = true;
            array_push(&work, to);
        }
    }
    free(work.items);
    free(reached);
    return &all[wanted - blocks];
}
