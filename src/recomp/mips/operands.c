/* The table's meanings with their operands filled in, each register in the form that it has. */
#include "recomp/mips/backend.h"

#include <string.h>

typedef struct Binding {
    const MipsInstruction *in;
    const char *value;
    bool *wide; /* Set if an operand that may have either width is wide. */
} Binding;

static unsigned first_register(Emitter *e, const Operand *operand, const MipsInstruction *in) {
    return set_next(mips_operand_registers(operand, in, mips_assumes_halves(e->cpu)), 0);
}

static Text read_whole(Emitter *e, unsigned low) {
    Text first = register_read_as(e, low, AS_WIDE);
    return text_format("JOIN(%s, %s)", first.s, register_read_as(e, low + 32, AS_WIDE).s);
}

static Text read_source(Emitter *e, unsigned low, unsigned from) {
    switch (from) {
    case MIPS_FROM_s: return register_read_as(e, low, AS_NARROW);
    case MIPS_FROM_d: return read_whole(e, low);
    case MIPS_FROM_w:
        return text_format("WORD(cpu_float_bits(%s))", register_read_as(e, low, AS_NARROW).s);
    default: return text_format("WIDE(cpu_double_bits(%s))", read_whole(e, low).s);
    }
}

static Text read_number(const Emitter *e, const Operand *operand) {
    uint32_t value = mips_operand_value(operand, e->instruction->word);
    bool is_signed = operand->type == MIPS_OPERAND_SIGNED;
    if (emit_is_patched(e))
        return meaning_patched(e, is_signed, operand->type == MIPS_OPERAND_HIGH);
    return text_format(is_signed || value < 32 ? "%d" : "%#x", value);
}

static Text operand_text(Emitter *e, const Operand *operand, const void *context) {
    const Binding *binding = context;
    unsigned r = first_register(e, operand, binding->in);
    Text name =
        r < REGISTERS && operand->type <= MIPS_OPERAND_FIXED ? register_read(e, r) : (Text){"0"};
    switch (operand->type) {
    case MIPS_OPERAND_REGISTER:
    case MIPS_OPERAND_FIXED:
        *binding->wide |= r < REGISTERS && !register_is_narrow(e, r);
        return name;
    case MIPS_OPERAND_WORD: return text_format("(uint32_t)%s", name.s);
    case MIPS_OPERAND_LONG: return text_format("(uint64_t)%s", name.s);
    case MIPS_OPERAND_HALF: return register_read_as(e, r, AS_NARROW);
    case MIPS_OPERAND_BOTH: return read_whole(e, r);
    case MIPS_OPERAND_FIRST:
    case MIPS_OPERAND_SECOND: return read_source(e, r, binding->in->row->detail & MIPS_FROM);
    case MIPS_OPERAND_SPECIAL:
        return text_format("%s", operand->name[0] == 'V' ? binding->value : "ea");
    default: return read_number(e, operand);
    }
}

Text mips_expression(Emitter *e, const MipsInstruction *in, const char *text, const char *value) {
    bool wide = false;
    return meaning_fill(e, mips_operands, text, operand_text, &(Binding){in, value, &wide});
}

void mips_check(Emitter *e, const char *condition) {
    if (!e->in_core) {
        guard(e, condition);
        return;
    }
    emit_line(e, "if (UNLIKELY(!(%s)))", condition);
    e->indent++;
    emit_whole(e, "step", "");
    e->indent--;
}

static void write_if_live(Emitter *e, unsigned r, const char *value, bool narrow) {
    Text place = register_write(e, r, narrow);
    if (set_has(e->live_after, r))
        emit_line(e, "%s = %s;", place.s, value);
    else
        registers_drop(e, set_of(r));
}

void mips_write_fpr(Emitter *e, unsigned n, const char *value, bool single, unsigned origin) {
    write_if_live(e, MIPS_LOW_HALF + n, value, single);
    write_if_live(e, MIPS_HIGH_HALF + n, single ? "0" : value, single);
    e->origins[n] = origin;
    e->origins[32 + n] = single ? 0 : origin;
}

/* A move keeps each half in its form, since it may be moving a single or a double. */
static void move_fpr(Emitter *e, unsigned to, unsigned from) {
    for (unsigned half = 0; half <= 32; half += 32) {
        if (!set_has(e->live_after, to + half)) {
            write_if_live(e, to + half, "", false);
            continue;
        }
        Text value = register_read(e, from + half);
        write_if_live(e, to + half, value.s, register_is_narrow(e, from + half));
    }
}

static void emit_assignment(Emitter *e, const MipsInstruction *in, const Operand *target,
                            const char *text, const char *value) {
    unsigned r = first_register(e, target, in);
    if (r == REGISTERS)
        return;
    if (target->type == MIPS_OPERAND_RESULT) {
        move_fpr(e, r, first_register(e, operand_next(mips_operands, &text), in));
        return;
    }
    bool wide = !strncmp(text, "WIDE(", 5), word = !strncmp(text, "WORD(", 5);
    bool needed = set_has(e->live_after, r) || target->type == MIPS_OPERAND_BOTH;
    Text result =
        needed ? meaning_fill(e, mips_operands, text, operand_text, &(Binding){in, value, &wide})
               : (Text){""};
    if (target->type == MIPS_OPERAND_BOTH) {
        emit_line(e, "whole = %s;", result.s);
        mips_write_fpr(e, r - MIPS_LOW_HALF, "whole", false, 0);
    } else {
        write_if_live(e, r, result.s, word || !wide || target->type == MIPS_OPERAND_HALF);
    }
}

void mips_statements(Emitter *e, const MipsInstruction *in, const char *value) {
    for (const char *text = in->row->meaning, *rest; *text;) {
        Text statement = meaning_next_statement(&text);
        const Operand *target = meaning_target(mips_operands, statement.s, &rest);
        if (!target)
            mips_check(e, mips_expression(e, in, statement.s + strlen("CHECK"), value).s);
        else if (target->type == MIPS_OPERAND_SPECIAL)
            emit_line(e, "value = %s;", mips_expression(e, in, rest, value).s);
        else
            emit_assignment(e, in, target, rest, value);
    }
}
