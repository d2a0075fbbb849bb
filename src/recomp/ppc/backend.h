/* What the files of the PowerPC back end share. */
#pragma once

#include "cpu/ppc/decode.h"
#include "recomp/emit/emitter.h"

static inline PpcInstruction ppc_in_hand(const Emitter *e) {
    return ppc_decode(e->instruction->word);
}

/* integer.c */

/* How the operands that are not plain registers appear. */
typedef struct Binding {
    Width width;
    bool rounds_multiplier;
    const char *value;
} Binding;

Text ppc_expression(Emitter *e, const char *text, Binding binding);
void ppc_statements(Emitter *e, Binding binding);
void ppc_emit_integer(Emitter *e);
void ppc_emit_move_from_cr(Emitter *e);
void ppc_emit_move_to_cr(Emitter *e);

/* The rest yield false to leave the instruction to the general form. */

/* access.c */
Access ppc_access_of(const PpcInstruction *in);
bool ppc_emit_access(Emitter *e);
bool ppc_emit_multiple(Emitter *e);

/* float.c */
bool ppc_emit_float(Emitter *e);

/* idioms.c */
void ppc_refine(Function *function);
