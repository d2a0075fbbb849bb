/* Where paths join: chooses the state in which each block starts, and moves values to suit it. */
#include "recomp/emit/emitter.h"

enum {
    ADOPTING_PASSES = 3, /* For so long, the head of a loop takes the layout of its back edges. */
    MINOR_SHARE = 8,     /* An edge this much rarer than the hottest has no say. */
};

Text node_label(const Node *node) {
    if (!node->context->index)
        return text_format("at_%08x", node->block->start);
    return text_format("at_%08x_%u", node->block->start, node->context->index);
}

void emit_ticks(Emitter *e, int remaining) {
    int taken = e->state.layout.ticks - remaining;
    if (taken)
        emit_line(e, "LEFT %c= %d;", taken < 0 ? '+' : '-', abs(taken));
    e->state.layout.ticks = remaining;
}

/* `left` is then MARGIN short, which the ticks make up for. */
void emit_margin(Emitter *e, const char *address, RegisterSet live, bool stops) {
    emit_line(e, "if (RUNS_OUT(%d)) {", e->state.layout.ticks + MARGIN);
    e->state.layout.ticks = -MARGIN;
    State state = e->state;
    e->indent++;
    registers_store(e, live, true);
    emit_line(e, "%s(%d, %s);", stops ? "STOP_SOON" : "GENERAL", -MARGIN, address);
    e->indent--;
    emit_line(e, "}");
    e->state = state;
    e->state.facts.margin = MARGIN;
}

/* Keeps what is true of both; yields whether that lost anything. */
static bool meet(Facts *facts, const Facts *other) {
    bool lost = other->signalling & ~facts->signalling || facts->unblocked & ~other->unblocked;
    lost |= constants_meet(&facts->constants, &other->constants);
    facts->signalling |= other->signalling;
    facts->margin = MIN(facts->margin, other->margin);
    facts->unblocked &= other->unblocked;
    for (unsigned r = 0; r < 32; r++) {
        Pointer *a = &facts->gpr[r], b = other->gpr[r];
        bool on_stack = a->on_stack && b.on_stack && a->offset == b.offset;
        Pointer both = {on_stack, a->aligned && b.aligned, on_stack ? a->offset : 0,
                        a->checked == b.checked ? a->checked : UNCHECKED};
        lost |= both.on_stack != a->on_stack || both.aligned != a->aligned ||
                both.checked != a->checked;
        *a = both;
    }
    for (unsigned i = 0; i < 16; i++) {
        uint16_t *format = &facts->formats[i / 2][i % 2];
        if (*format != other->formats[i / 2][i % 2] && *format != NO_FORMAT) {
            *format = NO_FORMAT;
            lost = true;
        }
    }
    return lost;
}

/* The layout of the hottest arrival, and what others that are nearly as hot have changed. */
static Layout choose_layout(const Start *start, bool backward) {
    const Arrival *hottest = NULL;
    array_each(arrival, &start->arrivals) {
        if (arrival->backward == backward && (!hottest || arrival->weight > hottest->weight))
            hottest = arrival;
    }
    if (!hottest)
        return (Layout){0};
    Layout layout = hottest->state.layout;
    array_each(arrival, &start->arrivals) {
        const Layout *other = &arrival->state.layout;
        if (arrival->backward != backward || arrival->weight * MINOR_SHARE < hottest->weight ||
            other->last_call != layout.last_call)
            continue;
        layout.singles |= other->singles & other->dirty[1] & ~layout.cached[1];
        layout.cached |= other->dirty;
        layout.dirty |= other->dirty;
        layout.slots |= backward ? other->slots : 0;
    }
    return layout;
}

/* Takes out of a layout what some arrival could supply only by a guess that may be wrong. */
static void make_reachable(const Emitter *e, const Node *node, State *state) {
    Layout *layout = &state->layout;
    bool doubtful = emit_saw(e, node->block->start) & CPU_SAW_DOUBT;
    layout->cached &= node->live_in;
    layout->dirty &= node->live_in;
    layout->singles &= node->live_in[1];
    bool has_stack = state->facts.gpr[1].on_stack;
    array_each(arrival, &e->starts[node->order].arrivals) {
        const Layout *other = &arrival->state.layout;
        layout->singles &= other->singles | (doubtful ? 0 : node->wants_singles);
        has_stack &= !doubtful || other->stack_checked;
    }
    layout->stack_checked &= has_stack;
    if (!layout->stack_checked)
        layout->slots = 0;
}

/* A value that a loop only reads need not be stored on the way in, unless the loop makes calls. */
static void keep_invariants_dirty(const Start *start, const Node *head, Layout *layout) {
    array_each(arrival, &start->arrivals) {
        if (!arrival->backward && layout->last_call < head->order)
            layout->dirty |= arrival->state.layout.dirty & layout->cached;
    }
}

/* After the first pass, in which the loop began with nothing in locals. */
static void choose_hoisted(const Emitter *e, const Node *head, Start *start) {
    if (!start->arrivals.count || emit_saw(e, head->block->start) & CPU_SAW_DOUBT)
        return;
    RegisterSet written = {0}; /* The loop's blocks lie between its head and its last back edge. */
    for (unsigned order = head->order;
         order <= start->arrivals.items[start->arrivals.count - 1].from; order++) {
        const Block *block = e->region->order.items[order - 1]->block;
        written |= ~block->own.through;
    }
    start->hoists = true;
    start->hoisted = start->arrivals.items[0].state.facts;
    array_each(arrival, &start->arrivals) {
        const Layout *layout = &arrival->state.layout;
        meet(&start->hoisted, &arrival->state.facts);
        start->hoists &= layout->last_call < head->order;
        for (unsigned r = 0; r < 32; r++)
            if (set_has(written, r) || !set_has(layout->cached, r))
                start->hoisted.gpr[r] = (Pointer){.checked = UNCHECKED};
    }
}

