/* Guards: tests of what optimised code assumes. One that fails puts the registers back as they were
 * when its group began, and general code does the group again. */
#include "recomp/emit/emitter.h"

/* What the rest of the group may overwrite: up to a store, or a block with no sequel. */
static RegisterSet written_ahead(const Emitter *e) {
    const Node *node = e->node;
    RegisterSet written = {0};
    for (const Instruction *at = e->instruction;; at = node->block->code) {
        const Instruction *end = node->block->code + block_length(node->block);
        for (; at < end && at->kind == INSTRUCTION_PLAIN; at++)
            written |= at->effects.writes;
        node = node_sequel(node);
        if (at != end - 1 || !node)
            return written;
        written |= at->effects.writes;
    }
}

static void emit_group_exit(Emitter *e, RegisterSet saved) {
    State state = e->state;
    FILE *out = e->out;
    unsigned indent = e->indent;
    e->out = e->exits;
    e->indent = 1;
    fprintf(e->out, "doubt%u:\n", e->group.label);
    set_each(r, saved) {
        Text local = register_local(e, r, register_is_narrow(e, r));
        emit_line(e, "%s = old_%s;", local.s, local.s);
    }
    registers_store(e, e->live, true);
    emit_line(e, "DOUBT(%d, %#x);", state.layout.ticks, emit_restart(e));
    e->state = state;
    e->out = out;
    e->indent = indent;
}

void guard_begin(Emitter *e) {
    if (e->group.open)
        return;
    e->group = (Group){true, ++e->labels};
    if (!e->out)
        return;
    RegisterSet saved = e->state.layout.dirty & e->live & written_ahead(e);
    e->saved |= saved;
    set_each(r, saved) {
        Text local = register_local(e, r, register_is_narrow(e, r));
        emit_line(e, "old_%s = %s;", local.s, local.s);
    }
    emit_group_exit(e, saved);
}

void guard(Emitter *e, const char *condition) {
    guard_begin(e);
    emit_line(e, "if (UNLIKELY(!(%s))) goto doubt%u;", condition, e->group.label);
}

static Text result_local(const Emitter *e, unsigned index) {
    ResultKind kind = e->results[index].kind;
    return text_format("%s[%u]",
                       kind == RESULT_PAIR     ? "pairs"
                       : kind == RESULT_DOUBLE ? "doubles"
                                               : "singles",
                       index);
}

static Text untested_part(const Emitter *e, unsigned index) {
    const Result *result = &e->results[index];
    if (result->kind != RESULT_PAIR || result->untested == 3)
        return result_local(e, index);
    return text_format("%s[%d]", result_local(e, index).s, result->untested >> 1);
}

static ResultKind untested_kind(const Result *result) {
    return result->kind == RESULT_PAIR && result->untested != 3 ? RESULT_SINGLE : result->kind;
}

/* One comparison tests two values. */
static void test_results(Emitter *e) {
    for (unsigned i = 0; i < e->result_count; i++) {
        if (!e->results[i].untested)
            continue;
        ResultKind kind = untested_kind(&e->results[i]);
        unsigned other = e->result_count - 1;
        while (!e->results[other].untested || untested_kind(&e->results[other]) != kind)
            other--;
        guard(e, text_format("!%s(%s, %s)",
                             kind == RESULT_PAIR ? "either_is_nan" : "__builtin_isunordered",
                             untested_part(e, i).s, untested_part(e, other).s)
                     .s);
        e->results[other].untested = 0;
    }
    e->result_count = 0;
    for (unsigned lane = 0; lane < 64; lane++)
        e->origins[lane] = 0;
}

void guard_tested(Emitter *e, uint64_t sources) {
    for (; sources; sources &= sources - 1) {
        unsigned origin = e->origins[__builtin_ctzll(sources)];
        if (origin)
            e->results[(origin - 1) / 2].untested &= ~(1 << (origin - 1) % 2);
    }
}

Text guard_result(Emitter *e, ResultKind kind, uint64_t sources) {
    guard_tested(e, sources);
    if (e->result_count == MOST_RESULTS)
        test_results(e);
    e->results[e->result_count] = (Result){kind, kind == RESULT_PAIR ? 3 : 1};
    return result_local(e, e->result_count++);
}

void guard_end(Emitter *e) {
    if (e->result_count)
        test_results(e);
    e->group.open = false;
}

void guard_alone(Emitter *e, const char *condition, const char *how, uint32_t address,
                 RegisterSet live) {
    if (e->result_count)
        test_results(e);
    State state = e->state;
    emit_line(e, "if (UNLIKELY(!(%s))) {", condition);
    e->indent++;
    registers_store(e, live, true);
    emit_line(e, "%s(%d, %#x);", how, state.layout.ticks, address);
    e->indent--;
    emit_line(e, "}");
    e->state = state;
}

void guard_unblocked(Emitter *e) {
    unsigned blockers = e->backend->blockers(e, e->instruction);
    if (!(blockers & ~e->state.facts.unblocked))
        return;
    /* One test serves the rest of the block. */
    const Block *block = e->node->block;
    for (uint32_t i = e->instruction - block->code; i < block_length(block); i++) {
        const Instruction *in = &block->code[i];
        if (in->changes_modes || emit_saw(e, block->start + 4 * i) & CPU_SAW_SPECIAL)
            break;
        if (in->floating)
            blockers |= e->backend->blockers(e, in);
    }
    guard_alone(e, text_format("!(CORE->blocked & %u)", blockers).s, "BLOCKED", emit_restart(e),
                e->live);
    e->state.facts.unblocked |= blockers;
}

/* Unoptimised code reaches its variables through the frame pointer, which has been out of sight. */
static void expect_frame_pointer(Emitter *e, const Node *node) {
    unsigned sp = emit_convention(e)->stack_pointer, fp = emit_convention(e)->frame_pointer;
    Pointer *gpr = e->state.facts.gpr;
    if (!node->block->framed || gpr[fp].on_stack || !gpr[sp].on_stack ||
        !set_has(node->live_in, fp))
        return;
    register_narrow_for(e, sp, node);
    Text frame = register_read(e, fp), stack = register_read(e, sp);
    guard_alone(e, text_format("%s == %s", frame.s, stack.s).s, "DOUBT", node->block->start,
                node->live_in);
    emit_line(e, "%s = %s;", register_local(e, fp, register_is_narrow(e, fp)).s, stack.s);
    register_convert(e, fp, register_is_narrow(e, sp));
    gpr[fp] = gpr[sp];
}

/* The test of a constant costs what its load would, and then it needs no host register. */
void emit_expectations(Emitter *e, const Node *node, RegisterSet wanted) {
    if (emit_saw(e, node->block->start) & CPU_SAW_DOUBT)
        return;
    expect_frame_pointer(e, node);
    const Constants *expected =
        function_constants(e->region->program, node->context->function, node->block);
    Constants *known = &e->state.facts.constants;
    set_each(r, wanted & (RegisterSet){expected->known & ~known->known}) {
        Text name = register_read(e, r);
        guard_alone(e, text_format("%s == CONSTANT(%#x)", name.s, expected->values[r]).s, "DOUBT",
                    node->block->start, node->live_in);
        emit_line(e, "%s = CONSTANT(%#x);", name.s, expected->values[r]);
        register_convert(e, r, register_class(e, r)->narrow_type);
        known->known |= 1U << r;
        known->values[r] = expected->values[r];
    }
}
