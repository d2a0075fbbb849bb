/* A small assembler for tests, driven by the table's syntax.
 *
 * Statements end at `;` or a new line, and `name:` is a label. Beside the table's rows there are
 * the usual branches (`bc` takes BO and BI), li, mr, `la rD,VALUE`, `.org VALUE` and `.long VALUE`.
 * A value is a number, a label, or one of those less another. */
#pragma once

#include "base/alloc.h"
#include "cpu/ppc/decode.h"

typedef struct Label {
    char name[24];
    uint32_t address;
} Label;

typedef struct Assembler {
    uint8_t *ram; /* Addresses are taken modulo 256 MiB. */
    uint32_t pc;
    ARRAY(Label) labels;
    bool last_pass;
} Assembler;

/* Goes on from `pc`. A mistake fails the test. */
void assemble(Assembler *assembler, const char *source);
uint32_t assembler_label(const Assembler *assembler, const char *name);
/* One instruction at address 0. */
uint32_t assemble_word(const char *source);

const Row *table_row(PpcName name);
uint32_t word_with_operand(uint32_t word, const Operand *operand, uint32_t value);
