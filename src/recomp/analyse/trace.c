#include "recomp/analyse/trace.h"

enum {
    BOUND_LIFE = 24, /* Instructions from a switch's comparison to its load. */
    LONGEST_TABLE = 2048,
    FARTHEST_CASE = 1 << 17,
};

Trace trace_begin(const Convention *convention) {
    Trace trace = {.convention = convention, .bound_age = BOUND_LIFE};
    trace.values[convention->stack_pointer].kind = TRACE_STACK;
    return trace;
}

TraceValue *trace_value(Trace *trace, unsigned r) {
    unsigned index = r < REGISTER_FLAGS ? r : r - REGISTER_OTHERS + REGISTER_FLAGS;
    return r < REGISTER_FLAGS || (r >= REGISTER_OTHERS && index < COUNT_OF(trace->values))
               ? &trace->values[index]
               : NULL;
}

static TraceValue stack_value(const Trace *trace) {
    return trace->values[trace->convention->stack_pointer];
}

static TraceValue constant(uint32_t value) {
    return (TraceValue){.kind = TRACE_CONSTANT, .value = value};
}

static TraceValue sum(const Trace *trace, TraceValue a, TraceValue b) {
    if (a.kind == TRACE_CONSTANT) {
        TraceValue other = b;
        b = a;
        a = other;
    }
    if (b.kind != TRACE_CONSTANT)
        return (TraceValue){0};
    if (a.kind == TRACE_UNKNOWN || a.kind == TRACE_BOUNDED) {
        uint32_t size = a.kind == TRACE_BOUNDED ? a.value / 4 + 1 : 0;
        if (trace->bound_age < BOUND_LIFE && (!size || trace->bound < size))
            size = trace->bound + 1;
        bool is_address = b.value > UINT16_MAX && b.value < (uint32_t)INT16_MIN;
        return (TraceValue){is_address ? TRACE_PLACE : TRACE_UNKNOWN, 0, b.value, size, 0};
    }
    *(a.kind == TRACE_PLACE ? &a.table : &a.value) += b.value;
    return a;
}

static TraceValue load(const Program *program, TraceValue address, uint32_t pc) {
    uint32_t word;
    if (address.kind == TRACE_CONSTANT && cpu_peek(program->cpu, address.value, &word))
        return constant(word); /* Position-independent code finds its tables through these. */
    if (address.kind != TRACE_PLACE)
        return (TraceValue){0};
    return (TraceValue){TRACE_ENTRY, 0, address.table, address.size, pc};
}

static TraceValue scale(TraceValue source, unsigned shift, uint32_t most) {
    if (source.kind == TRACE_BOUNDED && source.value <= ~0U >> shift)
        most = MIN(most, source.value << shift);
    return (TraceValue){.kind = most < 4 * LONGEST_TABLE ? TRACE_BOUNDED : TRACE_UNKNOWN, most};
}

static TraceValue operand(Trace *trace, unsigned r) {
    return r == NO_REGISTER ? constant(0) : *trace_value(trace, r);
}

static TraceValue evaluate(Trace *trace, const Program *program, const Formula *formula,
                           uint32_t pc) {
    if (formula->kind == FORMULA_NONE || formula->kind == FORMULA_COMPARE)
        return (TraceValue){0};
    TraceValue a = operand(trace, formula->a), number = constant(formula->number);
    switch (formula->kind) {
    case FORMULA_OR:
        return a.kind == TRACE_CONSTANT ? constant(a.value | number.value) : (TraceValue){0};
    case FORMULA_SCALE: return scale(a, formula->b, formula->number);
    case FORMULA_ADD:
        return sum(trace, a, formula->b == NO_REGISTER ? number : operand(trace, formula->b));
    case FORMULA_LOAD:
        if (formula->b != NO_REGISTER)
            return load(program, sum(trace, a, operand(trace, formula->b)), pc);
        return load(program, a.kind ? sum(trace, a, number) : a, pc);
    default: return a;
    }
}

/* Only the two ends of the frame may be held in a register, and only as the base of an access. */
static bool lets_frame_escape(const Trace *trace, const Instruction *in, TraceValue result) {
    bool uses_frame = false;
    for (uint32_t rest = (uint32_t)in->effects.reads[0] & ~in->bases; rest; rest &= rest - 1)
        uses_frame |= trace->values[__builtin_ctz(rest)].kind == TRACE_STACK;
    bool moves_stack = in->formula.to == trace->convention->stack_pointer;
    return uses_frame &&
           (result.kind != TRACE_STACK ||
            (result.value && result.value != stack_value(trace).value && !moves_stack));
}

void trace_instruction(Trace *trace, const Program *program, const Instruction *in, uint32_t pc) {
    TraceValue result = evaluate(trace, program, &in->formula, pc);
    trace->escapes |= lets_frame_escape(trace, in, result);
    trace->bound_age += trace->bound_age < BOUND_LIFE;
    if (in->formula.kind == FORMULA_COMPARE) {
        trace->bound = in->formula.number;
        trace->bound_age = 0;
    }
    set_each(r, in->effects.writes) {
        TraceValue *value = trace_value(trace, r);
        if (in->branch.links && r == trace->convention->link)
            *value = constant(branch_end(&in->branch, pc));
        else if (value)
            *value = r == in->formula.to ? result : (TraceValue){0};
    }
}

void trace_call(Trace *trace) {
    set_each(r, SET_ALL & ~trace->convention->preserved) {
        TraceValue *value = trace_value(trace, r);
        if (value)
            *value = (TraceValue){0};
    }
    trace->bound_age = BOUND_LIFE;
}

bool trace_is_framed(const Trace *trace) {
    TraceValue stack = stack_value(trace), frame = trace->values[trace->convention->frame_pointer];
    return stack.kind == TRACE_STACK && frame.kind == TRACE_STACK && frame.value == stack.value;
}

bool trace_has_frame(const Trace *trace) {
    return stack_value(trace).kind != TRACE_STACK || stack_value(trace).value;
}

/* The table ends at the first word that cannot be a case. A comparison may have bounded something
 * else, so its count is only the least: too many cases cost nothing but time. */
void trace_read_table(const TraceValue *entry, const Program *program, uint32_t pc,
                      Addresses *targets) {
    uint32_t home = program_container(program, pc), word;
    for (uint32_t i = 0; entry->kind == TRACE_ENTRY && i < LONGEST_TABLE; i++) {
        if (!cpu_peek(program->cpu, entry->table + 4 * i, &word))
            break;
        uint32_t target = word + entry->value;
        Instruction in;
        if (target % 4 || target - pc + FARTHEST_CASE > 2 * FARTHEST_CASE ||
            !program_preview(program, target, &in) || in.kind == INSTRUCTION_ILLEGAL ||
            (i >= entry->size && program_container(program, target) != home))
            break;
        array_push(targets, target);
    }
}
