#include "cpu/dsp/decode.h"

#include <pthread.h>
#include <string.h>

#define TEXT(...) #__VA_ARGS__
#define ROW(name, operands, encoding, flow, ...)                                                   \
    {#name, operands, encoding, TEXT(__VA_ARGS__), DSP_##flow},

const DspRow dsp_rows[DSP_ROW_COUNT] = {DSP_ROWS(ROW) DSP_EXTENSION_ROWS(ROW)};

/* What a row's text says, in a form that is quick to use. */
typedef struct Form {
    uint16_t d, s, t, c, i, e;
    uint8_t size;
    bool stores;
} Form;

static Form forms[DSP_ROW_COUNT];
static uint8_t main_rows[1 << 16], extension_rows[1 << 8];

uint16_t dsp_row_bits(const DspRow *row, const char *characters) {
    unsigned bits = 0;
    for (const char *at = row->encoding; *at && *at != '+'; at++)
        if (*at != ' ')
            bits = bits << 1 | (strchr(characters, *at) != NULL);
    return bits;
}

unsigned dsp_row_size(const DspRow *row) {
    return strchr(row->encoding, '+') ? 2 : 1;
}

static void make_forms(void) {
    for (unsigned number = DSP_ROW_COUNT; number--;) {
        const DspRow *row = &dsp_rows[number];
        forms[number] = (Form){dsp_row_bits(row, "d"), dsp_row_bits(row, "s"),
                               dsp_row_bits(row, "t"), dsp_row_bits(row, "c"),
                               dsp_row_bits(row, "i"), dsp_row_bits(row, "e"),
                               dsp_row_size(row),      strstr(row->meaning, "STORE") != NULL};
        uint8_t *rows = number < DSP_FIRST_EXTENSION ? main_rows : extension_rows;
        unsigned ones = dsp_row_bits(row, "1"), open = dsp_row_bits(row, "dstcie-"), bits = 0;
        do {
            rows[ones | bits] = number;
            bits = (bits - open) & open;
        } while (bits);
    }
}

static unsigned extract(unsigned word, unsigned mask) {
    return mask ? (word & mask) >> __builtin_ctz(mask) : 0;
}

static DspOperation take_apart(unsigned row, unsigned word, uint16_t second) {
    const Form *form = &forms[row];
    return (DspOperation){row,
                          extract(word, form->d),
                          extract(word, form->s),
                          extract(word, form->t),
                          extract(word, form->c),
                          form->size == 2 ? second : extract(word, form->i)};
}

static uint16_t address_after(const uint16_t *code, unsigned address) {
    return (address + forms[main_rows[code[dsp_code_index(address)]]].size) & DSP_PC_MASK;
}

static DspInstruction decode_at(const uint16_t *code, unsigned address) {
    unsigned word = code[dsp_code_index(address)], row = main_rows[word];
    unsigned extension = extension_rows[word & forms[row].e];
    DspInstruction instruction = {
        .main = take_apart(row, word, code[dsp_code_index(address + 1)]),
        .extension = take_apart(extension, word & forms[row].e, 0),
        .next = address_after(code, address),
        .flow = dsp_rows[row].flow,
        .stores = forms[row].stores || forms[extension].stores,
    };
    if (instruction.flow == DSP_SKIP || instruction.flow == DSP_LOOP)
        instruction.target = address_after(code, instruction.next);
    else
        instruction.target = (instruction.main.i + (instruction.flow == DSP_BLOCK)) & DSP_PC_MASK;
    return instruction;
}

void dsp_decode(const uint16_t code[DSP_CODE_WORDS], DspInstruction decoded[DSP_CODE_WORDS]) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_forms);
    for (unsigned i = 0; i < DSP_RAM_WORDS; i++) {
        decoded[i] = decode_at(code, i);
        decoded[DSP_RAM_WORDS + i] = decode_at(code, DSP_ROM + i);
    }
    for (unsigned i = 0; i < DSP_CODE_WORDS; i++)
        if (decoded[i].flow == DSP_LOOP || decoded[i].flow == DSP_BLOCK)
            decoded[dsp_code_index(decoded[i].target)].after_loop = true;
}
