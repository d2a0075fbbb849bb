/* The GPRs that hold the same value whenever a block starts, if callees keep what they should.
 * Optimised code tests each before it relies on it. */
#include "recomp/analyse/program.h"

bool constant_result(const PpcInstruction *in, const Constants *before, uint32_t *value) {
    unsigned source = in->name == PPC_addi || in->name == PPC_addis ? in->a : in->d;
    uint32_t operand = before->values[source];
    bool known = before->known >> source & 1;
    switch (in->name) {
    case PPC_addi: *value = (source ? operand : 0) + (int16_t)in->word; return known || !source;
    case PPC_addis: *value = (source ? operand : 0) + (in->word << 16); return known || !source;
    case PPC_ori: *value = operand | (in->word & 0xFFFF); return known;
    case PPC_or: *value = operand; return known && in->d == in->b;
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

static Constants run_block(const Block *block, Constants constants) {
    for (uint32_t i = 0; i < block_length(block); i++) {
        const Decoded *instruction = &block->code[i];
        uint32_t value, written = instruction->effects.opaque ? ~convention_preserved()[0] : 0;
        written |= instruction->effects.writes[0];
        bool known = constant_result(&instruction->decoded, &constants, &value);
        constants.known &= ~written;
        if (known) {
            constants.known |= written;
            constants.values[__builtin_ctz(written)] = value;
        }
    }
    if (block->kind == END_CALL)
        constants.known &= convention_preserved()[0];
    return constants;
}

/* The small-data pointers are taken to be always as they are now. */
static Constants on_entry(const Program *program) {
    Constants constants = {0};
    for (unsigned r = 2; r <= 13; r += 11) {
        constants.values[r] = program->ppc->core.cpu.gpr[r];
        if (constants.values[r] - CPU_DIRECT_BASE < program->ppc->base.ram_end)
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
        Constants after = run_block(block, all[block - blocks]);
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
