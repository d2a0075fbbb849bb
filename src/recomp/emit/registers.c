/* Guest registers in locals. */
#include "recomp/emit/emitter.h"

static const char *const locals[] = {"lr", "ctr", "ca", "so", "ov", "pipe"};
static const char *const in_core[] = {"LR", "CTR", "CA", "SO", "OV", "PIPE"};

Text register_in_core(unsigned r) {
    if (r >= PPC_REG_LR)
        return text_format("%s", in_core[r - PPC_REG_LR]);
    if (r >= PPC_PS0)
        return text_format("FPR[%u].ps%d", r % 32, r >= PPC_PS1);
    return text_format("%s[%u]", r < PPC_CR0 ? "GPR" : "CR", r % 32);
}

Text register_local(unsigned r, bool single) {
    static const char *const bits[] = {"lt", "gt", "eq", "so"};
    if (r >= PPC_REG_LR)
        return text_format("%s", locals[r - PPC_REG_LR]);
    if (r >= PPC_PS0)
        return text_format("%c%u%s", single ? 's' : 'f', r % 32, r >= PPC_PS1 ? "b" : "");
    return r < PPC_CR0 ? text_format("r%u", r) : text_format("cr%u_%s", r % 32 / 4, bits[r % 4]);
}

bool register_is_single(const Emitter *e, unsigned r) {
    return e->state.layout.singles & lane_bit(r);
}

Text register_read(Emitter *e, unsigned r) {
    Layout *layout = &e->state.layout;
    if (e->in_core)
        return register_in_core(r);
    if (!set_has(layout->cached, r)) {
        const Constants *constants = &e->state.facts.constants;
        bool known = r < PPC_CR0 && constants->known >> r & 1;
        emit_line(e, "%s = %s;", register_local(r, false).s,
                  known ? text_format("%#x", constants->values[r]).s : register_in_core(r).s);
        layout->cached |= set_of(r);
        e->used |= set_of(r);
    }
    return register_local(r, register_is_single(e, r));
}

Text register_read_lane(Emitter *e, unsigned r, Width width) {
    Text name = register_read(e, r);
    if (e->in_core || register_is_single(e, r) == (width == AS_SINGLE))
        return name;
    if (width != AS_SINGLE) {
        bool careful = width == AS_EXACT_DOUBLE && e->state.facts.signalling & lane_bit(r);
        return text_format(careful ? "ppc_widen(%s)" : "(double)%s", name.s);
    }
    guard(e, text_format("IS_SINGLE(%s)", name.s).s);
    emit_line(e, "%s = %s;", register_local(r, true).s, name.s);
    e->state.layout.singles |= lane_bit(r);
    e->state.facts.signalling &= ~lane_bit(r);
    return register_local(r, true);
}

static void forget(Emitter *e, unsigned r) {
    if (r < PPC_CR0) {
        e->state.facts.gpr[r] = (Pointer){.checked = UNCHECKED};
        e->state.facts.constants.known &= ~(1U << r);
    }
    if (lane_bit(r))
        e->origins[r - PPC_PS0] = 0;
    e->state.facts.signalling &= ~lane_bit(r);
    e->state.layout.singles &= ~lane_bit(r);
}

Text register_write(Emitter *e, unsigned r, bool single) {
    Layout *layout = &e->state.layout;
    if (e->in_core)
        return register_in_core(r);
    forget(e, r);
    layout->cached |= set_of(r);
    layout->dirty |= set_of(r);
    layout->singles |= single ? lane_bit(r) : 0;
    e->used |= set_of(r);
    return register_local(r, single);
}

void registers_store(Emitter *e, RegisterSet live, bool unwinding) {
    Layout *layout = &e->state.layout;
    RegisterSet stored = layout->dirty & live;
    uint64_t narrow = unwinding ? stored[1] & layout->singles & e->state.facts.signalling : 0;
    layout->dirty &= ~live;
    if (!e->out)
        return;
    set_each(r, stored) {
        if (narrow & lane_bit(r))
            emit_line(e, "KEEP_NARROW(%s, %s);", register_in_core(r).s, register_local(r, true).s);
        else
            emit_line(e, "%s = %s;", register_in_core(r).s,
                      register_read_lane(e, r, AS_EXACT_DOUBLE).s);
    }
    if (narrow)
        emit_line(e, "CORE->untidy = %#llx;", (unsigned long long)narrow);
}

void registers_drop(Emitter *e, RegisterSet dropped) {
    Layout *layout = &e->state.layout;
    layout->cached &= ~dropped;
    layout->dirty &= ~dropped;
    layout->singles &= ~dropped[1];
    e->state.facts.signalling &= ~dropped[1];
}

/* The stack pointer keeps its offset: offsets only relate registers and slots to one another, and
 * all the rest of those are gone. */
void registers_forget_all(Emitter *e) {
    State *state = &e->state;
    Pointer stack = {true, false, state->facts.gpr[1].offset, UNCHECKED};
    *state = (State){
        .layout = {.ticks = state->layout.ticks, .last_call = e->node ? e->node->order : 0}};
    for (unsigned r = 0; r < 32; r++)
        state->facts.gpr[r].checked = UNCHECKED;
    state->facts.gpr[1] = stack;
    for (unsigned i = 0; i < 16; i++)
        state->facts.formats[i / 2][i % 2] = NO_FORMAT;
}

static void declare(Emitter *e, const char *type, RegisterSet set, bool single) {
    unsigned column = 0;
    set_each(r, set & e->used) {
        for (int saved = 0; saved <= set_has(e->saved, r); saved++) {
            const char *before = !column ? type : column % 12 ? "," : ",\n       ";
            fprintf(e->out, "%s%s %s%s", column ? "" : "    ", before, saved ? "old_" : "",
                    register_local(r, single).s);
            column++;
        }
    }
    if (column)
        fputs(";\n", e->out);
}

void registers_declare(Emitter *e) {
    RegisterSet words =
        (RegisterSet){UINT32_MAX} | set_of(PPC_REG_LR) | set_of(PPC_REG_CTR) | set_of(PPC_REG_PIPE);
    RegisterSet lanes = {0, UINT64_MAX};
    declare(e, "uint32_t", words, false);
    declare(e, "bool", ~words & ~lanes, false);
    declare(e, "double", lanes, false);
    declare(e, "float", lanes, true);
    for (unsigned i = 0; i < e->slot_count; i++)
        emit_line(e, "uint32_t slot%u; /* %d */", i, e->slots[i].offset);
}
