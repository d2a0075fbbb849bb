#include "cpu/operands.h"

#include "base/alloc.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

static bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

const Operand *operand_next(const Operand *operands, const char **text) {
    for (size_t length; **text; *text += length ? length : 1) {
        for (length = 0; is_word_character((*text)[length]);)
            length++;
        for (const Operand *o = operands; length && o->name; o++)
            if (*o->name == **text && !strncmp(o->name, *text, length) && !o->name[length])
                return o;
    }
    return NULL;
}

bool operand_is_written(const Operand *operand, const char *text) {
    return !strncmp(text + strlen(operand->name), " = ", 3);
}

RowUses row_uses(const Operand *operands, const Row *row) {
    RowUses uses = {0};
    const char *text = row->meaning;
    for (const Operand *operand; (operand = operand_next(operands, &text));
         text += strlen(operand->name)) {
        unsigned index = 0;
        while (uses.operands[index] && uses.operands[index] != operand)
            index++;
        assert(index < COUNT_OF(uses.operands) - 1);
        uses.operands[index] = operand;
        *(operand_is_written(operand, text) ? &uses.written : &uses.read) |= 1 << index;
    }
    return uses;
}
