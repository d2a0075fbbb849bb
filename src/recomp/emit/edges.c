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
        Pointer both = {on_stack, MIN(a->alignment, b.alignment), on_stack ? a->offset : 0,
                        a->checked == b.checked ? a->checked : UNCHECKED};
        lost |= both.on_stack != a->on_stack || both.alignment != a->alignment ||
                both.checked != a->checked;
        *a = both;
    }
    for (unsigned i = 0; i < 16; i++) {
        uint16_t *format = &facts->formats[i];
        if (*format != other->formats[i] && *format != NO_FORMAT) {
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
        layout.narrow |= other->narrow & other->dirty & ~layout.cached;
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
    layout->narrow &= node->live_in;
    RegisterSet convertible = doubtful ? SET_NONE : node->wants_narrow;
    set_each(r, layout->narrow) convertible |= register_class(e, r)->fits ? SET_NONE : set_of(r);
    bool has_stack = state->facts.gpr[emit_convention(e)->stack_pointer].on_stack;
    array_each(arrival, &e->starts[node->order].arrivals) {
        const Layout *other = &arrival->state.layout;
        layout->narrow &= other->narrow | convertible;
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
        for (uint32_t i = 0; i < block_length(block); i++)
            written |= block->code[i].effects.writes;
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
        uint16_t format = wanted->formats[i], *known = &facts->formats[i];
        if (format == NO_FORMAT || format == *known)
            continue;
        guard_alone(e, text_format("FORMAT(%u) == %#x", i, format).s, "DOUBT", address,
                    head->live_in);
        *known = format;
    }
    for (unsigned r = 0; r < 32; r++) {
        Pointer pointer = wanted->gpr[r], *known = &facts->gpr[r];
        if (pointer.checked == UNCHECKED ||
            (pointer.checked == known->checked && pointer.alignment <= known->alignment))
            continue;
        unsigned alignment =
            pointer.alignment && pointer.checked % pointer.alignment == 0 ? pointer.alignment : 0;
        register_narrow_for(e, r, head);
        guard_alone(e, access_check(register_read_word(e, r).s, pointer.checked, alignment).s,
                    "DOUBT", address, head->live_in);
        known->checked = pointer.checked;
        known->alignment = MAX(known->alignment, alignment);
    }
}

static bool differs(const Layout *a, const Layout *b) {
    return set_any(a->narrow ^ b->narrow) || a->slots != b->slots ||
           a->stack_checked != b->stack_checked;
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
    registers_store(e, to->live_in & ~wanted->dirty, false);
    set_each(r, wanted->cached) {
        register_read(e, r);
        if (set_has(wanted->narrow, r))
            register_narrow_for(e, r, to);
        else
            register_convert(e, r, false);
    }
}

static void suit_stack(Emitter *e, const Node *to, const Layout *wanted) {
    const Layout *layout = &e->state.layout;
    SlotSet missing = wanted->slots & ~layout->slots;
    bool unchecked = wanted->stack_checked && !layout->stack_checked;
    if (!missing && !unchecked)
        return;
    unsigned sp = emit_convention(e)->stack_pointer;
    int32_t here = e->state.facts.gpr[sp].offset;
    register_narrow_for(e, sp, to);
    Text stack = register_read_word(e, sp);
    if (unchecked)
        guard_alone(e, access_check(stack.s, STACK_REACH - here, e->backend->stack_alignment).s,
                    "DOUBT", to->block->start, to->live_in);
    for (unsigned i = 0; i < e->slot_count; i++)
        if (missing >> i & 1)
            access_fill_slot(e, i,
                             text_format("RAM(%s, %d)", stack.s, e->slots[i].offset - here).s);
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
