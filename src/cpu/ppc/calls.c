/* The Gekko's calling convention, the EABI. */
#include "cpu/calls.h"

#include "cpu/ppc/internal.h"

enum { FIRST_ARGUMENT = 3, ARGUMENT_REGISTERS = 8, LINKAGE_SIZE = 8, VARIADIC_BIT = 6 };

static uint64_t get(Cpu *cpu, unsigned r) {
    const PpcCpu *registers = ppc_registers(cpu);
    return r == PPC_REG_LR ? registers->lr : registers->gpr[r];
}

static void set(Cpu *cpu, unsigned r, uint64_t value) {
    PpcCpu *registers = ppc_registers(cpu);
    if (r == PPC_REG_LR)
        registers->lr = value;
    else if (r >= PPC_CR0)
        registers->cr[r - PPC_CR0] = value;
    else
        registers->gpr[r] = value;
}

static double get_float(Cpu *cpu, unsigned r, bool single) {
    double value = ppc_registers(cpu)->fpr[r].ps0;
    return single ? (float)value : value;
}

static void set_float(Cpu *cpu, unsigned r, bool single, double value) {
    PpcFpr *fpr = &ppc_registers(cpu)->fpr[r];
    fpr->ps0 = single ? fpr->ps1 = (float)value : value;
}

static CpuPlace place(const char *types, unsigned index, bool wide) {
    (void)wide;
    unsigned words = 0, floats = 0, offset = LINKAGE_SIZE;
    CpuPlace found = {0};
    for (unsigned i = 0; i <= index; i++) {
        unsigned size = types[i] == 'd' ? 8 : 4;
        if (types[i] == 'i' && words < ARGUMENT_REGISTERS) {
            found = (CpuPlace){CPU_IN_REGISTER, FIRST_ARGUMENT + words++};
        } else if (types[i] != 'i' && floats < ARGUMENT_REGISTERS) {
            found = (CpuPlace){CPU_IN_FLOAT_REGISTER, ++floats};
        } else {
            found = (CpuPlace){CPU_ON_STACK, (offset + size - 1) & -size};
            offset = found.at + size;
        }
    }
    return found;
}

static bool fpu_is_on(const Cpu *cpu) {
    return ((const Ppc *)cpu)->core.cpu.msr & PPC_MSR_FP;
}

enum { INTEGERS = offsetof(PpcCpu, fpr), FLOATS = offsetof(PpcCpu, pc) - INTEGERS };
_Static_assert(INTEGERS <= sizeof((CpuContext){0}.integers) &&
                   FLOATS <= sizeof((CpuContext){0}.floats),
               "see CpuContext");

static void restored(Cpu *cpu) {
    ppc_update_modes(ppc_of(cpu));
}

static void interrupt(Cpu *cpu, uint32_t pc, uint64_t before[2]) {
    PpcCpu *registers = ppc_registers(cpu);
    before[0] = registers->pc;
    before[1] = registers->msr;
    registers->pc = pc;
    registers->msr &= ~(PPC_MSR_EE | PPC_MSR_PR | PPC_MSR_POW);
    registers->msr |= PPC_MSR_FP | PPC_MSR_IR | PPC_MSR_DR;
}

static void resume(Cpu *cpu, const uint64_t before[2]) {
    ppc_registers(cpu)->pc = before[0];
    ppc_registers(cpu)->msr = before[1];
}

static bool write_pipe(Cpu *cpu, unsigned size, uint64_t value) {
    Ppc *ppc = ppc_of(cpu);
    return ppc->core.pipe_address <= UINT32_MAX &&
           ppc_write(ppc, ppc->core.pipe_address, size, value);
}

const CpuCalls ppc_calls = {
    .return_address = CPU_DIRECT_BASE, /* The disc's id. */
    .stack_pointer = 1,
    .link = PPC_REG_LR,
    .result = 3,
    .float_result = 1,
    .variadic_flag = PPC_CR0 + VARIADIC_BIT,
    .get = get,
    .set = set,
    .get_float = get_float,
    .set_float = set_float,
    .place = place,
    .fpu_is_on = fpu_is_on,
    .integers_size = INTEGERS,
    .floats_size = FLOATS,
    .restored = restored,
    .interrupt = interrupt,
    .resume = resume,
    .write_pipe = write_pipe,
};
