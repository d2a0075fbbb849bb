/* Regions as C. */
#pragma once

#include "recomp/analyse/region.h"

#include <stdio.h>

/* A C file on its way to the compiler. */
typedef struct UnitText {
    FILE *file, *table;
    char *text, *table_text;
    size_t size, table_size;
    uint32_t instructions, functions;
} UnitText;

/* All the regions of a unit are of one tier. */
void unit_begin(UnitText *unit, const Program *program, bool optimised);
void unit_add(UnitText *unit, Region *region);
/* Leaves the whole file in `text`, for the caller to free. */
void unit_end(UnitText *unit);
