/* The DSP's instructions as data: the table's rows, and code memory decoded. */
#pragma once

#include "cpu/dsp/core.h"
#include "cpu/dsp/instructions.h"

#define DSP_ROW_NAME(name, ...) DSP_OP_##name,
enum { DSP_ROWS(DSP_ROW_NAME) DSP_FIRST_EXTENSION };
enum { DSP_LAST_MAIN = DSP_FIRST_EXTENSION - 1, DSP_EXTENSION_ROWS(DSP_ROW_NAME) DSP_ROW_COUNT };
enum { DSP_ALWAYS = 15 }; /* A condition. */

typedef struct DspRow {
    const char *name, *operands, *encoding, *meaning;
    DspFlow flow;
} DspRow;

extern const DspRow dsp_rows[DSP_ROW_COUNT];

/* The bits of the first word that have one of these characters in the row's encoding. */
uint16_t dsp_row_bits(const DspRow *row, const char *characters);
/* In words. */
unsigned dsp_row_size(const DspRow *row);

typedef struct DspOperation {
    uint8_t row, d, s, t, c;
    uint16_t i;
} DspOperation;

typedef struct DspInstruction {
    DspOperation main, extension;
    uint16_t next, target; /* The target is that of a flow that fixes one. */
    uint8_t flow;
    bool stores;
    bool after_loop; /* Some loop's body ends with the word before. */
} DspInstruction;

/* Decodes from every word, as a jump may land on any. Both arrays go by dsp_code_index. */
void dsp_decode(const uint16_t code[DSP_CODE_WORDS], DspInstruction decoded[DSP_CODE_WORDS]);
