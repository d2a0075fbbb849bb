#include "recomp/analyse/trace.h"

enum {
    SP = 1,
    FP = 31,
    BOUND_LIFE = 24, /* Instructions from a switch's comparison to its load. */
    LONGEST_TABLE = 2048,
    FARTHEST_CASE = 1 << 17,
};

Trace trace_begin(void) {
    return (Trace){.gpr[SP].kind = TRACE_STACK, .bound_age = BOUND_LIFE};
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
    if (address.kind == TRACE_CONSTANT && cpu_peek(&program->ppc->base, address.value, &word))
        return constant(word); /* Position-independent code finds its tables through these. */
    if (address.kind != TRACE_PLACE)
        return (TraceValue){0};
    return (TraceValue){TRACE_ENTRY, 0, address.table, address.size, pc};
}

static TraceValue rotate(TraceValue source, const PpcInstruction *in) {
    unsigned end = in->word >> 1 & 31;
    uint32_t most = in->c <= end ? ~0U >> in->c & ~(0x7FFFFFFFU >> end) : ~0U;
    if (source.kind == TRACE_BOUNDED && source.value <= ~0U >> in->b)
        most = MIN(most, source.value << in->b);
    return (TraceValue){.kind = most < 4 * LONGEST_TABLE ? TRACE_BOUNDED : TRACE_UNKNOWN, most};
}

/* The value of the instruction's result, or of the base that it updates. */
static TraceValue evaluate(const Trace *trace, const Program *program, const PpcInstruction *in,
                           uint32_t pc) {
    TraceValue s = trace->gpr[in->d], b = trace->gpr[in->b];
    TraceValue base = in->a ? trace->gpr[in->a] : constant(0);
    TraceValue offset = constant((int16_t)in->word);
    switch (in->name) {
    case PPC_addi:
    case PPC_stwu: return sum(trace, base, offset);
    case PPC_addis: return sum(trace, base, constant(in->word << 16));
    case PPC_add: return sum(trace, trace->gpr[in->a], b);
    case PPC_ori:
        return s.kind == TRACE_CONSTANT ? constant(s.value | (in->word & 0xFFFF)) : (TraceValue){0};
    case PPC_or: return in->d == in->b ? s : (TraceValue){0};
    case PPC_lwz: return load(program, base.kind ? sum(trace, base, offset) : base, pc);
    case PPC_lwzx: return load(program, sum(trace, base, b), pc);
    case PPC_rlwinm: return rotate(s, in);
    case PPC_mflr: return trace->lr;
    default: return (TraceValue){0};
    }
}

/* Only the two ends of the frame may be held in a register, and only as the base of an access. */
static bool lets_frame_escape(const Trace *trace, const PpcInstruction *in, RegisterSet reads,
                              TraceValue result) {
    if (ppc_is_access(in) && !(in->row->detail & PPC_INDEXED) && (in->d != in->a || in->a == SP))
        reads &= ~set_of(in->a);
    if (in->name == PPC_lmw || in->name == PPC_stmw)
        return false;
    bool uses_frame = false;
    for (uint32_t rest = (uint32_t)reads[0]; rest; rest &= rest - 1)
        uses_frame |= trace->gpr[__builtin_ctz(rest)].kind == TRACE_STACK;
    return uses_frame &&
           (result.kind != TRACE_STACK || (result.value && result.value != trace->gpr[SP].value));
}

void trace_instruction(Trace *trace, const Program *program, const PpcInstruction *in,
                       uint32_t pc) {
    Effects effects = ppc_effects(in);
    TraceValue result = evaluate(trace, program, in, pc);
    trace->escapes |= lets_frame_escape(trace, in, effects.reads, result);
    trace->bound_age += trace->bound_age < BOUND_LIFE;
    if (in->name == PPC_cmplwi) {
        trace->bound = in->word & 0xFFFF;
        trace->bound_age = 0;
    }
    if (in->name == PPC_mtctr)
        trace->ctr = trace->gpr[in->d];
    if (set_has(effects.writes, PPC_REG_LR))
        trace->lr = in->kind == PPC_BRANCH ? constant(pc + 4) : (TraceValue){0};
    for (uint32_t rest = (uint32_t)effects.writes[0]; rest; rest &= rest - 1)
        trace->gpr[__builtin_ctz(rest)] = result;
}

void trace_call(Trace *trace) {
    for (unsigned r = 0; r < 32; r++)
        if (!set_has(convention_preserved(), r))
            trace->gpr[r] = (TraceValue){0};
    trace->ctr = (TraceValue){0};
    trace->bound_age = BOUND_LIFE;
}

bool trace_is_framed(const Trace *trace) {
    return trace->gpr[SP].kind == TRACE_STACK && trace->gpr[FP].kind == TRACE_STACK &&
           trace->gpr[FP].value == trace->gpr[SP].value;
}

bool trace_has_frame(const Trace *trace) {
    return trace->gpr[SP].kind != TRACE_STACK || trace->gpr[SP].value;
}

/* The table ends at the first word that cannot be a case. A comparison may have bounded something
 * else, so its count is only the least: too many cases cost nothing but time. */
void trace_read_table(const Trace *trace, const Program *program, uint32_t pc, Addresses *targets) {
    TraceValue entry = trace->ctr;
    uint32_t home = program_container(program, pc), word;
    for (uint32_t i = 0; entry.kind == TRACE_ENTRY && i < LONGEST_TABLE; i++) {
        if (!cpu_peek(&program->ppc->base, entry.table + 4 * i, &word))
            break;
        uint32_t target = word + entry.value;
        if (target % 4 || target - pc + FARTHEST_CASE > 2 * FARTHEST_CASE ||
            !cpu_preview(&program->ppc->base, target, &word) ||
            ppc_decode(word).name == PPC_illegal ||
            (i >= entry.size && program_container(program, target) != home))
            break;
        array_push(targets, target);
    }
}
