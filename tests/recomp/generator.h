/* Seeded random programs that never end. They keep the calling convention and read only registers
 * that it defines, so they give the same results whether or not dead registers are kept.
 *
 *   r2   the data                   r15  the pipe              r28, r29  loop counters
 *   r11  the base of an access      r16  a checksum            r31       a frame pointer
 *   r12  an index, or scratch       r17  a pointer into a frame or the scratch area
 *   r14  counts rounds              r18  what is left of a recursion's depth */
#pragma once

#include "machine/rig.h"

#include <stdio.h>

/* Areas of data, from r2. Programs write only the last. */
enum {
    AREA_SIZE = 0x200,
    AREA_INTEGERS = 0,
    AREA_SINGLES = 0x400,
    AREA_DOUBLES = 0x800,
    AREA_SOURCES = 0xC00,    /* Pointers for loads, */
    AREA_TARGETS = 0x1000,   /* and for stores. */
    AREA_SELECTORS = 0x1400, /* Zero until a surprise, so that some paths are found late. */
    AREA_SCRATCH = 0x1800,
};

enum { LOCALS = 8, LOCALS_SIZE = 24 }; /* In a frame. */

/* What the function being written is like. */
typedef struct Routine {
    bool calls, has_frame, has_frame_pointer, lends_frame;
    unsigned float_share; /* In eighths. */
    RegisterSet defined;
    bool counting; /* CTR belongs to a loop. */
    unsigned loops;
    double repeats, cost; /* Of the place being written; the instructions that one call runs. */
} Routine;

typedef struct Generator {
    unsigned short seed[3];
    FILE *out;
    unsigned labels;
    Routine routine;
} Generator;

unsigned generator_below(Generator *g, unsigned limit);
void generator_put(Generator *g, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* random_instruction.c */

/* Whether random_instruction can write the row. */
bool random_row_is_plain(PpcName name);
void random_instruction(Generator *g, PpcName name);
void random_any_instruction(Generator *g);
/* Gives values to those of the registers that have none. */
void random_define(Generator *g, RegisterSet registers);
/* Adds some registers that have values to the checksum. */
void random_observe(Generator *g);

/* random_program.c: the caller frees these. */

/* Straight lines, which between them hold every plain row. */
char *random_sequences(uint64_t seed);
char *random_program(uint64_t seed);

/* random_data.c */

/* Ordinary values; `number` seeds them. */
void random_data(Rig *rig, uint64_t number);
/* Changes what the code has so far been able to assume: values, pointers, paths and formats. */
void random_surprise(Rig *rig, uint64_t number);
