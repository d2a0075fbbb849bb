/* The native code that is loaded, and which of it the machine may run. A function is checked
 * against the guest's code when it is first wanted, and withdrawn when that code changes. */
#pragma once

#include "recomp/analyse/program.h"

typedef struct Native {
    const UnitFunction *unit;
    UnitFunction *copy; /* The same, if it is a movable function in one of its places, */
    uint32_t shift;     /* this far from where it was compiled. */
    bool installed;
    bool refused; /* It did not match, and its code has not changed since. */
    bool hidden;  /* Installed, but kept from the machine. */
    /* For the planner: its count of branches from earlier runs, and at the last look. */
    uint64_t inherited, looked_at;
} Native;

typedef struct Library {
    Cpu *cpu;
    ARRAY(void *) handles;
    ARRAY(Native *) natives;
    Map by_entry; /* The natives that can start at each address. */
    Map movables; /* By key. */
    uint64_t dropped;
} Library;

void library_init(Library *library, Cpu *cpu);
void library_clear(Library *library);

/* Loads a unit. A `fresh` one has just been compiled, and is installed at once. */
bool library_load(Library *library, const char *path, bool fresh, Error *error);

/* Installs whatever matches the code at `pc`, even if it was refused before. */
void library_try(Library *library, uint32_t pc);
/* Installs a movable function at `pc`, if one matches the code there. */
void library_place_movable(Library *library, uint32_t pc);
/* The installed function of one tier that the machine would start at `pc`, or null. */
Native *library_find(const Library *library, uint32_t pc, bool optimised);
void library_code_changed(Library *library, MachineRange range);
void library_hide(Library *library, Native *native, bool hidden);

/* How many branches general code and the interpreter have run in the function. */
uint64_t library_branches(const Library *library, const UnitFunction *function);
void library_mark_covered(Cpu *cpu, const UnitRange *ranges, size_t count, bool covered);
