/* The table's meanings with their operands filled in, and the integer instructions. */
#include "recomp/emit/emitter.h"

#include <assert.h>
#include <string.h>

static Text number(uint32_t value) {
    if (value < 10)
        return text_format("%uU", value);
    return value > 0xFFFF8000 ? text_format("-%#xU", -value) : text_format("%#xU", value);
}

static Text lane_text(Emitter *e, const Operand *operand, unsigned r, Binding binding) {
    Text lane = register_read_lane(e, r, binding.width);
    if (binding.rounds_multiplier && operand->name[0] == 'C')
        return text_format("ppc_multiplier(%s, &ok)", lane.s);
    return lane;
}

static Text operand_text(Emitter *e, const Operand *operand, Binding binding) {
    uint32_t value = ppc_operand_value(operand, e->instruction->decoded.word);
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
        return text_format("%s(%#x)",
                           operand->type == PPC_OPERAND_SIGNED ? "LOW"
                           : operand->type == PPC_OPERAND_HIGH ? "UPPER"
                                                               : "ULOW",
                           e->pc);
    }
}

Text meaning_expression(Emitter *e, const char *text, Binding binding) {
    Text result;
    size_t size = 0;
    for (const char *at = text;; text = at) {
        const Operand *operand = operand_next(ppc_operands, &at);
        Text filled = operand ? operand_text(e, operand, binding) : (Text){""};
        if (e->out) {
            size += snprintf(result.s + size, sizeof result.s - size, "%.*s%s", (int)(at - text),
                             text, filled.s);
            assert(size < sizeof result.s);
        }
        if (!operand)
            break;
        at += strlen(operand->name);
    }
    result.s[size] = 0;
    return result;
}

/* Leaves out a statement whose only effect is on a register that nobody reads. */
static void emit_statement(Emitter *e, const char *text, Binding binding) {
    const PpcInstruction *in = &e->instruction->decoded;
    const char *at = text;
    const Operand *target = operand_next(ppc_operands, &at);
    if (e->in_core || !target || at != text || target->type != PPC_OPERAND_REGISTER ||
        !operand_is_written(target, at)) {
        emit_line(e, "%s;", meaning_expression(e, text, binding).s);
        return;
    }
    unsigned r = ppc_operand_value(target, in->word);
    if (!set_has(e->live_after, r) && (int)r != ppc_recorded(in) && r != PPC_REG_OV) {
        register_write(e, r, false);
        registers_drop(e, set_of(r));
        return;
    }
    Text value = meaning_expression(e, strchr(text, '=') + 2, binding);
    emit_line(e, "%s = %s;", register_write(e, r, false).s, value.s);
}

void meaning_statements(Emitter *e, Binding binding) {
    for (const char *text = e->instruction->decoded.row->meaning; *text;) {
        int length = (int)strcspn(text, ";");
        emit_statement(e, text_format("%.*s", length, text).s, binding);
        text += length + strspn(text + length, "; ");
    }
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

Pointer pointer_plus(Pointer pointer, int32_t addend) {
    enum { FARTHEST = 1 << 20 };
    int64_t offset = (int64_t)pointer.offset + addend, checked = (int64_t)pointer.checked - addend;
    pointer.on_stack &= llabs(offset) < FARTHEST;
    pointer.offset = pointer.on_stack ? (int32_t)offset : 0;
    pointer.checked = llabs(checked) < FARTHEST ? (int32_t)checked : UNCHECKED;
    pointer.aligned &= addend % 4 == 0;
    return pointer;
}

void emit_integer(Emitter *e) {
    const PpcInstruction *in = &e->instruction->decoded;
    Pointer *gpr = e->state.facts.gpr, source = gpr[in->name == PPC_or ? in->d : in->a];
    bool moves = in->name == PPC_or && in->d == in->b;
    Constants *constants = &e->state.facts.constants;
    uint32_t constant, written = (uint32_t)e->instruction->effects.writes[0];
    bool known = constant_result(in, constants, &constant);
    if (in->name == PPC_mtxer)
        guard_end(e);
    if (moves) {
        Text value = register_read(e, in->d);
        emit_line(e, "%s = %s;", register_write(e, in->a, false).s, value.s);
        gpr[in->a] = source;
    } else if ((in->name == PPC_crxor || in->name == PPC_creqv) && in->a == in->b) {
        emit_line(e, "%s = %d;", register_write(e, PPC_CR0 + in->d, false).s,
                  in->name == PPC_creqv);
    } else {
        meaning_statements(e, (Binding){0});
    }
    if (in->name == PPC_addi && in->a)
        gpr[in->d] = pointer_plus(source, (int16_t)in->word);
    if (known) {
        constants->known |= written;
        constants->values[__builtin_ctz(written)] = constant;
    }
    if (ppc_recorded(in) >= 0)
        emit_record(e, ppc_recorded(in));
}

/* Bits that are in locals come from there, and the rest from the core at one go. */
void emit_move_from_cr(Emitter *e) {
    uint32_t cached = 0;
    set_each(r, e->state.layout.cached & (RegisterSet){~0ULL << PPC_CR0}) cached |= 1U << (63 - r);
    emit_line(e, "t = ppc_pack_cr(c) & %#x;", ~cached);
    for (unsigned bit = 0; bit < 32; bit++)
        if (cached >> (31 - bit) & 1)
            emit_line(e, "t |= (uint32_t)%s << %u;", register_read(e, PPC_CR0 + bit).s, 31 - bit);
    emit_line(e, "%s = t;", register_write(e, e->instruction->decoded.d, false).s);
}

void emit_move_to_cr(Emitter *e) {
    Text source = register_read(e, e->instruction->decoded.d);
    set_each(r, e->instruction->effects.writes & e->live_after)
        emit_line(e, "%s = %s >> %u & 1;", register_write(e, r, false).s, source.s, 63 - r);
}
