/* What the files of the VR4300 back end share. */
#pragma once

#include "cpu/mips/decode.h"
#include "recomp/emit/emitter.h"

/* operands.c */

/* A meaning's text on the registers as they are held. `value` stands for VALUE, and may be null. */
Text mips_expression(Emitter *e, const MipsInstruction *in, const char *text, const char *value);
/* All its statements. A CHECK becomes a guard, or in general code a way to `step`. */
void mips_statements(Emitter *e, const MipsInstruction *in, const char *value);
/* Leaves the instruction to general code or to `step` unless the condition holds. */
void mips_check(Emitter *e, const char *condition);
/* Sets both halves of an FPR: to a double, or to a float and zeros. */
void mips_write_fpr(Emitter *e, unsigned n, const char *value, bool single, unsigned origin);

/* float.c */
void mips_emit_arithmetic(Emitter *e, const MipsInstruction *in);
