/* What hooks and calls from the host need of an instruction set: its registers by number, and where
 * its compilers put arguments. */
#pragma once

#include "cpu/cpu.h"

/* Where an argument is. A float in general registers or on the stack is there as its bits. */
typedef struct CpuPlace {
    enum { CPU_IN_REGISTER, CPU_IN_PAIR, CPU_IN_FLOAT_REGISTER, CPU_ON_STACK } in;
    unsigned at; /* A register's number, or an offset from the stack pointer. */
} CpuPlace;

/* All that a function may change. */
typedef struct CpuContext {
    uint8_t integers[320], floats[528];
} CpuContext;

struct CpuCalls {
    uint32_t return_address; /* It is RAM, and never holds code. */
    /* Registers are numbered as in instruction.h. */
    unsigned stack_pointer, link, result, float_result;
    unsigned variadic_flag; /* Set in a call that passes floats; or 0. */

    uint64_t (*get)(Cpu *cpu, unsigned r);
    void (*set)(Cpu *cpu, unsigned r, uint64_t value);
    double (*get_float)(Cpu *cpu, unsigned r, bool single);
    void (*set_float)(Cpu *cpu, unsigned r, bool single, double value);
    /* `types` has a letter for each argument up to this one: i, f or d. With `wide`, a MIPS program
     * follows the o64 convention and not o32. */
    CpuPlace (*place)(const char *types, unsigned index, bool wide);

    /* While it is off, its registers may hold another thread's values. */
    bool (*fpu_is_on)(const Cpu *cpu);
    /* What a call must leave as it was: the first bytes of the CPU's own core, in two parts. */
    size_t integers_size, floats_size;
    void (*restored)(Cpu *cpu); /* May be null. */
    /* Between runs: goes to `pc` in kernel mode, with interrupts off and the FPU on; and back. */
    void (*interrupt)(Cpu *cpu, uint32_t pc, uint64_t before[2]);
    void (*resume)(Cpu *cpu, const uint64_t before[2]);

    /* False if the write-gather pipe is out of reach. Null in a CPU that has none. */
    bool (*write_pipe)(Cpu *cpu, unsigned size, uint64_t value);
};

extern const CpuCalls ppc_calls, mips_calls;
