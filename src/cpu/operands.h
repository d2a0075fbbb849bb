/* The text of an instruction table: its rows, and the operands that their meanings name. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Row {
    const char *name, *syntax, *meaning;
    uint64_t encoding; /* A mask in the upper half, and the bits that it must leave in the lower. */
    unsigned kind, detail;
} Row;

static inline bool row_matches(const Row *row, uint32_t word) {
    return (word & row->encoding >> 32) == (uint32_t)row->encoding;
}

/* A name that a table uses. Its value is `base + scale * field`. One with no name ends a list. */
typedef struct Operand {
    const char *name;
    unsigned type; /* The instruction set's own. */
    unsigned field, base, scale;
    const char *prefix; /* In assembly. */
} Operand;

/* The next of `operands` in `*text`, which is left pointing at it; null at the end. */
const Operand *operand_next(const Operand *operands, const char **text);
/* Whether the operand at `text` is assigned to. */
bool operand_is_written(const Operand *operand, const char *text);

typedef struct RowUses {
    const Operand *operands[16]; /* Null ends the list. */
    uint16_t read, written;      /* A bit for each of those. */
} RowUses;

RowUses row_uses(const Operand *operands, const Row *row);
