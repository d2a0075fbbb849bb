/* A machine as a console would set it up, with a program from the tests' assembler. */
#pragma once

#include "cpu/assembler.h"
#include "cpu/ppc/ppc.h"
#include "machine/native.h"

/* Effective addresses. BATs map the first two for 256 MiB, and the locked cache. */
#define RIG_RAM 0x80000000U
#define RIG_UNCACHED 0xC0000000U
#define RIG_LOCKED 0xE0000000U
#define RIG_UNMAPPED 0x40000000U
#define RIG_DEVICE 0xCC000000U
#define RIG_PIPE 0xCC008000U
#define RIG_CODE 0x80004000U
#define RIG_DATA 0x80080000U  /* In r2. */
#define RIG_STACK 0x80087F00U /* In r1. */

enum { RIG_RAM_SIZE = 1 << 20, RIG_DATA_SIZE = 1 << 15 /* With the stack. */ };

typedef struct Rig {
    Machine *machine;
    Ppc *ppc;
    PpcCpu *cpu;
    Assembler assembler;
    MachineEvent pause;
    uint64_t traffic; /* A hash of what the device and the pipe were sent, and when. */
    uint64_t piped;   /* Bytes. */
} Rig;

/* The program begins at RIG_CODE, with translation and floating point on and interrupts off. */
Rig *rig_create(const char *source);
/* With RAM and the device, and no program. `ppc` and `cpu` are null. */
Rig *rig_create_bare(const CpuModel *model);
void rig_destroy(Rig *rig);

/* Runs to the first stop at least this far ahead. */
void rig_run(Rig *rig, uint64_t ticks);

/* RAM, by any of its effective addresses. */
uint8_t *rig_at(const Rig *rig, uint32_t address);
uint32_t rig_label(const Rig *rig, const char *name);
