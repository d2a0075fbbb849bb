/* Instructions in the form that assumes nothing: on the core's registers, with ppc_step for
 * whatever is unusual. General code is all like this, and optimised code where the profile says. */
#include "cpu/ppc/meaning_float.h"
#include "recomp/emit/emitter.h"

static Text step(const Emitter *e) {
    return text_format("STEP(%d, %#x);", e->state.layout.ticks, e->pc);
}

/* The condition under which the access is done here: where it has gone before. */
static Text access_condition(const Emitter *e, const PpcAccess *access, bool pipe, bool mapped) {
    const PpcInstruction *in = &e->instruction->decoded;
    Text place = pipe     ? (Text){"ea == c->pipe_address"}
                 : mapped ? text_format("(at = ppc_mapped(c, ea, %d))", access->store)
                          : (Text){"ppc_is_direct(c, ea)"};
    if (!ppc_is_floating(in))
        return place;
    return text_format("!((c->blocked & %u)%s) && %s", ppc_blockers(in->kind, in->row->encoding),
                       access->quantised ? "" : " | ea % 4", place.s);
}

static void emit_general_access(Emitter *e) {
    const PpcInstruction *in = &e->instruction->decoded;
    PpcAccess access = ppc_access(in);
    bool pipe = access.store && emit_saw(e, e->pc) & PPC_SAW_PIPE;
    bool mapped = emit_saw(e, e->pc) & PPC_SAW_MAPPED;
    const char *pointer = mapped ? "at" : "RAM(ea, 0)";
    Text size = text_format(access.quantised ? "ppc_quantised_size(t, %u)" : "%u",
                            access.quantised ? access.one : access.size);
    emit_line(e, "ea = %s;", access_address(e, &access).s);
    if (e->region->generation)
        access_note_table(e);
    emit_line(e, "if (LIKELY(%s)) {", access_condition(e, &access, pipe, mapped).s);
    e->indent++;
    if (access.quantised)
        emit_line(e, "t = ppc_see_format(SITE(%#x), ppc_format(c, %u, %d));", e->pc, access.gqr,
                  access.store);
    Text value = access.store ? (Text){"value"} : text_format("ppc_load(%s, %s)", pointer, size.s);
    if (!access.quantised)
        meaning_statements(e, (Binding){.value = value.s});
    else if (access.store)
        emit_line(e, "value = ppc_quantised_store(&FPR[%u], t, %d);", in->d, access.one);
    else
        emit_line(e, "ppc_quantised_load(&FPR[%u], %s, t, %d);", in->d, value.s, access.one);
    if (pipe)
        emit_line(e, "if (ppc_gather(c, &PIPE, %s, value)) DRAIN(%d);", size.s,
                  e->state.layout.ticks + 1);
    else if (access.store)
        emit_line(e, "ppc_store(%s, %s, value);", pointer, size.s);
    if (access.update)
        emit_line(e, "GPR[%u] = ea;", in->a);
    e->indent--;
    emit_line(e, "} else %s", step(e).s);
}

static void emit_in_core(Emitter *e) {
    const PpcInstruction *in = &e->instruction->decoded;
    if (in->kind == PPC_INTEGER) {
        emit_integer(e);
    } else if (ppc_is_access(in)) {
        emit_general_access(e);
    } else if (in->kind == PPC_SYSTEM) {
        emit_line(e, "%s", step(e).s);
    } else if (in->kind == PPC_BULK) {
        emit_line(e, "if (UNLIKELY(!(%s))) %s",
                  meaning_expression(e, in->row->meaning, (Binding){0}).s, step(e).s);
    } else {
        emit_line(e, "if (UNLIKELY(!ppc_try_%s(c, &%s[%u], &FPR[%u], &FPR[%u], &FPR[%u]))) %s",
                  in->row->name, in->kind == PPC_COMPARE ? "CR" : "FPR",
                  in->kind == PPC_COMPARE ? in->d & ~3U : in->d, in->a, in->b, in->c, step(e).s);
    }
}

void emit_general(Emitter *e) {
    if (e->in_core) {
        emit_in_core(e);
        return;
    }
    const Instruction *instruction = e->instruction;
    guard_end(e);
    registers_store(e, e->live, false);
    e->in_core = true;
    emit_in_core(e);
    e->in_core = false;
    if (instruction->decoded.kind == PPC_SYSTEM) {
        registers_forget_all(e);
        return;
    }
    ppc_set_each(r, instruction->effects.writes) register_write(e, r, false);
    registers_drop(e, instruction->effects.writes | ppc_set_of(PPC_REG_PIPE));
    e->state.layout.slots = 0; /* A device may write anywhere. */
    e->state.facts.unblocked = 0;
}
