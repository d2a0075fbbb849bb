/* Which registers may still be read, for each condition bit and each lane, and through calls. */
#include "recomp/analyse/program.h"

#define EVERYTHING ((Flow){SET_ALL, SET_ALL})

enum { SAMPLED_TARGETS = 8 };

static const Flow *solve(Program *program, Function *function, unsigned depth);

static Flow either(Flow a, Flow b) {
    return (Flow){a.reads | b.reads, a.through | b.through};
}

static Flow in_turn(Flow first, Flow then) {
    return (Flow){first.reads | (then.reads & first.through), first.through & then.through};
}

static Flow flow_at(const Function *function, const Flow *flows, const Block *block) {
    return block ? flows[block - function->blocks.items] : EVERYTHING;
}

static Flow summary(Program *program, uint32_t entry, unsigned depth) {
    if (!depth)
        return (Flow){convention_inputs(program->convention), SET_ALL};
    Function *function = program_function(program, entry);
    Flow flow = flow_at(function, solve(program, function, depth), function_block(function, entry));
    flow.reads &= ~function->only_saved;
    return flow;
}

/* The callees that have been seen show whether the call keeps to the convention. */
static Flow indirect_flow(Program *program, const Block *block, unsigned depth) {
    const Addresses *targets = program_targets(program, block->last);
    Flow flow = {convention_inputs(program->convention), SET_ALL};
    for (size_t i = 0; i < MIN(targets->count, SAMPLED_TARGETS); i++)
        flow.reads |= summary(program, targets->items[i], MIN(depth, 1)).reads;
    return targets->count ? flow : EVERYTHING;
}

/* A variadic function saves the floating-point arguments only if it is told that there are some. */
static Flow callee_flow(Program *program, const Block *block, unsigned depth) {
    Flow flow = block->branch.through ? indirect_flow(program, block, depth)
                                      : summary(program, block->branch.target, depth);
    for (uint32_t i = 0; i < block_length(block); i++)
        if (block->code[i].passes_no_floats && set_any(flow.reads & block->code[i].effects.writes))
            flow.reads[1] &= ~program->convention->arguments[1];
    return flow;
}

static Flow switch_flow(const Program *program, const Function *function, const Flow *flows,
                        const Block *block) {
    if (!block->table_size)
        return EVERYTHING;
    Flow flow = {0};
    if (block->may_be_tail_call)
        flow = (Flow){program->convention->arguments, SET_ALL};
    array_each(to, &block->cases) flow = either(flow, flow_at(function, flows, *to));
    return flow;
}

/* The flow from the end of a block on. */
static Flow flow_after(Program *program, const Function *function, const Flow *flows,
                       const Block *block, unsigned depth) {
    Flow next = flow_at(function, flows, block->next), taken = EVERYTHING;
    switch (block->kind) {
    case END_FALL: return next;
    case END_NOWHERE: return EVERYTHING;
    case END_BRANCH: taken = flow_at(function, flows, block->taken); break;
    case END_RETURN: taken = (Flow){SET_NONE, SET_ALL}; break;
    case END_TAIL: taken = summary(program, block->branch.target, depth - 1); break;
    case END_SWITCH: taken = switch_flow(program, function, flows, block); break;
    case END_CALL:
        taken = in_turn(callee_flow(program, block, depth - 1), next);
        /* The callee may return elsewhere, as longjmp does. */
        taken.through |= program->convention->preserved;
        break;
    }
    return block->branch.conditional ? either(taken, next) : taken;
}

static void find_own_flow(const Program *program, Block *block) {
    block->own = (Flow){SET_NONE, SET_ALL};
    for (uint32_t i = block_length(block); i--;) {
        block->own.reads = live_before(program, &block->code[i], block->own.reads);
        block->own.through &= ~effects_overwrite(&block->code[i].effects);
    }
}

static const Flow *solve(Program *program, Function *function, unsigned depth) {
    if (function->flows[depth])
        return function->flows[depth];
    size_t count = function->blocks.count;
    Flow *flows = function->flows[depth] = alloc_zeroed(count + 1, sizeof *flows);
    const Block **order = alloc_zeroed(count + 1, sizeof(const Block *));
    array_each(block, &function->blocks) {
        find_own_flow(program, block);
        order[block->order] = block;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = count; i && order[i]; i--) {
            Flow *flow = &flows[order[i] - function->blocks.items];
            Flow now =
                in_turn(order[i]->own, flow_after(program, function, flows, order[i], depth));
            changed |= set_any((now.reads ^ flow->reads) | (now.through ^ flow->through));
            *flow = now;
        }
    }
    free(order);
    return flows;
}

static RegisterSet resolve(const Program *program, Flow flow, RegisterSet out) {
    if (program_is_strict(program))
        return SET_ALL;
    return flow.reads | (flow.through & out) | program->convention->always_live;
}

RegisterSet live_at(Program *program, Function *function, uint32_t address, RegisterSet out) {
    const Flow *flows = solve(program, function, FLOW_DEPTH);
    return resolve(program, flow_at(function, flows, function_block(function, address)), out);
}

RegisterSet live_after(Program *program, Function *function, const Block *block, RegisterSet out) {
    const Flow *flows = solve(program, function, FLOW_DEPTH);
    return resolve(program, flow_after(program, function, flows, block, FLOW_DEPTH), out);
}

static void add_ranges(Program *program, Function *function, unsigned depth, Ranges *ranges) {
    if (function->visit != program->visit) {
        function->visit = program->visit;
        function->visit_depth = 0;
        function_add_ranges(function, ranges);
    }
    if (depth <= function->visit_depth)
        return;
    function->visit_depth = depth;
    array_each(block, &function->blocks) {
        if (depth > 1 && !block->branch.through &&
            (block->kind == END_CALL || block->kind == END_TAIL))
            add_ranges(program, program_function(program, block->branch.target), depth - 1, ranges);
    }
}

void live_add_ranges(Program *program, Function *function, Ranges *ranges) {
    add_ranges(program, function, FLOW_DEPTH, ranges);
}
