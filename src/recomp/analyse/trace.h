/* What registers hold along one path through a function: enough to find jump tables and frames.
 * Paths are never merged, so this guesses; emitted code checks whatever it takes from here. */
#pragma once

#include "recomp/analyse/program.h"

typedef enum TraceKind {
    TRACE_UNKNOWN,
    TRACE_CONSTANT,
    TRACE_STACK,   /* `value` from where the stack pointer was on entry. */
    TRACE_BOUNDED, /* At most `value`. */
    TRACE_PLACE,   /* An address in `table`. */
    TRACE_ENTRY,   /* A word from `table`, plus `value`. */
} TraceKind;

typedef struct TraceValue {
    TraceKind kind;
    uint32_t value;
    uint32_t table, size, load; /* `size` in entries, or 0; `load` is the reader's address. */
} TraceValue;

typedef struct Trace {
    const Convention *convention;
    TraceValue values[32 + 2]; /* The GPRs, and the first of the others. */
    uint32_t bound, bound_age; /* Of the last unsigned comparison with a constant. */
    bool escapes;              /* A pointer into the frame has been made. */
} Trace;

Trace trace_begin(const Convention *convention);
/* Null for a register that is not followed. */
TraceValue *trace_value(Trace *trace, unsigned r);
void trace_instruction(Trace *trace, const Program *program, const Instruction *in, uint32_t pc);
void trace_call(Trace *trace);
bool trace_is_framed(const Trace *trace);
bool trace_has_frame(const Trace *trace);

/* Appends the targets in the table from which a jump's target came, if it did. */
void trace_read_table(const TraceValue *entry, const Program *program, uint32_t pc,
                      Addresses *targets);
