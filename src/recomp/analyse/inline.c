/* Chooses the calls that a region takes in, by the profile. An indirect call takes in its usual
 * targets, each behind a comparison. */
#include "recomp/analyse/region.h"

/* Sizes are in instructions that have run. */
enum {
    LARGEST_REGION = 1500,
    LARGEST_CALLEE = 400,
    SMALL_CALLEE = 16, /* No more code than the call. */
    MOST_TARGETS = 8,
    MOST_COPIES = 3, /* Of one function within itself. */
    DEEPEST = 8,
    CALL_COST = 24,
};

/* A callee must save this share of the region's time for each of its instructions. */
static const double LEAST_GAIN = 1e-4;

typedef struct Candidate {
    Node *node;
    Function *callee;
    double weight;
} Candidate;

typedef struct Inliner {
    Region *region;
    ARRAY(Candidate) candidates;
    size_t examined;
    double ticks;
} Inliner;

static void consider(Inliner *inliner, Node *node, uint32_t target, double weight) {
    Program *program = inliner->region->program;
    if (!(weight > 0) || cpu_is_hooked(program->cpu, target)) /* A hook may return for it. */
        return;
    Function *callee = program_function(program, target);
    program_weigh(program, callee);
    unsigned copies = 0, depth = 0;
    for (const Context *context = node->context; context; context = context->parent, depth++)
        copies += context->function == callee;
    if (callee->hot_size && callee->hot_size <= LARGEST_CALLEE && !callee->has_long_loop &&
        copies < MOST_COPIES && depth < DEEPEST)
        array_push(&inliner->candidates, (Candidate){node, callee, weight});
}

static void examine_new_nodes(Inliner *inliner) {
    Program *program = inliner->region->program;
    for (; inliner->examined < inliner->region->all.count; inliner->examined++) {
        Node *node = inliner->region->all.items[inliner->examined];
        const Block *block = node->block;
        inliner->ticks += node->weight * block_length(block);
        if (block->kind != END_CALL && block->kind != END_TAIL &&
            (block->kind != END_SWITCH || block->cases.count))
            continue;
        if (!block->branch.through)
            consider(inliner, node, block->branch.target, node->taken.weight);
        else
            array_each(target, program_targets(program, block->last)) {
                double count = program_target_count(program, block->last, *target);
                consider(inliner, node, *target, count * node->context->scale);
            }
    }
}

static bool writes_link_register(const Program *program, const Function *function) {
    array_each(instruction, &function->code) {
        if (set_has(instruction->effects.writes, program->convention->link) ||
            instruction->effects.opaque)
            return true;
    }
    return false;
}

static Context make_context(Program *program, const Candidate *candidate) {
    Node *node = candidate->node;
    Function *callee = candidate->callee;
    Context context = *node->context; /* A tail call returns as its caller would have. */
    if (node->block->kind == END_CALL) {
        context.caller = node;
        context.out = node->next.live;
        context.returns_surely = true;
    }
    context.function = callee;
    context.parent = node->context;
    context.scale = candidate->weight / callee->calls;
    context.returns_surely &= !writes_link_register(program, callee);
    RegisterSet anywhere = convention_live_out(program, callee);
    if (!context.returns_surely)
        context.out |= anywhere;
    if (context.caller)
        context.out &= ~convention_scratch(program, callee, context.caller->block->end);
    return context;
}

static void take_in(Region *region, const Candidate *candidate) {
    Node *node = candidate->node;
    Function *callee = candidate->callee;
    Context *context = region_add_context(region, make_context(region->program, candidate));
    Node *entry = region_add_node(region, context, function_block(callee, callee->entry));
    Edge edge = {EDGE_NODE, callee->entry, entry, candidate->weight, entry->live_in};
    if (!node->block->branch.through) {
        node->taken = edge;
        return;
    }
    array_push(&node->cases, edge);
    node->taken.weight = MAX(node->taken.weight - candidate->weight, 0);
    if (node->cases.count == program_targets(region->program, node->block->last)->count &&
        region->generation <= 2)
        node->taken.kind = EDGE_COLD;
}

static double gain(const Candidate *candidate) {
    return candidate->weight * CALL_COST / candidate->callee->hot_size;
}

void region_inline_calls(Region *region) {
    Inliner inliner = {.region = region};
    examine_new_nodes(&inliner);
    while (inliner.candidates.count) {
        Candidate *best = inliner.candidates.items;
        array_each(candidate, &inliner.candidates) {
            if (gain(candidate) > gain(best))
                best = candidate;
        }
        Candidate chosen = *best;
        *best = inliner.candidates.items[--inliner.candidates.count];
        uint32_t size = chosen.callee->hot_size;
        if (region->size + size > LARGEST_REGION || chosen.node->cases.count >= MOST_TARGETS ||
            (size > SMALL_CALLEE && gain(&chosen) < LEAST_GAIN * inliner.ticks))
            continue;
        take_in(region, &chosen);
        examine_new_nodes(&inliner);
    }
    free(inliner.candidates.items);
}
