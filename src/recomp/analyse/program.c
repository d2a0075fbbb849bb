/* What is known of the program as a whole: who branches where. */
#include "recomp/analyse/program.h"

#include "base/order.h"

#include <xxhash.h>

enum { LONGEST_SEARCH = 1 << 16, OPCODE_B = 18 };

typedef struct Branches {
    Addresses addresses;
    bool called;
} Branches;

static Branches *add(Map *map, uint32_t key, uint32_t address) {
    Branches *branches = map_get(map, key);
    if (!branches)
        map_put(map, key, branches = alloc_zeroed(1, sizeof *branches));
    array_push(&branches->addresses, address);
    return branches;
}

static void free_branches(void *branches) {
    free(((Branches *)branches)->addresses.items);
    free(branches);
}

static const Addresses *find(const Map *map, uint32_t key) {
    static const Addresses none;
    const Branches *branches = map_get(map, key);
    return branches ? &branches->addresses : &none;
}

const Addresses *program_callers(const Program *program, uint32_t address) {
    return find(&program->callers, address);
}

const Addresses *program_targets(const Program *program, uint32_t pc) {
    return find(&program->targets, pc);
}

bool program_is_called(const Program *program, uint32_t address) {
    const Branches *branches = map_get(&program->callers, address);
    return branches && branches->called;
}

uint32_t program_container(const Program *program, uint32_t address) {
    for (uint32_t back = 0; back < LONGEST_SEARCH; back += 4)
        if (program_is_called(program, address - back))
            return address - back;
    return 0;
}

/* An illegal word is left unfetched: it is more likely data, or a place that code has yet to fill.
 */
bool program_fetch(const Program *program, uint32_t pc, PpcInstruction *in) {
    uint32_t word;
    if (!cpu_preview(&program->ppc->base, pc, &word))
        return false;
    *in = ppc_decode(word);
    return in->name != PPC_illegal && cpu_fetch(&program->ppc->base, pc, &word);
}

static void scan_page(Program *program, uint32_t page) {
    uint32_t word;
    if (map_get(&program->scanned, page) || !cpu_preview(&program->ppc->base, page, &word))
        return;
    map_put(&program->scanned, page, program);
    for (uint32_t pc = page; pc != page + CPU_PAGE; pc += 4) {
        if (!cpu_preview(&program->ppc->base, pc, &word) || word >> 26 != OPCODE_B)
            continue;
        PpcInstruction in = ppc_decode(word);
        PpcBranch branch = ppc_branch(&in, pc);
        if (branch.target != pc + 4)
            add(&program->callers, branch.target, pc)->called |= branch.links;
    }
}

void program_refresh(Program *program) {
    Ppc *ppc = program->ppc;
    map_clear(&program->functions, function_free);
    size_t count;
    const MachineRange *declared = machine_declared_code(program->machine, &count);
    for (const MachineRange *range = declared; count--; range++)
        for (uint64_t at = range->address & -CPU_PAGE; at < (uint64_t)range->address + range->size;
             at += CPU_PAGE)
            scan_page(program, (uint32_t)at);
    array_each(page, &ppc->base.site_pages) scan_page(program, *page);
    for (; program->targets_seen < ppc->base.used_targets.count; program->targets_seen++) {
        const CpuTarget *seen =
            &ppc->base.targets[ppc->base.used_targets.items[program->targets_seen]];
        uint32_t word = 0;
        cpu_preview(&ppc->base, seen->pc, &word);
        add(&program->targets, seen->pc, seen->target);
        add(&program->callers, seen->target, seen->pc)->called |= word & 1;
    }
}

static bool is_same(void *context, void *value) {
    return context == value;
}

void program_code_changed(Program *program, MachineRange range) {
    static char stale;
    map_clear(&program->functions, function_free);
    if (map_get(&program->scanned, range.address & -CPU_PAGE)) {
        map_put(&program->scanned, range.address & -CPU_PAGE, &stale);
        map_sweep(&program->scanned, is_same, &stale);
    }
}

void program_clear(Program *program) {
    map_clear(&program->functions, function_free);
    map_clear(&program->callers, free_branches);
    map_clear(&program->targets, free_branches);
    map_clear(&program->scanned, NULL);
}

void ranges_merge(Ranges *ranges) {
    if (!ranges->count)
        return;
    qsort(ranges->items, ranges->count, sizeof *ranges->items, order_by_u32);
    UnitRange *last = ranges->items;
    array_each(range, ranges) {
        if (range->start > last->end)
            *++last = *range;
        last->end = MAX(last->end, range->end);
    }
    ranges->count = last - ranges->items + 1;
}

bool ranges_hash(Ppc *ppc, const UnitRange *ranges, size_t count, bool optimised, uint64_t *hash) {
    *hash = optimised && ppc->base.keeps_status;
    for (const UnitRange *range = ranges; count--; range++) {
        for (uint32_t pc = range->start; pc < range->end;) {
            uint32_t words[64], filled = 0;
            for (; filled < COUNT_OF(words) && pc < range->end; pc += 4)
                if (!cpu_fetch(&ppc->base, pc, &words[filled++]))
                    return false;
            *hash = XXH3_64bits_withSeed(words, 4 * filled, *hash);
        }
    }
    return true;
}