static void hoist(Emitter *e, const Node *head, const Facts *wanted) {
    Facts *facts = &e->state.facts;
    uint32_t address = head->block->start;
    if (wanted->unblocked & ~facts->unblocked)
        guard_alone(e, text_format("!(CORE->blocked & %u)", wanted->unblocked).s, "BLOCKED",
                    address, head->live_in);
    facts->unblocked |= wanted->unblocked;
    for (unsigned i = 0; i < 16; i++) {
        uint16_t format = wanted->formats[i / 2][i % 2], *known = &facts->formats[i / 2][i % 2];
        if (format == NO_FORMAT || format == *known)
            continue;
        guard_alone(e, text_format("ppc_format(c, %u, %u) == %#x", i / 2, i % 2, format).s, "DOUBT",
                    address, head->live_in);
        *known = format;
    }
    for (unsigned r = 0; r < 32; r++) {
        Pointer pointer = wanted->gpr[r], *known = &facts->gpr[r];
        if (pointer.checked == UNCHECKED ||
            (pointer.checked == known->checked && pointer.aligned <= known->aligned))
            continue;
        bool aligned = pointer.aligned && pointer.checked % 4 == 0;
        guard_alone(e, access_check(register_read(e, r).s, pointer.checked, aligned).s, "DOUBT",
                    address, head->live_in);
        known->checked = pointer.checked;
        known->aligned |= aligned;
    }
}

static bool differs(const Layout *a, const Layout *b) {
    return a->singles != b->singles || a->slots != b->slots || a->stack_checked != b->stack_checked;
}

bool edge_settle(Emitter *e, Node *node, unsigned pass) {
    Start *start = &e->starts[node->order];
    State state = start->state;
    if (!node->heads_loop || pass <= 1)
        state.facts = start->arrivals.items[start->arrivals.count - 1].state.facts;
    array_each(arrival, &start->arrivals) meet(&state.facts, &arrival->state.facts);
    if (!node->heads_loop || pass < ADOPTING_PASSES)
        state.layout = choose_layout(start, node->heads_loop);
    if (node->heads_loop) {
        state.layout.ticks = -MARGIN;
        state.facts.margin = MARGIN / 2;
        keep_invariants_dirty(start, node, &state.layout);
    }
    make_reachable(e, node, &state);
    start->state = state;
    start->arrivals.count = 0;
    return node->heads_loop && pass + 1 < ADOPTING_PASSES;
}

bool edge_is_unsettled(Emitter *e, Node *node, unsigned pass) {
    Start *start = &e->starts[node->order];
    if (!pass)
        choose_hoisted(e, node, start);
    State state = start->state;
    bool lost = false;
    array_each(arrival, &start->arrivals) lost |= meet(&state.facts, &arrival->state.facts);
    make_reachable(e, node, &state);
    return lost || (start->arrivals.count && differs(&state.layout, &start->state.layout));
}

static void suit_registers(Emitter *e, const Node *to, const Layout *wanted) {
    Layout *layout = &e->state.layout;
    registers_store(e, to->live_in & ~wanted->dirty, false);
    set_each(r, wanted->cached) {
        bool single = wanted->singles & lane_bit(r);
        Text name = register_read(e, r);
        if (single == register_is_single(e, r))
            continue;
        if (single)
            guard_alone(e, text_format("IS_SINGLE(%s)", name.s).s, "DOUBT", to->block->start,
                        to->live_in);
        else
            name = register_read_lane(e, r, AS_EXACT_DOUBLE);
        emit_line(e, "%s = %s;", register_local(r, single).s, name.s);
        layout->singles ^= lane_bit(r);
        e->state.facts.signalling &= ~lane_bit(r);
    }
}

static void suit_stack(Emitter *e, const Node *to, const Layout *wanted) {
    const Layout *layout = &e->state.layout;
    SlotSet missing = wanted->slots & ~layout->slots;
    bool unchecked = wanted->stack_checked && !layout->stack_checked;
    if (!missing && !unchecked)
        return;
    int32_t here = e->state.facts.gpr[1].offset;
    Text stack = register_read(e, 1);
    if (unchecked)
        guard_alone(e, access_check(stack.s, STACK_REACH - here, true).s, "DOUBT", to->block->start,
                    to->live_in);
    for (unsigned i = 0; i < e->slot_count; i++)
        if (missing >> i & 1)
            emit_line(e, "slot%u = cpu_load(RAM(%s, %d), %u);", i, stack.s,
                      e->slots[i].offset - here, e->slots[i].size);
}

void edge_to_node(Emitter *e, Node *to, double weight) {
    Start *start = &e->starts[to->order];
    bool backward = e->node && to->order <= e->node->order;
    if (!e->in_core && to->heads_loop && e->state.facts.margin < (backward ? MARGIN : MARGIN / 2))
        emit_margin(e, text_format("%#x", to->block->start).s, to->live_in, false);
    if (start->hoists && !backward)
        hoist(e, to, &start->hoisted);
    if (!e->out) {
        array_push(&start->arrivals,
                   (Arrival){e->state, weight, e->node ? e->node->order : 0, backward});
        return;
    }
    if (!e->in_core) {
        suit_stack(e, to, &start->state.layout);
        suit_registers(e, to, &start->state.layout);
    }
    emit_ticks(e, start->state.layout.ticks);
    emit_line(e, "goto %s;", node_label(to).s);
}
