/* Finds a function's blocks by following its branches from the entry. */
#include "recomp/analyse/trace.h"

#include "base/order.h"

/* Branches beyond this many instructions leave the function, to keep compilers quick. */
enum { LARGEST_FUNCTION = 6000 };

typedef struct Leader {
    uint32_t address;
    Trace *trace; /* Until it has been followed. */
    bool framed;
} Leader;

/* An instruction that has been reached. */
typedef struct Found {
    uint32_t address;
    Instruction in, slot;
    BlockEnd kind;
    Addresses cases;
    TraceValue table;
    uint32_t table_size;
    bool may_be_tail_call;
} Found;

typedef struct Search {
    Program *program;
    Function *function;
    Map leaders, seen;
    ARRAY(Leader *) work;
    ARRAY(Found) found;
} Search;

static void add_leader(Search *search, uint32_t address, const Trace *trace) {
    if (map_get(&search->leaders, address))
        return;
    Leader *leader = alloc_zeroed(1, sizeof *leader);
    *leader = (Leader){address, alloc_zeroed(1, sizeof *trace), trace_is_framed(trace)};
    *leader->trace = *trace;
    map_put(&search->leaders, address, leader);
    array_push(&search->work, leader);
}

static bool is_other_function(const Search *search, uint32_t address) {
    return address != search->function->entry && program_is_called(search->program, address);
}

static void find_cases(Search *search, Found *found, const Trace *trace) {
    const Program *program = search->program;
    trace_read_table(&found->table, program, found->address, &found->cases);
    array_each(target, &found->cases) {
        if (is_other_function(search, *target))
            found->cases.count = target - found->cases.items; /* A table of functions. */
    }
    found->table_size = found->cases.count;
    found->may_be_tail_call = !trace_has_frame(trace) && !found->table.value;
    bool complete = found->cases.count >= found->table.size;
    uint32_t home = program_container(program, found->address);
    array_each(target, program_targets(program, found->address)) {
        bool known = false;
        for (uint32_t i = 0; i < found->table_size; i++)
            known |= found->cases.items[i] == *target;
        complete &= known;
        if (!known && (trace_has_frame(trace) || program_container(program, *target) == home))
            array_push(&found->cases, *target);
    }
    if (!complete)
        found->table_size = 0;
    array_each(target, &found->cases) add_leader(search, *target, trace);
}

static void take_in(Search *search, const Instruction *in, uint32_t pc, Trace *trace) {
    trace_instruction(trace, search->program, in, pc);
    search->function->has_frame_pointer |= trace_is_framed(trace);
    search->function->frame_escapes |= trace->escapes;
}

static BlockEnd follow_branch(Search *search, Found *found, Trace *trace) {
    Branch branch = found->in.branch;
    uint32_t after = branch_end(&branch, found->address);
    found->table = *trace_value(trace, branch.through);
    if (branch.annuls)
        add_leader(search, after, trace);
    if (branch.delayed) {
        program_fetch(search->program, found->address + 4, &found->slot);
        found->slot.effects.maybe = branch.annuls;
        take_in(search, &found->slot, found->address + 4, trace);
    }
    if (branch.conditional)
        add_leader(search, after, trace);
    if (branch.links && (branch.through || branch.target != after)) {
        trace_call(trace);
        if (!is_other_function(search, after)) /* Or else the call never returns. */
            add_leader(search, after, trace);
        return END_CALL;
    }
    if (branch.returns)
        return END_RETURN;
    if (branch.through) {
        find_cases(search, found, trace);
        return END_SWITCH;
    }
    if (!branch.conditional && is_other_function(search, branch.target))
        return END_TAIL;
    add_leader(search, branch.target, trace);
    return END_BRANCH;
}

static void follow(Search *search, uint32_t pc, Trace *trace) {
    for (; !map_get(&search->seen, pc); pc += 4) {
        Found found = {.address = pc};
        if (search->found.count >= LARGEST_FUNCTION || pc + 4 == 0 ||
            !program_fetch(search->program, pc, &found.in))
            return;
        map_put(&search->seen, pc, search);
        take_in(search, &found.in, pc, trace);
        if (found.in.kind == INSTRUCTION_BRANCH)
            found.kind = follow_branch(search, &found, trace);
        else if (found.in.ends)
            found.kind = END_NOWHERE;
        array_push(&search->found, found);
        if (found.kind != END_FALL)
            return;
    }
}

