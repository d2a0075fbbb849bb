/* Floating point in optimised code. Singles stay in floats, and pairs meet in host vectors. */
#include "cpu/ppc/meaning_float.h"
#include "recomp/ppc/backend.h"

#include <string.h>

static bool reads_only_singles(const Emitter *e) {
    return !(e->instruction->effects.reads[1] & ~e->state.layout.narrow[1]);
}

/* `result` is a pair, or serves for every lane that is written. `origin` is as in Emitter. */
static void write_lanes(Emitter *e, const char *result, PpcKind kind, bool single, unsigned origin,
                        bool may_signal) {
    bool pair = kind == PPC_PAIRED || kind == PPC_PAIRED_MOVE;
    set_each(r, e->instruction->effects.writes & e->live_after) {
        bool second = r >= PPC_PS1;
        emit_line(e, "%s = %s%s;", register_write(e, r, single).s, result,
                  !pair    ? ""
                  : second ? "[1]"
                           : "[0]");
        e->origins[r - PPC_PS0] = origin ? origin + (pair && second) : 0;
        e->state.facts.signalling |= may_signal ? lane_bit(r) : 0;
    }
}

static void emit_move(Emitter *e) {
    PpcInstruction decoded = ppc_in_hand(e);
    const PpcInstruction *in = &decoded;
    bool single = in->kind == PPC_PAIRED_MOVE || reads_only_singles(e);
    Text value = ppc_expression(e, in->row->meaning,
                                (Binding){.width = single ? AS_NARROW : AS_EXACTLY_WIDE});
    bool may_signal = single && e->instruction->effects.reads[1] & e->state.facts.signalling;
    if (in->kind == PPC_PAIRED_MOVE) {
        emit_line(e, "pair = %s;", value.s);
        value = (Text){"pair"};
    }
    write_lanes(e, value.s, in->kind, single, 0, may_signal);
}

/* A host that does not flush tiny results must catch each as it is made. The text is the same
 * for every host, so that what one has learned can be built for another. */
static void guard_ordinary(Emitter *e, const char *result, PpcKind kind) {
    const char *least = kind == PPC_DOUBLE ? "__DBL_MIN__" : "__FLT_MIN__";
    for (int lane = 0; lane <= (kind == PPC_PAIRED); lane++)
        guard(e, text_format("CPU_HOST_FLUSHES || PPC_IS_ORDINARY(%s%s, %s)", result,
                             kind != PPC_PAIRED ? ""
                             : lane             ? "[1]"
                                                : "[0]",
                             least)
                     .s);
}

static void emit_arithmetic(Emitter *e, bool wide) {
    PpcInstruction decoded = ppc_in_hand(e);
    const PpcInstruction *in = &decoded;
    bool singles = PPC_WANTS_SINGLES(in->kind) && !wide;
    bool declines = wide || strstr(in->row->meaning, "&ok");
    guard_begin(e);
    Text value =
        ppc_expression(e, in->row->meaning, (Binding){singles ? AS_NARROW : AS_WIDE, wide, NULL});
    if (wide)
        value = text_format("ppc_round_again(%s, &ok)", value.s);
    PpcKind kind = in->kind == PPC_ROUND     ? PPC_SINGLE
                   : in->kind == PPC_CONVERT ? PPC_DOUBLE
                                             : in->kind;
    Text result = guard_result(e,
                               kind == PPC_PAIRED   ? RESULT_PAIR
                               : kind == PPC_DOUBLE ? RESULT_DOUBLE
                                                    : RESULT_SINGLE,
                               e->instruction->effects.reads[1]);
    emit_line(e, "%s%s = %s;", declines ? "ok = true, " : "", result.s, value.s);
    if (declines) {
        guard(e, "ok"); /* That turns away NaNs too. */
        e->results[e->result_count - 1].untested = 0;
    } else {
        guard_ordinary(e, result.s, kind);
    }
    write_lanes(e, result.s, kind, kind != PPC_DOUBLE, 2 * e->result_count - 1, false);
}

bool ppc_emit_float(Emitter *e) {
    PpcInstruction decoded = ppc_in_hand(e);
    const PpcInstruction *in = &decoded;
    if (e->cpu->keeps_status && ppc_blockers(in->kind, in->row->encoding) & PPC_BLOCK_ARITHMETIC)
        return false;
    bool wide =
        in->kind == PPC_SINGLE && emit_saw(e, e->pc) & CPU_SAW_WIDE && !reads_only_singles(e);
    if (wide && e->doubtful && e->region->generation > 2)
        return false;
    guard_unblocked(e);
    if (in->kind == PPC_COMPARE)
        ppc_statements(e, (Binding){.width = reads_only_singles(e) ? AS_NARROW : AS_WIDE});
    else if (in->kind == PPC_MOVE || in->kind == PPC_PAIRED_MOVE)
        emit_move(e);
    else
        emit_arithmetic(e, wide);
    return true;
}
