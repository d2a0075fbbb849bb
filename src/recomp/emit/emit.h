/* Regions as C. */
#pragma once

#include "recomp/analyse/region.h"

#include <stdio.h>

/* What is particular to an instruction set. */
typedef struct Backend Backend;
const Backend *backend_for(const CpuModel *model);
const Convention *backend_convention(const Backend *backend);

/* A C file on its way to the compiler. */
typedef struct UnitText {
    const Backend *backend;
    FILE *file, *table;
    char *text, *table_text;
    size_t size, table_size;
    uint32_t instructions, functions;
} UnitText;

/* All the regions of a unit are of one tier. */
void unit_begin(UnitText *unit, const Backend *backend, const Program *program, bool optimised);
void unit_add(UnitText *unit, Region *region);
/* Leaves the whole file in `text`, for the caller to free. */
void unit_end(UnitText *unit);
