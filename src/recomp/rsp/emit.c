#include "recomp/rsp/emit.h"

#include "base/alloc.h"
#include "base/endian.h"
#include "base/field.h"
#include "base/memory_stream.h"

#include <stdio.h>

extern const char rsp_prelude[];

enum { RS = FIELD(21, 5), RT = FIELD(16, 5), RD = FIELD(11, 5) };

/* Everything is by word. */
typedef struct Emitter {
    uint32_t words[RSP_WORDS];
    RspOp ops[RSP_WORDS];
    bool reached[RSP_WORDS]; /* Other than as a delay slot. */
    uint8_t marks[RSP_WORDS];
    FILE *out;
} Emitter;

static RspKind kind_at(const Emitter *emitter, unsigned at) {
    return rsp_rows[emitter->ops[at]].kind;
}

static unsigned after(unsigned at) {
    return (at + 1) % RSP_WORDS;
}

/* The instruction with which the one at `at` ends: itself or its delay slot. */
static unsigned last_of(const Emitter *emitter, unsigned at) {
    return rsp_has_slot(kind_at(emitter, at)) ? after(at) : at;
}

static unsigned target_of(const Emitter *emitter, unsigned at) {
    return rsp_target(kind_at(emitter, at), emitter->words[at], 4 * at) / 4;
}

/* A delay slot that wraps around IMEM, or that holds a branch, is left to the interpreter. */
static bool is_regular(const Emitter *emitter, unsigned at) {
    unsigned last = last_of(emitter, at);
    return last >= at && !rsp_has_slot(kind_at(emitter, last));
}

static bool calls(RspOp op) {
    return op == RSP_OP_jal || op == RSP_OP_jalr || op == RSP_OP_bltzal || op == RSP_OP_bgezal;
}

static bool always_leaves(const Emitter *emitter, unsigned at) {
    RspOp op = emitter->ops[at];
    uint32_t word = emitter->words[at];
    return op == RSP_OP_j || op == RSP_OP_jr || op == RSP_OP_break ||
           (op == RSP_OP_beq && field_get(word, RS) == field_get(word, RT)) ||
           (op == RSP_OP_bgez && !field_get(word, RS));
}

static bool requests(const Emitter *emitter, unsigned at) {
    return kind_at(emitter, at) == RSP_REQUEST &&
           (emitter->ops[at] != RSP_OP_mtc0 ||
            field_get(emitter->words[at], RD) % 16 > RSP_RAM_ADDRESS);
}

/* Marks all that control can reach from `at`. An entry is wherever a run may stop or return. */
static void explore(Emitter *emitter, unsigned at, bool is_entry) {
    while (is_regular(emitter, at)) {
        emitter->marks[at] |= is_entry ? RSP_ENTRY : 0;
        if (emitter->reached[at])
            return;
        unsigned last = last_of(emitter, at);
        emitter->reached[at] = true;
        emitter->marks[at] |= RSP_USED;
        emitter->marks[last] |= RSP_USED;
        if (last != at && kind_at(emitter, at) != RSP_INDIRECT)
            explore(emitter, target_of(emitter, at),
                    target_of(emitter, at) <= last || requests(emitter, last));
        if (always_leaves(emitter, at))
            return;
        is_entry = calls(emitter->ops[at]) || requests(emitter, last) || !after(last);
        at = after(last);
    }
}

/* Between the parts that have run, whatever follows a jump is likely to be a command's handler. */
static void discover(Emitter *emitter, const bool arrivals[RSP_WORDS]) {
    unsigned end = 0;
    for (unsigned at = 0; at < RSP_WORDS; at++) {
        if (arrivals[at])
            explore(emitter, at, true);
        end = emitter->reached[at] ? at : end;
    }
    for (unsigned at = 1; at < end; at++)
        if (!emitter->marks[at] && emitter->marks[at - 1] && emitter->words[at])
            explore(emitter, at, true);
}

static void emit_meaning(const Emitter *emitter, unsigned at) {
    const RspRow *row = &rsp_rows[emitter->ops[at]];
    fprintf(emitter->out, "    { BEGIN(0x%03X, 0x%08X); %s; } /* %s */\n", 4 * at,
            emitter->words[at], row->meaning, row->name);
}

