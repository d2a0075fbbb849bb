/* The machine as a supplier of native code sees it. The supplier fills in the CPU's sites. */
#pragma once

#include "machine/machine.h"

typedef struct MachineRange {
    uint32_t address, size;
} MachineRange;

typedef struct MachineSupplier {
    /* Called between slices of guest time, with no guest code on the host's stack. */
    void (*poll)(void *context);
    /* Instructions that had been fetched from these effective addresses have changed. An
     * empty range is the start of a page that can now be fetched. */
    void (*code_changed)(void *context, MachineRange range);
    /* The interpreter has come to an instruction for the first time since it was loaded. */
    void (*code_wanted)(void *context, uint32_t effective_address);
    void *context;
} MachineSupplier;

/* Zero removes it. */
void machine_set_supplier(Machine *machine, MachineSupplier supplier);

/* What machine_declare_code was told. */
const MachineRange *machine_declared_code(const Machine *machine, size_t *count);
bool machine_is_declared(const Machine *machine, uint32_t effective_address);
/* What the namer calls an effective address, or NULL. */
const char *machine_name(const Machine *machine, uint32_t effective_address);
