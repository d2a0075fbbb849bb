/* What is known of the program as a whole: who branches where. */
#include "recomp/analyse/program.h"

#include "base/order.h"

#include <xxhash.h>

enum { LONGEST_SEARCH = 1 << 16 };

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

bool program_preview(const Program *program, uint32_t pc, Instruction *in) {
    return program->cpu->model->describe(program->cpu, pc, in);
}

/* An illegal word is left unfetched: it is more likely data, or a place that code has yet to fill.
 */
bool program_fetch(const Program *program, uint32_t pc, Instruction *in) {
    return program_preview(program, pc, in) && in->kind != INSTRUCTION_ILLEGAL &&
           cpu_fetch(program->cpu, pc, &in->word);
}

static void scan_page(Program *program, uint32_t page) {
    uint32_t word;
    if (map_get(&program->scanned, page) || !cpu_preview(program->cpu, page, &word))
        return;
    map_put(&program->scanned, page, program);
    for (uint32_t pc = page; pc != page + CPU_PAGE; pc += 4) {
        Instruction in;
        if (cpu_preview(program->cpu, pc, &word) &&
            program->convention->jump_opcodes >> (word >> 26) & 1 &&
            program_preview(program, pc, &in) && in.kind == INSTRUCTION_BRANCH &&
            !in.branch.conditional && in.branch.target != branch_end(&in.branch, pc))
            add(&program->callers, in.branch.target, pc)->called |= in.branch.links;
    }
}

void program_refresh(Program *program) {
    Cpu *cpu = program->cpu;
    map_clear(&program->functions, function_free);
    size_t count;
    const MachineRange *declared = machine_declared_code(program->machine, &count);
    for (const MachineRange *range = declared; count--; range++)
        for (uint64_t at = range->address & -CPU_PAGE; at < (uint64_t)range->address + range->size;
             at += CPU_PAGE)
            scan_page(program, (uint32_t)at);
    array_each(page, &cpu->site_pages) scan_page(program, *page);
    for (; program->targets_seen < cpu->used_targets.count; program->targets_seen++) {
        const CpuTarget *seen = &cpu->targets[cpu->used_targets.items[program->targets_seen]];
        Instruction in = {0};
        program_preview(program, seen->pc, &in);
        add(&program->targets, seen->pc, seen->target);
        add(&program->callers, seen->target, seen->pc)->called |= in.branch.links;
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

bool ranges_hash(Cpu *cpu, const UnitRange *ranges, size_t count, bool optimised, uint64_t *hash) {
    *hash = optimised && cpu->keeps_status;
    for (const UnitRange *range = ranges; count--; range++) {
        for (uint32_t pc = range->start; pc < range->end;) {
            uint32_t words[64], filled = 0;
            for (; filled < COUNT_OF(words) && pc < range->end; pc += 4) {
                if (!cpu_fetch(cpu, pc, &words[filled++]))
                    return false;
                if (cpu_is_hooked(cpu, pc))
                    *hash = XXH3_64bits_withSeed(&pc, sizeof pc, *hash);
            }
            *hash = XXH3_64bits_withSeed(words, 4 * filled, *hash);
        }
    }
    return true;
}
