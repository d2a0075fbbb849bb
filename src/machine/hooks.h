/* Host code at guest instructions, and calls from the host to guest functions. Addresses are
 * effective ones.
 *
 * A hook runs on a fiber. When it calls the guest it waits there while the machine runs on as ever,
 * so the callee may take interrupts, switch threads or wait for a retrace. */
#pragma once

#include "machine/machine.h"

enum { MACHINE_MOST_ARGUMENTS = 16 };

/* Instructions, of which only the bits in the masks count. */
typedef struct MachinePattern {
    uint32_t words[CPU_LONGEST_GUARD], masks[CPU_LONGEST_GUARD];
    unsigned count;
} MachinePattern;

typedef struct MachineHook {
    const char *name; /* For messages. It is not copied. */
    uint32_t address; /* 0 for wherever `expected` is, whose first word must then be whole. */
    MachinePattern expected;
    bool overlaid; /* Other code at the address is no error, and is left alone. */
    bool replaces; /* It stands for a function, which returns when the hook ends. */
    void (*run)(void *context);
    void *context;
} MachineHook;

/* Before the machine runs. Hooks on one instruction run in the order of their adding. Fails if the
 * program's declared code is not as expected. */
bool machine_add_hook(Machine *machine, const MachineHook *hook, Error *error);

/* A MIPS program follows the o64 convention, not o32. */
void machine_use_wide_calls(Machine *machine);

typedef struct MachineValue {
    char type; /* i, f or d; or s for a `text`, which is passed in a copy on the guest's stack. */
    uint32_t word;
    double real;
    const char *text;
} MachineValue;

/* Each way of reading what a function left. */
typedef struct MachineResult {
    uint32_t word;
    float single;
    double real;
    uint64_t registers[2];
} MachineResult;

typedef struct MachineCall {
    uint32_t address;
    unsigned count;
    MachineValue arguments[MACHINE_MOST_ARGUMENTS];
    MachineResult result;
} MachineCall;

/* Calls a function, and leaves all registers as they were. From a hook, it is as if the guest had
 * made the call. Between runs it is like an interrupt: it uses the stack that is current, no other
 * interrupt is taken, and the function must return before the machine next pauses. */
bool machine_call(Machine *machine, MachineCall *call, Error *error);

/* Ends the run, and machine_stuck gives this error. From a hook, it does not return. */
void machine_fail(Machine *machine, const Error *error);

/* The hook that is running, or NULL. All below is for that hook to call. */
const MachineHook *machine_hook(const Machine *machine);

/* The instruction that it runs for. */
uint32_t machine_hook_address(const Machine *machine);
/* The guest goes on there when the hook ends, and leaves out the instruction. */
void machine_hook_jump(Machine *machine, uint32_t address);

/* These three are for a hook at a function's entry. */

/* `types` has an i, f or d for each argument up to `index`. False if the stack is not in RAM. */
bool machine_get_argument(Machine *machine, const char *types, unsigned index, MachineValue *value);
bool machine_set_argument(Machine *machine, const char *types, unsigned index, MachineValue value);
/* Runs the later hooks and the function. What it returns becomes the hook's result. */
MachineResult machine_call_original(Machine *machine);
/* The function returns this when the hook ends. */
void machine_hook_return(Machine *machine, MachineValue value);

/* Data that comes from a disc or a cartridge. `offset` is its place there; in a Wii disc, within
 * the partition. The address is physical. */
typedef void MachineLoadSink(void *context, uint32_t address, uint32_t size, uint64_t offset);

/* Whoever owns the hooks. Either function may be NULL. */
typedef struct MachineOwner {
    MachineLoadSink *loaded;
    StateVisitor *state;
    void *context;
} MachineOwner;

void machine_set_owner(Machine *machine, MachineOwner owner);
