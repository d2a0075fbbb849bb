/* The end of a block: its branch, the stop that may follow, and each edge. */
#include "recomp/emit/emitter.h"

static void follow(Emitter *e, const Edge *edge, const char *address);

static void open_scope(Emitter *e, const char *head) {
    emit_line(e, "%s {", head);
    e->indent++;
}

static void close_scope(Emitter *e, const State *before) {
    e->indent--;
    emit_line(e, "}");
    e->state = *before;
}

static void leave(Emitter *e, const char *how, const char *address, RegisterSet live,
                  bool unwinding) {
    registers_store(e, live, unwinding);
    emit_line(e, "%s(%d, %s);", how, e->state.layout.ticks, address);
}

static void emit_call(Emitter *e, const Edge *edge, const char *address) {
    const Block *block = e->node->block;
    bool recursive = e->region->generation && !block->branch.through &&
                     edge->address == e->region->root->block->start;
    registers_store(e, edge->live, false);
    emit_line(e, "CALL(%d, %s, %s, %s);", e->state.layout.ticks, recursive ? e->name : "enter",
              address, emit_address(e, block->end).s);
    e->state.layout.ticks = 0;
    registers_forget_all(e);
    Edge back = e->node->next;
    back.weight = edge->weight;
    follow(e, &back, NULL);
}

/* `address` is the target if the edge does not know it. */
static void follow(Emitter *e, const Edge *edge, const char *address) {
    Text known = emit_address(e, edge->address);
    address = address ? address : known.s;
    switch (edge->kind) {
    case EDGE_NODE:
        if (!e->region->generation && edge->to->block->order <= e->node->block->order) {
            emit_line(e, "if (SITE(%s)->best != %s)", known.s, e->name);
            emit_line(e, "    JUMP(%d, %s);", e->state.layout.ticks, known.s);
        }
        edge_to_node(e, edge->to, edge->weight);
        break;
    case EDGE_COLD: leave(e, "GIVE_UP", address, edge->live, true); break;
    case EDGE_JUMP: leave(e, "JUMP", address, edge->live, false); break;
    case EDGE_RETURN: leave(e, "LEAVE", address, edge->live, false); break;
    case EDGE_CALL: emit_call(e, edge, address); break;
    case EDGE_NONE: emit_line(e, "__builtin_unreachable();"); break;
    }
}

static Text with_odds(const Emitter *e, const char *condition, double yes, double no) {
    double chance = (yes + 0.01) / (yes + no + 0.02);
    if (!e->region->generation)
        return text_format("if (%s)", condition);
    return text_format("if (PROBABLY(%s, %.4f))", condition, MIN(MAX(chance, 0.0005), 0.9995));
}

/* Choosing by the table's index lets the host resolve its jump before the entry has been loaded. */
static void emit_table(Emitter *e) {
    const Block *block = e->node->block;
    emit_line(e, "switch (which) {");
    array_each(edge, &e->node->cases) {
        for (uint32_t i = 0; i < block->table_size; i++)
            if (block->cases.items[i]->start == edge->address)
                emit_line(e, "case %u:", i);
        State before = e->state;
        open_scope(e, text_format("if (LIKELY(target == %#x))", edge->address).s);
        follow(e, edge, NULL);
        close_scope(e, &before);
        emit_line(e, "break;");
    }
    emit_line(e, "}");
}

static void emit_cases(Emitter *e) {
    Node *node = e->node;
    bool as_switch = node->block->kind == END_SWITCH && node->cases.count > 3;
    double rest = node->taken.weight;
    array_each(edge, &node->cases) rest += edge->weight;
    if (as_switch && node->block->table_size && e->region->generation) {
        emit_table(e);
        return;
    }
    if (as_switch)
        emit_line(e, "switch (target%s) {", e->movable ? " - shift" : "");
    array_each(edge, &node->cases) {
        State before = e->state;
        rest = node->block->kind == END_RETURN ? 0 : MAX(rest - edge->weight, 0);
        Text test = as_switch ? text_format("case %#x:", edge->address)
                              : text_format("target == %s", emit_address(e, edge->address).s);
        open_scope(e, as_switch ? test.s : with_odds(e, test.s, edge->weight + 1, rest).s);
        follow(e, edge, NULL);
        close_scope(e, &before);
    }
    if (as_switch)
        emit_line(e, "}");
}

