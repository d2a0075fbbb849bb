/* The VR4300's floating-point arithmetic in optimised code. */
#include "recomp/mips/backend.h"

/* The lane of an operand, if that is an earlier result as it was made. */
static uint64_t spreading_source(const Emitter *e, const MipsInstruction *in, unsigned n) {
    unsigned from = in->row->detail & MIPS_FROM, origin = e->origins[n];
    if (!origin || from > MIPS_FROM_d)
        return 0;
    bool is_double = e->results[(origin - 1) / 2].kind == RESULT_DOUBLE;
    bool intact =
        is_double ? from == MIPS_FROM_d && e->origins[32 + n] == origin : from == MIPS_FROM_s;
    return intact ? 1ULL << n : 0;
}

static uint64_t spreading_sources(const Emitter *e, const MipsInstruction *in) {
    uint64_t first = spreading_source(e, in, in->rd_field & ~(unsigned)mips_assumes_halves(e->cpu));
    return first | (mips_uses(in->name)->operands[1] ? spreading_source(e, in, in->rt_field) : 0);
}

static void emit_float_result(Emitter *e, const MipsInstruction *in, const char *value) {
    bool single = in->kind == MIPS_SINGLE;
    if ((in->row->detail & MIPS_FROM) == MIPS_FROM_l)
        guard(e, mips_expression(e, in, "MIPS_CONVERTS(fs)", NULL).s);
    if (in->row->detail & MIPS_DIVIDES)
        guard(e, mips_expression(e, in, "ft != 0", NULL).s);
    uint64_t sources = spreading_sources(e, in);
    Text result = guard_result(e, single ? RESULT_SINGLE : RESULT_DOUBLE, sources);
    emit_line(e, "%s = MIPS_FLUSHED(%s);", result.s, value);
    if ((in->row->detail & MIPS_FROM) >= MIPS_FROM_w)
        e->results[e->result_count - 1].untested = 0;
    mips_write_fpr(e, mips_fd(in), result.s, single, 2 * e->result_count - 1);
}

static void emit_integer_result(Emitter *e, const MipsInstruction *in, const char *value) {
    bool word = in->kind == MIPS_TO_WORD;
    guard(e, text_format("MIPS_FITS_%s(%s)", word ? "WORD" : "LONG", value).s);
    guard_tested(e, spreading_sources(e, in));
    emit_line(e, "value = %s(%s);", word ? "WORD" : "WIDE", value);
    mips_write_fpr(e, mips_fd(in),
                   word ? "cpu_float_from_bits(value)" : "cpu_double_from_bits(value)", word, 0);
}

void mips_emit_arithmetic(Emitter *e, const MipsInstruction *in) {
    guard_begin(e);
    Text value = mips_expression(e, in, in->row->meaning, NULL);
    if (in->kind == MIPS_COMPARE_FLOATS) {
        guard(e, mips_expression(e, in, "!__builtin_isunordered(fs, ft)", NULL).s);
        guard_tested(e, spreading_sources(e, in));
        emit_line(e, "%s = %s;", register_write(e, MIPS_REG_CONDITION, false).s, value.s);
    } else if (in->kind == MIPS_SINGLE || in->kind == MIPS_DOUBLE) {
        emit_float_result(e, in, value.s);
    } else {
        emit_integer_result(e, in, value.s);
    }
}