Block *function_block(const Function *function, uint32_t address) {
    if (!function->blocks.count)
        return NULL;
    return bsearch(&address, function->blocks.items, function->blocks.count, sizeof(Block),
                   order_by_u32);
}

Block *block_successor(const Block *block, size_t index) {
    return index == 0 ? block->next : index == 1 ? block->taken : block->cases.items[index - 2];
}

static void add_code(Function *function, const Instruction *instruction) {
    function->code.items[function->code.count++] = *instruction;
    function->writes |= instruction->effects.writes;
}

/* A slot is part of its branch's block, even if it also starts another. */
static void make_blocks(Search *search) {
    Function *function = search->function;
    size_t count = search->found.count;
    array_each(found, &search->found) count += found->in.branch.delayed;
    array_reserve(&function->code, count);
    array_each(found, &search->found) {
        const Leader *leader = map_get(&search->leaders, found->address);
        if (leader)
            array_push(&function->blocks,
                       (Block){.start = found->address,
                               .code = function->code.items + function->code.count,
                               .framed = leader->framed});
        add_code(function, &found->in);
        if (found->in.branch.delayed)
            add_code(function, &found->slot);
        Block *block = &function->blocks.items[function->blocks.count - 1];
        block->last = found->address;
        block->end = branch_end(&found->in.branch, found->address);
        block->kind = found->kind;
        block->branch = found->in.branch;
    }
}

static void link_blocks(Search *search) {
    Function *function = search->function;
    Found *last = search->found.items;
    array_each(block, &function->blocks) {
        while (last->address != block->last)
            last++;
        if (block_falls_through(block))
            block->next = function_block(function, block->end);
        if (block->kind == END_BRANCH)
            block->taken = function_block(function, block->branch.target);
        block->table = last->table.table;
        block->table_load = last->table.load;
        block->table_size = last->table_size;
        block->may_be_tail_call = last->may_be_tail_call;
        array_each(target, &last->cases) {
            Block *to = function_block(function, *target);
            if (to)
                array_push(&block->cases, to);
            else
                block->table_size = 0;
        }
        free(last->cases.items);
    }
}

/* Numbers the blocks in reverse postorder. `*next` counts down. */
static void number_blocks(Block *block, uint32_t *next) { // NOLINT(misc-no-recursion)
    if (!block || block->order)
        return;
    block->order = UINT32_MAX;
    for (size_t i = block_successor_count(block); i--;)
        number_blocks(block_successor(block, i), next);
    block->order = (*next)--;
}

Function *program_function(Program *program, uint32_t entry) {
    Function *function = map_get(&program->functions, entry);
    if (function)
        return function;
    function = alloc_zeroed(1, sizeof *function);
    function->entry = entry;
    map_put(&program->functions, entry, function);

    Search search = {.program = program, .function = function};
    Trace trace = trace_begin(program->convention);
    add_leader(&search, entry, &trace);
    for (size_t i = 0; i < search.work.count; i++) {
        Leader *leader = search.work.items[i];
        follow(&search, leader->address, leader->trace);
        free(leader->trace);
    }
    if (search.found.count)
        qsort(search.found.items, search.found.count, sizeof(Found), order_by_u32);
    make_blocks(&search);
    link_blocks(&search);
    if (program->convention->refine)
        program->convention->refine(function);
    uint32_t last = function->blocks.count;
    number_blocks(function_block(function, entry), &last);

    map_clear(&search.leaders, free);
    map_clear(&search.seen, NULL);
    free(search.work.items);
    free(search.found.items);
    return function;
}

void function_free(void *pointer) {
    Function *function = pointer;
    array_each(block, &function->blocks) free(block->cases.items);
    for (unsigned depth = 0; depth <= FLOW_DEPTH; depth++)
        free(function->flows[depth]);
    free(function->blocks.items);
    free(function->code.items);
    free(function->constants);
    free(function);
}

void function_add_ranges(const Function *function, Ranges *ranges) {
    array_each(block, &function->blocks) {
        if (ranges->count && ranges->items[ranges->count - 1].end == block->start)
            ranges->items[ranges->count - 1].end = block->end;
        else
            array_push(ranges, (UnitRange){block->start, block->end});
    }
}
