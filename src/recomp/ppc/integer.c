/* The table's meanings with their operands filled in, and the integer instructions. */
#include "recomp/ppc/backend.h"

static Text number(uint32_t value) {
    if (value < 10)
        return text_format("%uU", value);
    return value > 0xFFFF8000 ? text_format("-%#xU", -value) : text_format("%#xU", value);
}

static Text lane_text(Emitter *e, const Operand *operand, unsigned r, Binding binding) {
    Text lane = register_read_as(e, r, binding.width);
    if (binding.rounds_multiplier && operand->name[0] == 'C')
        return text_format("ppc_multiplier(%s, &ok)", lane.s);
    return lane;
}

static Text operand_text(Emitter *e, const Operand *operand, const void *context) {
    Binding binding = *(const Binding *)context;
    uint32_t value = ppc_operand_value(operand, e->instruction->word);
    switch (operand->type) {
    case PPC_OPERAND_BASE: return value ? register_read(e, value) : number(0);
    case PPC_OPERAND_REGISTER:
        return lane_bit(value) ? lane_text(e, operand, value, binding) : register_read(e, value);
    case PPC_OPERAND_PAIR: {
        Text first = lane_text(e, operand, value, binding);
        return text_format("PAIR(%s, %s)", first.s, lane_text(e, operand, value + 32, binding).s);
    }
    case PPC_OPERAND_SPECIAL:
        return operand->name[0] == 'V' ? text_format("%s", binding.value)
                                       : text_format("LEFT - %d", e->state.layout.ticks);
    default:
        if (!emit_is_patched(e))
            return number(value);
        return meaning_patched(e, operand->type == PPC_OPERAND_SIGNED,
                               operand->type == PPC_OPERAND_HIGH);
    }
}

Text ppc_expression(Emitter *e, const char *text, Binding binding) {
    return meaning_fill(e, ppc_operands, text, operand_text, &binding);
}

/* Leaves out a statement whose only effect is on a register that nobody reads. */
static void emit_statement(Emitter *e, const PpcInstruction *in, const char *text,
                           Binding binding) {
    const char *rest;
    const Operand *target = meaning_target(ppc_operands, text, &rest);
    if (e->in_core || !target || target->type != PPC_OPERAND_REGISTER) {
        emit_line(e, "%s;", ppc_expression(e, text, binding).s);
        return;
    }
    unsigned r = ppc_operand_value(target, in->word);
    if (!set_has(e->live_after, r) && (int)r != ppc_recorded(in) && r != PPC_REG_OV) {
        register_write(e, r, false);
        registers_drop(e, set_of(r));
        return;
    }
    Text value = ppc_expression(e, rest, binding);
    emit_line(e, "%s = %s;", register_write(e, r, false).s, value.s);
}

void ppc_statements(Emitter *e, Binding binding) {
    PpcInstruction in = ppc_in_hand(e);
    for (const char *text = in.row->meaning; *text;)
        emit_statement(e, &in, meaning_next_statement(&text).s, binding);
}

static void emit_record(Emitter *e, unsigned result) {
    static const char *const relations[] = {"<", ">", "=="};
    for (unsigned bit = 0; bit < 4; bit++) {
        if (!set_has(e->live_after, PPC_CR0 + bit))
            continue;
        Text value =
            bit == 3 ? register_read(e, PPC_REG_SO)
                     : text_format("(int32_t)%s %s 0", register_read(e, result).s, relations[bit]);
        emit_line(e, "%s = %s;", register_write(e, PPC_CR0 + bit, false).s, value.s);
    }
}

void ppc_emit_integer(Emitter *e) {
    PpcInstruction in = ppc_in_hand(e);
    Facts before = e->state.facts;
    if (in.name == PPC_mtxer)
        guard_end(e);
    if (in.name == PPC_or && in.d == in.b) {
        Text value = register_read(e, in.d);
        emit_line(e, "%s = %s;", register_write(e, in.a, false).s, value.s);
    } else if ((in.name == PPC_crxor || in.name == PPC_creqv) && in.a == in.b) {
        emit_line(e, "%s = %d;", register_write(e, PPC_CR0 + in.d, false).s, in.name == PPC_creqv);
    } else {
        ppc_statements(e, (Binding){0});
    }
    meaning_follow(e, &before);
    if (ppc_recorded(&in) >= 0)
        emit_record(e, ppc_recorded(&in));
}

/* Bits that are in locals come from there, and the rest from the core at one go. */
void ppc_emit_move_from_cr(Emitter *e) {
    uint32_t cached = 0;
    set_each(r, e->state.layout.cached & (RegisterSet){~0ULL << PPC_CR0}) cached |= 1U << (63 - r);
    emit_line(e, "t = ppc_pack_cr(c) & %#x;", ~cached);
    for (unsigned bit = 0; bit < 32; bit++)
        if (cached >> (31 - bit) & 1)
            emit_line(e, "t |= (uint32_t)%s << %u;", register_read(e, PPC_CR0 + bit).s, 31 - bit);
    emit_line(e, "%s = t;", register_write(e, ppc_in_hand(e).d, false).s);
}

void ppc_emit_move_to_cr(Emitter *e) {
    Text source = register_read(e, ppc_in_hand(e).d);
    set_each(r, e->instruction->effects.writes & e->live_after)
        emit_line(e, "%s = %s >> %u & 1;", register_write(e, r, false).s, source.s, 63 - r);
}
