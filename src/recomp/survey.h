/* The functions that the recompiler finds, for people to look at. */
#pragma once

#include "machine/machine.h"

typedef struct SurveyedFunction {
    uint32_t entry;
    uint32_t start, end; /* Around all its blocks. */
    uint32_t instructions;
    double calls, executed; /* As the interpreter and general code have counted them. */
} SurveyedFunction;

typedef ARRAY(SurveyedFunction) Survey;

/* All that are called from the program's text or from what has run, and those at the `entries`, by
 * address. The caller frees the items. */
Survey survey_functions(Machine *machine, const uint32_t *entries, size_t count);
