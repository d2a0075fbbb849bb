/* Decides what to compile, from what has run. */
#pragma once

#include "recomp/library.h"

typedef struct Task {
    uint32_t function, root;
    unsigned generation; /* As in UnitFunction. */
    double ticks;        /* How much has run there. */
} Task;

typedef ARRAY(Task) Tasks;

/* Instructions that general code has run since the last plan, roughly. */
double plan_general_ticks(const Library *library);

/* General code for whatever the interpreter has run, and optimised code wherever `hot` instructions
 * have run without it. The hottest task comes last. Yields the number of entry points that missed.
 */
unsigned plan_tasks(Program *program, Library *library, double hot, Tasks *tasks);
