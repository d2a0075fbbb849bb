/* Threads that run the C compiler on units, and put the results in the cache. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct Compiler Compiler;

typedef struct CompilerJob {
    char *text; /* The job owns this and `unit`. */
    size_t size;
    bool optimises;
    uint64_t name; /* If it is not 0, the unit is named by this, and not by its contents. */
    char *unit;    /* Its path in the cache; null on failure. */
    Error error;
    double seconds;  /* Of CPU time. */
    unsigned losses; /* How often its unit was deleted before it was collected. */
} CompilerJob;

/* CC, or a portable folder's compiler, or the one that built ferry, as words for the shell. */
const char *compiler_command(void);
/* The options that decide which hosts can run the result: this one, and those like it. */
const char *compiler_flags(void);

/* The texts are copied, and any may be null. */
typedef struct CompilerOptions {
    const char *folder;  /* Gets the units. Without it, jobs end with neither unit nor error. */
    const char *learned; /* Gets each job's text, for standalone builds. */
    const char *keep_c;
    const char *flags; /* In place of compiler_flags, as words for the shell. */
    bool idle;         /* Compilers get only the time that nothing else wants. */
} CompilerOptions;

Compiler *compiler_create(CompilerOptions options);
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
/* Fails, with the cause, if that was told since the last call. */
bool compiler_check_slowness(Error *error);
