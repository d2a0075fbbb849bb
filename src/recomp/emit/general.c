/* Instructions in the form that assumes nothing: on the core's registers, with ppc_step for
 * whatever is unusual. General code is all like this, and optimised code where the profile says. */
#include "recomp/emit/emitter.h"

static void emit_whole(Emitter *e, const char *name, const char *operands) {
    emit_line(e, "DO(%d, %s, %s%s%s);", e->state.layout.ticks, emit_address(e, e->pc).s, name,
              *operands ? ", " : "", operands);
}

static void emit_whole_access(Emitter *e) {
    const PpcInstruction *in = &e->instruction->decoded;
    PpcAccess access = ppc_access(in);
    Text data = text_format(access.quantised ? "QUANTISED(%u, %u, %u)" : "%u", in->d, access.gqr,
                            access.one);
    Text address = access_address(e, &access);
    if (access.update || e->region->generation) {
        emit_line(e, "ea = %s;", address.s);
        address = (Text){"ea"};
    }
    if (e->region->generation)
        access_note_table(e);
    emit_whole(e, in->row->name, text_format("%s, %s", data.s, address.s).s);
    if (access.update)
        emit_line(e, "GPR[%u] = ea;", in->a);
}

static void emit_in_core(Emitter *e) {
    const PpcInstruction *in = &e->instruction->decoded;
    if (in->kind == PPC_INTEGER) {
        emit_integer(e);
    } else if (ppc_is_access(in)) {
        emit_whole_access(e);
    } else if (in->kind == PPC_SYSTEM) {
        emit_whole(e, "step", "");
    } else if (in->kind == PPC_BULK) {
        emit_line(e, "if (UNLIKELY(!(%s)))",
                  meaning_expression(e, in->row->meaning, (Binding){0}).s);
        e->indent++;
        emit_whole(e, "step", "");
        e->indent--;
    } else {
        emit_whole(e, in->row->name,
                   text_format("DABC(%u, %u, %u, %u)", in->d, in->a, in->b, in->c).s);
    }
}

void emit_general(Emitter *e) {
    if (e->in_core) {
        emit_in_core(e);
        return;
    }
    const Decoded *instruction = e->instruction;
    guard_end(e);
    registers_store(e, e->live, false);
    e->in_core = true;
    emit_line(e, "CORE->left = left;");
    emit_in_core(e);
    emit_line(e, "left = CORE->left;");
    e->in_core = false;
    if (instruction->decoded.kind == PPC_SYSTEM) {
        registers_forget_all(e);
        return;
    }
    set_each(r, instruction->effects.writes) register_write(e, r, false);
    registers_drop(e, instruction->effects.writes | set_of(PPC_REG_PIPE));
    e->state.layout.slots = 0; /* A device may write anywhere. */
    e->state.facts.unblocked = 0;
    e->state.facts.margin = 0;
}