static void emit_stop(Emitter *e, const char *address) {
    const Node *node = e->node, *to = node->taken.to;
    bool closes_loop = to && to->order <= node->order;
    if (e->state.facts.margin && !closes_loop)
        return;
    guard_end(e);
    if (!e->in_core && (to || node->cases.count)) {
        emit_margin(e, address, node->taken.live, true);
        return;
    }
    State before = e->state;
    open_scope(e, text_format("if (UNLIKELY(LEFT <= %d))", before.layout.ticks).s);
    leave(e, "STOP", address, node->taken.live, true);
    close_scope(e, &before);
}

static void emit_taken(Emitter *e) {
    const Node *node = e->node;
    const Branch *branch = &node->block->branch;
    bool patched = emit_is_patched(e);
    Text here = emit_address(e, e->pc);
    Text address = branch->through || patched ? (Text){"target"} : emit_address(e, branch->target);
    if (!e->region->generation) {
        emit_line(e, "SITE(%s)->taken++;", here.s);
        if (branch->through && branch->stops)
            emit_line(e, "CORE->count_target(c, %s, target);", here.s);
    }
    if (patched) {
        emit_line(e, "target = TARGET(%#x);", e->pc);
        emit_line(e, "if (UNLIKELY(LEFT <= %d && target <= %s))", e->state.layout.ticks, here.s);
        emit_line(e, "    STOP(%d, target);", e->state.layout.ticks);
    } else if (cpu_is_idle_loop(e->cpu, e->pc)) {
        if (!e->out && node->taken.to) /* Every node needs an arrival. */
            edge_to_node(e, node->taken.to, 0);
        emit_line(e, "CORE->idle = true;");
        leave(e, "STOP", address.s, node->taken.live, true);
        return;
    }
    if (branch->stops && !patched)
        emit_stop(e, address.s);
    if (branch->returns && node->cases.count && node->context->returns_surely) {
        follow(e, node->cases.items, NULL);
        return;
    }
    emit_cases(e);
    follow(e, &node->taken, address.s);
}

void emit_block_end(Emitter *e) {
    const Node *node = e->node;
    const Branch *branch = &node->block->branch;
    /* Results that go on to feed others will need no test of their own. */
    bool keeps_group = e->result_count && node_sequel(node);
    if (!keeps_group)
        guard_end(e);
    if (node->block->kind == END_NOWHERE) {
        emit_line(e, "LEAVE(%d, %s);", e->state.layout.ticks, emit_address(e, node->block->end).s);
        return;
    }
    if (node->block->kind == END_FALL) {
        follow(e, &node->next, NULL);
        return;
    }
    Text condition = e->backend->emit_branch(e);
    if (!keeps_group)
        guard_end(e);
    if (branch->delayed && !branch->annuls)
        emit_slot(e);
    if (!branch->conditional) {
        count_tick(e);
        emit_taken(e);
        return;
    }
    const CpuSite *site = cpu_site(e->cpu, e->pc);
    State before = e->state;
    open_scope(e, with_odds(e, condition.s, site->taken, site->passed).s);
    if (branch->annuls)
        emit_slot(e);
    count_tick(e);
    emit_taken(e);
    close_scope(e, &before);
    count_tick(e);
    if (branch->annuls)
        count_tick(e);
    if (!e->region->generation)
        emit_line(e, "SITE(%s)->passed++;", emit_address(e, e->pc).s);
    follow(e, &node->next, NULL);
}
