/* Guest registers in locals. */
#include "recomp/emit/emitter.h"

const RegisterClass *register_class(const Emitter *e, unsigned r) {
    const RegisterClass *class = e->backend->classes;
    while (!set_has(class->members, r))
        class ++;
    return class;
}

Text register_local(const Emitter *e, unsigned r, bool narrow) {
    return e->backend->local(r, narrow);
}

bool register_is_narrow(const Emitter *e, unsigned r) {
    return set_has(e->state.layout.narrow, r);
}

Text register_read(Emitter *e, unsigned r) {
    Layout *layout = &e->state.layout;
    if (e->in_core)
        return e->backend->in_core(r);
    if (!set_has(layout->cached, r)) {
        const Constants *constants = &e->state.facts.constants;
        bool known = r < REGISTER_FLAGS && constants->known >> r & 1;
        bool narrow = known && register_class(e, r)->narrow_type;
        emit_line(e, "%s = %s;", register_local(e, r, narrow).s,
                  known ? text_format("%#x", constants->values[r]).s : e->backend->in_core(r).s);
        layout->cached |= set_of(r);
        layout->narrow |= narrow ? set_of(r) : SET_NONE;
        e->used |= set_of(r);
    }
    return register_local(e, r, register_is_narrow(e, r));
}

static Text widened(const Emitter *e, unsigned r, bool exactly) {
    const RegisterClass *class = register_class(e, r);
    bool careful = exactly && e->state.facts.signalling & lane_bit(r);
    return text_format("%s(%s)", careful ? class->widen_exactly : class->widen,
                       register_local(e, r, true).s);
}

void register_convert(Emitter *e, unsigned r, bool narrow) {
    if (narrow == register_is_narrow(e, r))
        return;
    Text value =
        narrow ? text_format("%s(%s)", register_class(e, r)->narrow, register_local(e, r, false).s)
               : widened(e, r, true);
    emit_line(e, "%s = %s;", register_local(e, r, narrow).s, value.s);
    e->state.layout.narrow ^= set_of(r);
    e->state.facts.signalling &= ~lane_bit(r);
}

/* The condition for a register to be made narrow; empty if there is none. */
static Text fit(Emitter *e, unsigned r) {
    Text name = register_read(e, r);
    const char *fits = register_class(e, r)->fits;
    return fits && !register_is_narrow(e, r) ? text_format("%s(%s)", fits, name.s) : (Text){""};
}

void register_narrow_for(Emitter *e, unsigned r, const Node *node) {
    Text condition = fit(e, r);
    if (condition.s[0])
        guard_alone(e, condition.s, "DOUBT", node->block->start, node->live_in);
    register_convert(e, r, register_class(e, r)->narrow_type);
}

Text register_read_as(Emitter *e, unsigned r, Width width) {
    Text name = register_read(e, r);
    if (e->in_core || register_is_narrow(e, r) == (width == AS_NARROW))
        return name;
    if (width != AS_NARROW)
        return widened(e, r, width == AS_EXACTLY_WIDE);
    Text condition = fit(e, r);
    if (condition.s[0])
        guard(e, condition.s);
    register_convert(e, r, true);
    return register_local(e, r, true);
}

Text register_read_word(Emitter *e, unsigned r) {
    if (!register_class(e, r)->narrow_type)
        return register_read(e, r);
    return text_format("(uint32_t)%s", register_read_as(e, r, AS_NARROW).s);
}

static void forget(Emitter *e, unsigned r) {
    if (r < REGISTER_FLAGS) {
        e->state.facts.gpr[r] = (Pointer){.checked = UNCHECKED};
        e->state.facts.constants.known &= ~(1U << r);
    }
    if (lane_bit(r))
        e->origins[r - REGISTER_LANES] = 0;
    e->state.facts.signalling &= ~lane_bit(r);
    e->state.layout.narrow &= ~set_of(r);
}

Text register_write(Emitter *e, unsigned r, bool narrow) {
    Layout *layout = &e->state.layout;
    if (e->in_core)
        return e->backend->in_core(r);
    forget(e, r);
    layout->cached |= set_of(r);
    layout->dirty |= set_of(r);
    layout->narrow |= narrow ? set_of(r) : SET_NONE;
    e->used |= set_of(r);
    return register_local(e, r, narrow);
}

void registers_store(Emitter *e, RegisterSet live, bool unwinding) {
    RegisterSet stored = e->state.layout.dirty & live;
    e->state.layout.dirty &= ~live;
    if (e->out)
        e->backend->store(e, stored, unwinding);
}

void registers_drop(Emitter *e, RegisterSet dropped) {
    Layout *layout = &e->state.layout;
    layout->cached &= ~dropped;
    layout->dirty &= ~dropped;
    layout->narrow &= ~dropped;
    e->state.facts.signalling &= ~dropped[REGISTER_LANES / 64];
}

/* The stack pointer keeps its offset: offsets only relate registers and slots to one another, and
 * all the rest of those are gone. */
void registers_forget_all(Emitter *e) {
    State *state = &e->state;
    unsigned sp = emit_convention(e)->stack_pointer;
    Pointer stack = {true, 0, state->facts.gpr[sp].offset, UNCHECKED};
    *state = (State){
        .layout = {.ticks = state->layout.ticks, .last_call = e->node ? e->node->order : 0}};
    for (unsigned r = 0; r < 32; r++)
        state->facts.gpr[r].checked = UNCHECKED;
    state->facts.gpr[sp] = stack;
    for (unsigned i = 0; i < 16; i++)
        state->facts.formats[i] = NO_FORMAT;
}

static void declare(Emitter *e, const char *type, RegisterSet set, bool narrow) {
    unsigned column = 0;
    set_each(r, set & e->used) {
        for (int saved = 0; saved <= set_has(e->saved, r); saved++) {
            const char *before = !column ? type : column % 12 ? "," : ",\n       ";
            fprintf(e->out, "%s%s %s%s", column ? "" : "    ", before, saved ? "old_" : "",
                    register_local(e, r, narrow).s);
            column++;
        }
    }
    if (column)
        fputs(";\n", e->out);
}

void registers_declare(Emitter *e) {
    RegisterSet rest = SET_ALL;
    for (const RegisterClass *class = e->backend->classes; set_any(rest); class ++) {
        declare(e, class->type, class->members & rest, false);
        if (class->narrow_type)
            declare(e, class->narrow_type, class->members & rest, true);
        rest &= ~class->members;
    }
    for (unsigned i = 0; i < e->slot_count; i++)
        emit_line(e, "%s slot%u; /* %d */", slot_type(&e->slots[i]), i, e->slots[i].offset);
}
