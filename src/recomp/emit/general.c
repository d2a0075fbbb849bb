/* Instructions in the form that assumes nothing: on the core's registers, with `step` for whatever
 * is unusual. General code is all like this, and optimised code where the profile says. */
#include "recomp/emit/emitter.h"

void emit_whole(Emitter *e, const char *name, const char *operands) {
    emit_line(e, "DO(%d, %s%s, %s%s%s);", e->state.layout.ticks, emit_address(e, e->pc).s,
              e->in_slot ? " | IN_SLOT" : "", name, *operands ? ", " : "", operands);
}

static void emit_in_core(Emitter *e) {
    if (e->instruction->kind == INSTRUCTION_SYSTEM)
        emit_whole(e, "step", "");
    else
        e->backend->emit_general(e);
}

static void emit_out_of_line(Emitter *e) {
    const Instruction *instruction = e->instruction;
    guard_end(e);
    registers_store(e, e->live, false);
    e->in_core = true;
    emit_line(e, "CORE->left = left;");
    emit_in_core(e);
    emit_line(e, "left = CORE->left;");
    e->in_core = false;
    if (instruction->kind == INSTRUCTION_SYSTEM) {
        registers_forget_all(e);
        return;
    }
    set_each(r, instruction->effects.writes) register_write(e, r, false);
    registers_drop(e, instruction->effects.writes | e->backend->shared);
    e->state.layout.slots = 0; /* A device may write anywhere. */
    e->state.facts.unblocked = 0;
    e->state.facts.margin = 0;
}

void emit_instruction(Emitter *e) {
    if (e->in_core)
        emit_in_core(e);
    else if (e->instruction->kind == INSTRUCTION_SYSTEM || !e->backend->emit_optimised(e))
        emit_out_of_line(e);
}
