#include "recomp/analyse/region.h"

/* A function that has given up this often keeps the blocks that have not run. */
enum { LAST_PRUNED_GENERATION = 5 };

Context *region_add_context(Region *region, Context settings) {
    Context *context = alloc_zeroed(1, sizeof *context);
    *context = settings;
    context->nodes = alloc_zeroed(context->function->blocks.count, sizeof(Node *));
    context->index = region->contexts.count;
    array_push(&region->contexts, context);
    return context;
}

static Node *find_node(Region *region, Context *context, const Block *block) {
    Node **slot = &context->nodes[block - context->function->blocks.items];
    if (*slot)
        return *slot;
    Node *node = *slot = alloc_zeroed(1, sizeof *node);
    *node = (Node){.context = context, .block = block, .weight = block->count * context->scale};
    node->live_in = node->live_out = SET_ALL;
    if (region->generation) {
        node->live_in = live_at(region->program, context->function, block->start, context->out);
        node->live_out = live_after(region->program, context->function, block, context->out);
    }
    region->size += block_length(block);
    array_push(&region->all, node);
    return node;
}

static bool is_pruned(const Region *region, double count) {
    return !count && region->generation && region->generation <= LAST_PRUNED_GENERATION;
}

/* An edge within the function. `count` is negative if the edge is the only way on. */
static Edge local_edge(Region *region, Node *node, uint32_t address, double count) {
    Context *context = node->context;
    const Block *to = function_block(context->function, address);
    Edge edge = {EDGE_JUMP, address, NULL, count < 0 ? node->weight : count * context->scale,
                 SET_ALL};
    if (region->generation)
        edge.live = live_at(region->program, context->function, address, context->out);
    if (is_pruned(region, count)) {
        edge.kind = EDGE_COLD;
    } else if (to && !(region->generation && to->loop_ticks && to != region->root->block)) {
        edge.kind = EDGE_NODE;
        edge.to = find_node(region, context, to);
    }
    return edge;
}

static void link_switch(Region *region, Node *node) {
    const Block *block = node->block;
    double rest = node->taken.weight;
    array_each(to, &block->cases) {
        bool listed = false;
        array_each(edge, &node->cases) listed |= edge->address == (*to)->start;
        if (listed)
            continue;
        double count = program_target_count(region->program, block->last, (*to)->start);
        Edge edge = local_edge(region, node, (*to)->start, count);
        rest -= edge.weight;
        if (edge.kind != EDGE_COLD)
            array_push(&node->cases, edge);
    }
    node->taken.weight = MAX(rest, 0);
    if (block->table_size && is_pruned(region, 0))
        node->taken.kind = EDGE_COLD;
}

static void link_node(Region *region, Node *node) {
    const Block *block = node->block;
    const Context *context = node->context;
    const CpuSite *site = cpu_site(region->program->cpu, block->last);
    bool conditional = block->kind != END_FALL && block->branch.conditional;
    double taken = conditional ? (double)site->taken : -1;
    if (block_falls_through(block))
        node->next = local_edge(region, node, block->end,
                                conditional && block->kind != END_CALL ? (double)site->passed : -1);
    node->taken =
        (Edge){EDGE_JUMP, block->branch.target, NULL, site->taken * context->scale, node->live_out};
    switch (block->kind) {
    case END_FALL:
    case END_NOWHERE: node->taken.kind = EDGE_NONE; break;
    case END_BRANCH: node->taken = local_edge(region, node, block->branch.target, taken); break;
    case END_CALL: node->taken.kind = EDGE_CALL; break;
    case END_SWITCH: link_switch(region, node); break;
    case END_TAIL: break;
    case END_RETURN:
        node->taken.kind = EDGE_RETURN;
        node->taken.live = context->out;
        if (context->caller) {
            Edge back = context->caller->next;
            back.weight = node->taken.weight;
            array_push(&node->cases, back);
        }
        break;
    }
}

Node *region_add_node(Region *region, Context *context, const Block *block) {
    size_t linked = region->all.count;
    Node *node = find_node(region, context, block);
    if (!region->root)
        region->root = node;
    for (; linked < region->all.count; linked++)
        link_node(region, region->all.items[linked]);
    return node;
}

/* After a call, `next` is reached only by a callee that is not in the region, or by no call. */
static bool is_followed(const Node *node, size_t index) {
    return index || node->block->kind != END_CALL || node->taken.kind == EDGE_CALL ||
           node->block->branch.conditional;
}

static void visit(Region *region, Node *node) {
    enum { OPEN = 1, CLOSED };
    node->order = OPEN;
    for (size_t i = node_edge_count(node); i--;) {
        Node *to = is_followed(node, i) ? node_edge(node, i)->to : NULL;
        if (!to)
            continue;
        to->ways_in++;
        if (!to->order)
            visit(region, to);
        else if (to->order == OPEN)
            to->heads_loop = true;
    }
    node->order = CLOSED;
    array_push(&region->order, node);
}

static void put_in_order(Region *region) {
    visit(region, region->root);
    Node **nodes = region->order.items;
    for (size_t i = 0, j = region->order.count - 1; i < j; i++, j--) {
        Node *node = nodes[i];
        nodes[i] = nodes[j];
        nodes[j] = node;
    }
    for (size_t i = 0; i < region->order.count; i++)
        nodes[i]->order = i + 1;
}

const Node *node_sequel(const Node *node) {
    const Branch *branch = &node->block->branch;
    if (node->block->kind == END_FALL || branch->conditional || branch->delayed)
        return NULL;
    const Node *to = !branch->through ? node->taken.to : NULL;
    if (branch->returns && node->cases.count && node->context->returns_surely)
        to = node->cases.items[0].to;
    return to && to->ways_in == 1 && to->order == node->order + 1 ? to : NULL;
}

Region *region_create(Program *program, Function *function, uint32_t root, unsigned generation) {
    Region *region = alloc_zeroed(1, sizeof *region);
    *region = (Region){.program = program, .generation = generation};
    Context outermost = {.function = function, .out = SET_ALL, .scale = 1};
    if (generation) {
        program_weigh(program, function);
        outermost.out = convention_live_out(program, function);
    }
    region_add_node(region, region_add_context(region, outermost), function_block(function, root));
    if (generation)
        region_inline_calls(region);
    put_in_order(region);
    return region;
}

void region_destroy(Region *region) {
    array_each(context, &region->contexts) {
        free((*context)->nodes);
        free(*context);
    }
    array_each(node, &region->all) {
        free((*node)->cases.items);
        free(*node);
    }
    free(region->contexts.items);
    free(region->all.items);
    free(region->order.items);
    free(region);
}

Ranges region_ranges(const Region *region) {
    Ranges ranges = {0};
    region->program->visit++;
    array_each(context, &region->contexts) {
        if (region->generation)
            live_add_ranges(region->program, (*context)->function, &ranges);
        else
            function_add_ranges((*context)->function, &ranges);
    }
    ranges_merge(&ranges);
    return ranges;
}
