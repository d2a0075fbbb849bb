#include "cpu/dsp/assemble.h"

#include "base/alloc.h"
#include "base/text.h"
#include "cpu/dsp/decode.h"

#include <stdio.h>
#include <string.h>

/* A word's value is its place in its list. */
static const char *const registers[] = {
    "ar0",    "ar1",     "ar2",    "ar3",     "ix0",   "ix1",   "ix2",   "ix3",   "wr0",   "wr1",
    "wr2",    "wr3",     "st0",    "st1",     "st2",   "st3",   "ac0.h", "ac1.h", "cr",    "sr",
    "prod.l", "prod.m1", "prod.h", "prod.m2", "ax0.l", "ax1.l", "ax0.h", "ax1.h", "ac0.l", "ac1.l",
    "ac0.m",  "ac1.m",   "ac0",    "ac1",     "ax0",   "ax1",   "low",   "high",  NULL};
static const char *const conditions[] = {"ge",  "l",  "g",        "le",     "nz",       "z",
                                         "nc",  "c",  "narrow",   "wide",   "unnormal", "normal",
                                         "lnz", "lz", "overflow", "always", NULL};

typedef struct Symbol {
    char name[32];
    unsigned value;
} Symbol;

typedef struct Assembler {
    uint16_t *code;
    unsigned address;
    bool last_pass;
    ARRAY(Symbol) symbols;
    char *rest; /* Of the line. */
} Assembler;

static char *next_word(Assembler *assembler) {
    return strtok_r(NULL, " \t,", &assembler->rest);
}

static bool find_word(const char *const *list, const char *word, unsigned *value) {
    for (*value = 0; list[*value]; ++*value)
        if (!strcmp(list[*value], word))
            return true;
    return false;
}

static bool take_operand(Assembler *assembler, unsigned *value, Error *error) {
    char *word = next_word(assembler), *end;
    if (!word)
        return error_set(error, ERROR_DAMAGED, "an operand is missing");
    if (find_word(registers, word, value))
        return true;
    array_each(symbol, &assembler->symbols) {
        *value = symbol->value;
        if (!strcmp(symbol->name, word))
            return true;
    }
    *value = strtol(word, &end, 0);
    return !*end || !assembler->last_pass || error_set(error, ERROR_DAMAGED, "%s is unknown", word);
}

static void define(Assembler *assembler, const char *name, unsigned value) {
    Symbol symbol = {.value = value};
    snprintf(symbol.name, sizeof symbol.name, "%.*s", (int)strcspn(name, ":"), name);
    if (!assembler->last_pass)
        array_push(&assembler->symbols, symbol);
}

static unsigned deposit(const DspRow *row, char letter, unsigned value) {
    unsigned mask = dsp_row_bits(row, (char[]){letter, 0});
    return mask ? value << __builtin_ctz(mask) & mask : 0;
}

/* Adds an operation's bits to `words`, and yields its row, or NULL. */
static const DspRow *take_operation(Assembler *assembler, char *name, uint16_t words[2],
                                    Error *error) {
    unsigned value = DSP_ALWAYS;
    const char *stem = strsep(&name, ".");
    const DspRow *row = dsp_rows;
    while (row < dsp_rows + DSP_ROW_COUNT && strcmp(row->name, stem) != 0)
        row++;
    if (row == dsp_rows + DSP_ROW_COUNT || (name && !find_word(conditions, name, &value))) {
        error_format(error, ERROR_DAMAGED, "there is no such form of %s", stem);
        return NULL;
    }
    words[0] |= dsp_row_bits(row, "1") | deposit(row, 'c', value);
    for (const char *letter = row->operands; *letter; letter++) {
        if (!take_operand(assembler, &value, error))
            return NULL;
        words[0] |= deposit(row, *letter, value);
        words[1] = *letter == 'i' ? value : words[1];
    }
    return row;
}

static bool take_instruction(Assembler *assembler, char *name, Error *error) {
    uint16_t words[2] = {0};
    const DspRow *row = take_operation(assembler, name, words, error);
    if (!row)
        return false;
    const char *more = next_word(assembler);
    name = next_word(assembler);
    if (more && (strcmp(more, ":") != 0 || !dsp_row_bits(row, "e") || !name))
        return error_set(error, ERROR_DAMAGED, "%s does not belong here", more);
    if (more && !take_operation(assembler, name, words, error))
        return false;
    assembler->code[dsp_code_index(assembler->address++)] = words[0];
    if (dsp_row_size(row) == 2)
        assembler->code[dsp_code_index(assembler->address++)] = words[1];
    return true;
}

static bool take_line(void *context, char *line, Error *error) {
    Assembler *assembler = context;
    bool assigns = strchr(line, '=');
    assembler->rest = line;
    char *word = next_word(assembler);
    if (word && strchr(word, ':')) {
        define(assembler, word, assembler->address);
        word = next_word(assembler);
    }
    if (!word)
        return true;
    if (!assigns && strcmp(word, "org") != 0)
        return take_instruction(assembler, word, error);
    unsigned value;
    if (assigns)
        next_word(assembler);
    if (!take_operand(assembler, &value, error))
        return false;
    if (assigns)
        define(assembler, word, value);
    else if (value < assembler->address)
        return error_set(error, ERROR_DAMAGED, "the code before this runs past 0x%04X", value);
    else
        assembler->address = value;
    return true;
}

bool dsp_assemble(const char *text, uint16_t code[DSP_CODE_WORDS], Error *error) {
    Assembler assembler = {.code = code};
    Bytes bytes = {(const uint8_t *)text, strlen(text)};
    bool done = text_each_line(bytes, "microcode", take_line, &assembler, error);
    assembler.address = 0;
    assembler.last_pass = true;
    done = done && text_each_line(bytes, "microcode", take_line, &assembler, error);
    free(assembler.symbols.items);
    return done;
}
