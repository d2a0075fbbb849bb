#include "cpu/assembler.h"

#include "base/field.h"
#include "cpu/ppc/fpu.h"
#include "support/testing.h"

#include <ctype.h>
#include <string.h>

enum { ALWAYS = 20, OFFSET_MASK = 0x0FFFFFFF };

#define ROW(name, kind, encoding, detail, syntax, ...)                                             \
    {#name, syntax, "", encoding, PPC_##kind, detail},

const Row *table_row(PpcName name) {
    static const Row rows[] = {PPC_ROWS(ROW)};
    return &rows[name];
}

uint32_t word_with_operand(uint32_t word, const Operand *operand, uint32_t value) {
    if (operand->type == PPC_OPERAND_SPR)
        return field_set(word, FIELD(11, 10), value % 32 << 5 | value / 32);
    return field_set(word, operand->field, value);
}

uint32_t assembler_label(const Assembler *assembler, const char *name) {
    array_each(label, &assembler->labels) {
        if (!strcmp(label->name, name))
            return label->address;
    }
    fail_msg("no label %s", name);
    return 0;
}

static uint32_t take_term(const Assembler *assembler, const char **text) {
    char name[sizeof(Label)] = "";
    *text += strspn(*text, " ,()");
    size_t prefix = strspn(*text, "rfc");
    if (isdigit((*text)[prefix]) || **text == '-')
        return (uint32_t)strtoll(*text + prefix, (char **)text, 0);
    for (size_t i = 0; isalnum(**text) || **text == '_'; i++)
        name[i] = *(*text)++;
    return assembler->last_pass ? assembler_label(assembler, name) : 0;
}

static uint32_t take_value(const Assembler *assembler, const char **text) {
    uint32_t value = take_term(assembler, text);
    if (**text != '-')
        return value;
    ++*text;
    return value - take_term(assembler, text);
}

static void put(Assembler *assembler, uint32_t word) {
    store_be32(assembler->ram + (assembler->pc & OFFSET_MASK), word);
    assembler->pc += 4;
}

static bool take_prefix(const char **text, const char *prefix) {
    bool found = !strncmp(*text, prefix, strlen(prefix));
    *text += found ? strlen(prefix) : 0;
    return found;
}

/* BO and BI, from the part of a mnemonic after its `b`. */
static uint32_t take_condition(const Assembler *assembler, const char **mnemonic,
                               const char **text) {
    static const struct {
        const char *name;
        uint32_t bo, bi;
    } conditions[] = {{"lt", 12, 0}, {"gt", 12, 1}, {"eq", 12, 2},  {"ge", 4, 0},
                      {"le", 4, 1},  {"ne", 4, 2},  {"dnz", 16, 0}, {"dz", 18, 0}};
    for (size_t i = 0; i < COUNT_OF(conditions); i++)
        if (take_prefix(mnemonic, conditions[i].name))
            return conditions[i].bo << 5 | conditions[i].bi;
    if (!strncmp(*mnemonic, "ctr", 3) || !take_prefix(mnemonic, "c"))
        return ALWAYS << 5;
    uint32_t bo = take_value(assembler, text);
    return bo << 5 | take_value(assembler, text);
}

static uint32_t encode_branch(const Assembler *assembler, const char *mnemonic, const char *text) {
    uint32_t condition = take_condition(assembler, &mnemonic, &text);
    PpcName name = take_prefix(&mnemonic, "lr")    ? PPC_bclr
                   : take_prefix(&mnemonic, "ctr") ? PPC_bcctr
                   : condition == ALWAYS << 5      ? PPC_b
                                                   : PPC_bc;
    uint32_t word = (uint32_t)table_row(name)->encoding | take_prefix(&mnemonic, "l");
    assert_string_equal(mnemonic, "");
    if (name == PPC_bclr || name == PPC_bcctr)
        return word | condition << 16;
    uint32_t offset = take_value(assembler, &text) - assembler->pc;
    return word | (name == PPC_b ? offset & 0x03FFFFFC : condition << 16 | (offset & 0xFFFC));
}

static uint32_t encode_row(const Assembler *assembler, const char *mnemonic, const char *text) {
    size_t length = strcspn(mnemonic, ".");
    bool dot = mnemonic[length];
    for (PpcName name = 0; name < PPC_NAMES; name++) {
        const Row *row = table_row(name);
        if (strcspn(row->syntax, " .") != length || strncmp(row->syntax, mnemonic, length) != 0 ||
            (name == PPC_addic && dot))
            continue;
        uint32_t word = (uint32_t)row->encoding | dot;
        const char *syntax = row->syntax + length;
        for (const Operand *o; (o = operand_next(ppc_operands, &syntax)); syntax += strlen(o->name))
            word = word_with_operand(word, o, take_value(assembler, &text));
        if (*text && strcmp(text, ")") != 0)
            fail_msg("%s has too many operands: %s", mnemonic, text);
        return word;
    }
    fail_msg("no instruction %s", mnemonic);
    return 0;
}

static void put_short_form(Assembler *assembler, const char *mnemonic, const char *text) {
    uint32_t d = take_value(assembler, &text), value = take_value(assembler, &text);
    if (!strcmp(mnemonic, "mr")) {
        put(assembler, (uint32_t)table_row(PPC_or)->encoding | value << 21 | d << 16 | value << 11);
    } else if (!strcmp(mnemonic, "li")) {
        put(assembler, (uint32_t)table_row(PPC_addi)->encoding | d << 21 | (value & 0xFFFF));
    } else {
        put(assembler, (uint32_t)table_row(PPC_addis)->encoding | d << 21 | value >> 16);
        put(assembler,
            (uint32_t)table_row(PPC_ori)->encoding | d << 21 | d << 16 | (value & 0xFFFF));
    }
}

static void assemble_statement(Assembler *assembler, char *text) {
    text += strspn(text, " ");
    for (char *colon; (colon = strchr(text, ':')); text = colon + 1 + strspn(colon + 1, " ")) {
        Label label = {.address = assembler->pc};
        memcpy(label.name, text, MIN((size_t)(colon - text), sizeof label.name - 1));
        if (!assembler->last_pass)
            array_push(&assembler->labels, label);
    }
    const char *mnemonic = strsep(&text, " "), *operands = text ? text : "";
    if (!strcmp(mnemonic, ".org"))
        assembler->pc = take_value(assembler, &operands);
    else if (!strcmp(mnemonic, ".long"))
        put(assembler, take_value(assembler, &operands));
    else if (!strcmp(mnemonic, "li") || !strcmp(mnemonic, "la") || !strcmp(mnemonic, "mr"))
        put_short_form(assembler, mnemonic, operands);
    else if (*mnemonic == 'b')
        put(assembler, encode_branch(assembler, mnemonic + 1, operands));
    else if (*mnemonic)
        put(assembler, encode_row(assembler, mnemonic, operands));
}

void assemble(Assembler *assembler, const char *source) {
    uint32_t start = assembler->pc;
    for (int pass = 0; pass < 2; pass++) {
        char *copy = alloc_printf("%s", source);
        assembler->pc = start;
        assembler->last_pass = pass;
        for (char *rest = copy; rest;)
            assemble_statement(assembler, strsep(&rest, ";\n"));
        free(copy);
    }
}

uint32_t assemble_word(const char *source) {
    uint8_t bytes[4] = {0};
    Assembler assembler = {.ram = bytes};
    assemble(&assembler, source);
    free(assembler.labels.items);
    return load_be32(bytes);
}
