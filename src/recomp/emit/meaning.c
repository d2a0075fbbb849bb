/* What every back end does with its table's meanings. */
#include "recomp/emit/emitter.h"

#include <assert.h>
#include <string.h>

Text meaning_fill(Emitter *e, const Operand *operands, const char *text, OperandText *replace,
                  const void *context) {
    Text result;
    size_t size = 0;
    for (const char *at = text;; text = at) {
        const Operand *operand = operand_next(operands, &at);
        Text filled = operand ? replace(e, operand, context) : (Text){""};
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

Text meaning_next_statement(const char **text) {
    int length = (int)strcspn(*text, ";");
    Text statement = text_format("%.*s", length, *text);
    *text += length + strspn(*text + length, "; ");
    return statement;
}

const Operand *meaning_target(const Operand *operands, const char *statement, const char **value) {
    const char *at = statement;
    const Operand *target = operand_next(operands, &at);
    if (!target || at != statement || !operand_is_written(target, at))
        return NULL;
    *value = strchr(statement, '=') + 2;
    return target;
}

Text meaning_patched(const Emitter *e, bool is_signed, bool is_high) {
    return text_format("%s(%#x)", is_signed ? "LOW" : is_high ? "UPPER" : "ULOW", e->pc);
}

Pointer pointer_plus(Pointer pointer, int32_t addend) {
    enum { FARTHEST = 1 << 20 };
    int64_t offset = (int64_t)pointer.offset + addend, checked = (int64_t)pointer.checked - addend;
    pointer.on_stack &= llabs(offset) < FARTHEST;
    pointer.offset = pointer.on_stack ? (int32_t)offset : 0;
    pointer.checked = llabs(checked) < FARTHEST ? (int32_t)checked : UNCHECKED;
    pointer.alignment =
        addend ? MIN(pointer.alignment, addend & -(uint32_t)addend) : pointer.alignment;
    return pointer;
}

void meaning_follow(Emitter *e, const Facts *before) {
    const Formula *formula = &e->instruction->formula;
    Facts *facts = &e->state.facts;
    uint32_t value;
    if (e->in_core || !formula->kind || formula->to >= REGISTER_FLAGS)
        return;
    bool adds = formula->kind == FORMULA_ADD && formula->b == NO_REGISTER;
    if (formula->a < REGISTER_FLAGS && (adds || formula->kind == FORMULA_MOVE))
        facts->gpr[formula->to] = pointer_plus(before->gpr[formula->a], (int32_t)formula->number);
    if (constant_result(formula, &before->constants, &value)) {
        facts->constants.known |= 1U << formula->to;
        facts->constants.values[formula->to] = value;
    }
}
