#include "recomp/movable.h"

#include <xxhash.h>

enum {
    SHORTEST = 3,
    IMMEDIATE = 0xFFFF,
    OFFSET = 0x03FFFFFC,
    ABSOLUTE = 1 << 1,
};

bool movable_is_worthwhile(const Program *program, const Function *function) {
    array_each(instruction, &function->code) {
        const PpcInstruction *in = &instruction->decoded;
        if ((in->name == PPC_b || in->name == PPC_bc) && in->word & ABSOLUTE)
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

uint32_t movable_field(uint32_t word, uint32_t pc, const UnitRange *ranges, size_t count) {
    PpcInstruction in = ppc_decode(word);
    if (in.name == PPC_b)
        return find_range(ranges, count, ppc_branch(&in, pc).target) ? 0 : OFFSET;
    bool displaced = (in.kind == PPC_LOAD || in.kind == PPC_STORE) && !ppc_access(&in).indexed;
    bool adds = displaced || in.name == PPC_addi || in.name == PPC_addis;
    return (adds && in.a != 1) || (in.name == PPC_ori && in.a) ? IMMEDIATE : 0;
}

static uint64_t add(uint64_t hash, uint32_t word) {
    return XXH3_64bits_withSeed(&word, sizeof word, hash);
}

uint64_t movable_key_add(uint64_t key, uint32_t word) {
    return add(key, word & ~movable_field(word, 0, NULL, 0));
}

uint64_t movable_key(Ppc *ppc, uint32_t root, const UnitRange *ranges, size_t count) {
    uint32_t words = MIN((find_range(ranges, count, root)->end - root) / 4, MOVABLE_KEY_WORDS),
             word = 0;
    uint64_t key = 0;
    for (uint32_t i = 0; i < words && cpu_preview(&ppc->base, root + 4 * i, &word); i++)
        key = movable_key_add(key, word);
    return key;
}

bool movable_hash(Ppc *ppc, const UnitRange *ranges, size_t count, uint32_t shift, uint64_t *hash) {
    *hash = 0;
    for (size_t i = 0; i < count; i++) {
        if (ranges[i].end + shift < ranges[i].start + shift)
            return false;
        for (uint32_t pc = ranges[i].start, word; pc < ranges[i].end; pc += 4) {
            if (!cpu_preview(&ppc->base, pc + shift, &word))
                return false;
            uint32_t field = movable_field(word, pc, ranges, count);
            *hash = add(*hash + field, word & ~field);
        }
    }
    return true;
}

UnitFunction *movable_copy(Ppc *ppc, const UnitFunction *function, uint32_t shift) {
    uint64_t hash;
    if (!movable_hash(ppc, function->ranges, function->range_count, shift, &hash) ||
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
    ranges_hash(ppc, ranges, copy->range_count, false, &copy->hash);
    return copy;
}
