/* Threads that run the C compiler on units, and put the results in the cache. */
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct Compiler Compiler;

typedef struct CompilerJob {
    char *text; /* The job owns this and `unit`. */
    size_t size;
    bool optimises;
    char *unit; /* Its path in the cache; null on failure. */
    Error error;
    double seconds; /* Of CPU time. */
} CompilerJob;

/* The options that decide which hosts can run the result. */
const char *compiler_flags(void);

/* With `idle`, compilers get only the time that nothing else wants. `keep_c` may be null. */
Compiler *compiler_create(const char *folder, const char *keep_c, bool idle);
/* Ends compilers that are still running. */
void compiler_destroy(Compiler *compiler);

unsigned compiler_threads(const Compiler *compiler);
/* Jobs that have been submitted and not collected. */
unsigned compiler_pending(const Compiler *compiler);
void compiler_submit(Compiler *compiler, CompilerJob job);
/* False if no job is finished. With `wait`, it waits a moment for one. */
bool compiler_collect(Compiler *compiler, bool wait, CompilerJob *job);

/* Tells the user that a unit could not be built or loaded. */
void compiler_report_slowness(const Error *cause);