static void emit_goto(const Emitter *emitter, unsigned from, unsigned to) {
    if (requests(emitter, from)) {
        fprintf(emitter->out, "LEAVE_IF(true, 0x%03X);\n", 4 * to);
        return;
    }
    if (to <= from)
        fprintf(emitter->out, "LEAVE_IF(left <= 0, 0x%03X); ", 4 * to);
    fprintf(emitter->out, emitter->reached[to] ? "goto at_%03X;\n" : "LACK(0x%03X);\n", 4 * to);
}

static void emit_instruction(const Emitter *emitter, unsigned at) {
    unsigned last = last_of(emitter, at);
    fprintf(emitter->out, "at_%03X:\n", 4 * at);
    emit_meaning(emitter, at);
    if (last != at)
        emit_meaning(emitter, last);
    if (kind_at(emitter, at) == RSP_INDIRECT) {
        fprintf(emitter->out, "    DISPATCH(%d, 0x%03X);\n", requests(emitter, last), 4 * last);
        return;
    }
    if (last != at) {
        fputs("    if (x->taken) { ", emitter->out);
        emit_goto(emitter, last, target_of(emitter, at));
        fputs("    }\n", emitter->out);
    }
    fputs("    ", emitter->out);
    emit_goto(emitter, last, after(last));
}

static const char head[] =
    "#define BEGIN(address, bits) const uint32_t pc = address, word = bits; left--\n"
    "#define LEAVE_IF(test, to) if (!RSP_LIKELY(!(test))) { at = to; goto leave; }\n"
    "#define LACK(to) { at = to; goto lacking; }\n"
    "#define DISPATCH(requested, from) at = x->target & RSP_PC_MASK;"
    " LEAVE_IF(requested || (left <= 0 && at <= from), at); goto dispatch\n"
    "static bool run(RspCore *restrict c, uint8_t *restrict dmem) {\n"
    "RspStep step = {.c = c, .dmem = dmem}, *const x = &step;\n"
    "int32_t left = c->left;\n"
    "uint32_t at = c->scalar.pc;\n"
    "bool finished = true;\n"
    "dispatch:\n"
    "switch (at / 4) {\n";

static const char tail[] = "lacking:\n"
                           "finished = false;\n"
                           "leave:\n"
                           "c->left = left;\n"
                           "c->scalar.pc = at;\n"
                           "c->scalar.next = (at + 4) & RSP_PC_MASK;\n"
                           "return finished;\n"
                           "}\n"
                           "const RspUnit " RSP_UNIT_SYMBOL " = {run,\n";

static void emit_unit(const Emitter *emitter) {
    FILE *out = emitter->out;
    fputs(rsp_prelude, out);
    fputs(head, out);
    for (unsigned at = 0; at < RSP_WORDS; at++)
        if (emitter->marks[at] & RSP_ENTRY)
            fprintf(out, "case 0x%03X / 4: goto at_%03X;\n", 4 * at, 4 * at);
    fputs("default: goto lacking;\n}\n", out);
    for (unsigned at = 0; at < RSP_WORDS; at++)
        if (emitter->reached[at])
            emit_instruction(emitter, at);
    fputs(tail, out);
    for (unsigned at = 0; at < RSP_WORDS; at++)
        if (emitter->marks[at])
            fprintf(out, ".words[%u] = 0x%08X, .marks[%u] = %u,\n", at, emitter->words[at], at,
                    emitter->marks[at]);
    fputs("};\n", out);
}

char *rsp_emit(const uint8_t imem[RSP_MEMORY_SIZE], const bool arrivals[RSP_WORDS], size_t *size) {
    char *text = NULL;
    Emitter *emitter = alloc_zeroed(1, sizeof *emitter);
    for (unsigned at = 0; at < RSP_WORDS; at++) {
        emitter->words[at] = load_be32(imem + 4 * at);
        emitter->ops[at] = rsp_decode(emitter->words[at]);
    }
    discover(emitter, arrivals);
    emitter->out = memory_stream_open(&text, size);
    emit_unit(emitter);
    fclose(emitter->out);
    free(emitter);
    return text;
}
