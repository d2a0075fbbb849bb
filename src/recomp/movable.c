#include "recomp/movable.h"

#include <xxhash.h>

enum { SHORTEST = 3 };

bool movable_is_worthwhile(const Program *program, const Function *function) {
    array_each(instruction, &function->code) {
        if (instruction->is_pinned)
            return false;
    }
    return function->code.count >= SHORTEST &&
           !machine_is_declared(program->machine, function->entry);
}

static const UnitRange *find_range(const UnitRange *ranges, size_t count, uint32_t address) {
    for (const UnitRange *range = ranges; count--; range++)
        if (address >= range->start && address < range->end)
            return range;
    return NULL;
}

bool movable_stays_within(const Instruction *in, const UnitRange *ranges, size_t count,
                          uint32_t shift) {
    return in->kind == INSTRUCTION_BRANCH && !in->branch.through &&
           find_range(ranges, count, in->branch.target - shift);
}

static uint64_t add(uint64_t hash, uint32_t word) {
    return XXH3_64bits_withSeed(&word, sizeof word, hash);
}

bool movable_key_add(Cpu *cpu, uint32_t pc, uint64_t *key) {
    Instruction in;
    if (!cpu->model->describe(cpu, pc, &in))
        return false;
    *key = add(*key, in.word & ~in.patchable);
    return true;
}

uint64_t movable_key(Cpu *cpu, uint32_t root, const UnitRange *ranges, size_t count) {
    uint32_t words = MIN((find_range(ranges, count, root)->end - root) / 4, MOVABLE_KEY_WORDS);
    uint64_t key = 0;
    for (uint32_t i = 0; i < words; i++)
        movable_key_add(cpu, root + 4 * i, &key);
    return key;
}

bool movable_hash(Cpu *cpu, const UnitRange *ranges, size_t count, uint32_t shift, uint64_t *hash) {
    *hash = 0;
    for (size_t i = 0; i < count; i++) {
        if (ranges[i].end + shift < ranges[i].start + shift)
            return false;
        for (uint32_t pc = ranges[i].start + shift; pc < ranges[i].end + shift; pc += 4) {
            Instruction in;
            if (!cpu->model->describe(cpu, pc, &in))
                return false;
            bool within = movable_stays_within(&in, ranges, count, shift);
            *hash = add(*hash + (within ? in.branch.target - pc : in.patchable) + in.hooked,
                        in.word & ~in.patchable);
        }
    }
    return true;
}

UnitFunction *movable_copy(Cpu *cpu, const UnitFunction *function, uint32_t shift) {
    uint64_t hash;
    if (!movable_hash(cpu, function->ranges, function->range_count, shift, &hash) ||
        hash != function->hash)
        return NULL;
    UnitFunction *copy = alloc_zeroed(1, sizeof *copy + function->range_count * sizeof(UnitRange) +
                                             function->entry_count * sizeof(uint32_t));
    UnitRange *ranges = (UnitRange *)(copy + 1);
    uint32_t *entries = (uint32_t *)(ranges + function->range_count);
    for (uint32_t i = 0; i < function->range_count; i++)
        ranges[i] = (UnitRange){function->ranges[i].start + shift, function->ranges[i].end + shift};
    for (uint32_t i = 0; i < function->entry_count; i++)
        entries[i] = function->entries[i] + shift;
    *copy = *function;
    copy->root += shift;
    copy->ranges = ranges;
    copy->entries = entries;
    ranges_hash(cpu, ranges, copy->range_count, false, &copy->hash);
    return copy;
}
