/* The VR4300's calling conventions: o32, as libultra has it, and libdragon's o64. */
#include "cpu/calls.h"

#include "cpu/mips/internal.h"

enum { FIRST_ARGUMENT = 4, ARGUMENT_REGISTERS = 4, FIRST_FLOAT_ARGUMENT = 12 };

static uint64_t get(Cpu *cpu, unsigned r) {
    return mips_registers(cpu)->gpr[r];
}

static void set(Cpu *cpu, unsigned r, uint64_t value) {
    mips_registers(cpu)->gpr[r] = r ? (int64_t)value : 0;
}

static MipsFpr *whole_register(Cpu *cpu, unsigned r) {
    return &mips_registers(cpu)->fpr[r & ~mips_of(cpu)->core.half];
}

static double get_float(Cpu *cpu, unsigned r, bool single) {
    const MipsFpr *fpr = whole_register(cpu, r);
    return single ? fpr->halves[r & mips_of(cpu)->core.half] : fpr->whole;
}

static void set_float(Cpu *cpu, unsigned r, bool single, double value) {
    if (single)
        whole_register(cpu, r)->halves[r & mips_of(cpu)->core.half] = (float)value;
    else
        whole_register(cpu, r)->whole = value;
}

/* Every argument has a slot on the stack. Registers stand in for the first four slots, and the
 * FPU's for two floats that nothing else precedes. */
static CpuPlace place(const char *types, unsigned index, bool wide) {
    unsigned slot = wide ? 8 : 4, offset = 0, size = 0;
    bool only_floats = true;
    for (unsigned i = 0; i <= index; i++) {
        offset += size;
        size = types[i] == 'd' ? 8 : slot;
        offset = (offset + size - 1) & -size;
        only_floats &= types[i] != 'i';
    }
    if (only_floats && index < 2)
        return (CpuPlace){CPU_IN_FLOAT_REGISTER, FIRST_FLOAT_ARGUMENT + index * (wide ? 1 : 2)};
    if (offset < ARGUMENT_REGISTERS * slot)
        return (CpuPlace){size > slot ? CPU_IN_PAIR : CPU_IN_REGISTER,
                          FIRST_ARGUMENT + offset / slot};
    return (CpuPlace){CPU_ON_STACK, offset + (types[index] == 'd' ? 0 : size - 4)};
}

static bool fpu_is_on(const Cpu *cpu) {
    return ((const Mips *)cpu)->core.cpu.cop0[MIPS_STATUS] & MIPS_STATUS_CU1;
}

enum { INTEGERS = offsetof(MipsCpu, fpr), FLOATS = offsetof(MipsCpu, linked) - INTEGERS };
_Static_assert(INTEGERS <= sizeof((CpuContext){0}.integers) &&
                   FLOATS <= sizeof((CpuContext){0}.floats),
               "see CpuContext");

static void interrupt(Cpu *cpu, uint32_t pc, uint64_t before[2]) {
    MipsCpu *registers = mips_registers(cpu);
    uint64_t *status = &registers->cop0[MIPS_STATUS];
    before[0] = mips_pc(registers);
    before[1] = *status;
    mips_set_pc(registers, WIDE(WORD(pc)));
    *status &= ~(uint64_t)(MIPS_STATUS_IE | MIPS_STATUS_EXL | MIPS_STATUS_ERL | MIPS_STATUS_KSU);
    *status |= MIPS_STATUS_CU1;
}

static void resume(Cpu *cpu, const uint64_t before[2]) {
    mips_set_pc(mips_registers(cpu), before[0]);
    mips_registers(cpu)->cop0[MIPS_STATUS] = before[1];
}

const CpuCalls mips_calls = {
    .return_address = MIPS_KSEG0 + 0x300, /* The kind of TV, as the boot code leaves it. */
    .stack_pointer = MIPS_SP,
    .link = MIPS_RA,
    .result = 2,
    .float_result = 0,
    .get = get,
    .set = set,
    .get_float = get_float,
    .set_float = set_float,
    .place = place,
    .fpu_is_on = fpu_is_on,
    .integers_size = INTEGERS,
    .floats_size = FLOATS,
    .interrupt = interrupt,
    .resume = resume,
};
