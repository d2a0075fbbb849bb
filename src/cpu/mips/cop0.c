/* The system control coprocessor: exceptions, interrupts, the timer and the registers. */
#include "base/field.h"
#include "base/log.h"
#include "cpu/mips/internal.h"

#define CAUSE_IN_SLOT 0x80000000U
#define VECTORS 0xFFFFFFFF80000000
#define BOOT_VECTORS 0xFFFFFFFFBFC00200
#define ENTRY_HI_PAGE 0xC00000FFFFFFE000

enum {
    CAUSE_CODE = FIELD(2, 5),
    CAUSE_COPROCESSOR = FIELD(28, 2),
    CAUSE_SOFTWARE = 3 << 8,
    CAUSE_EXTERNAL = 1 << 10,
    CAUSE_TIMER = 1 << 15,
    REFILL_VECTOR = 0x000,
    LONG_REFILL_VECTOR = 0x080,
    GENERAL_VECTOR = 0x180,
    WIRED_DELAY = 2, /* Instructions from a write of Wired until Random is 31. */
};

/* The bits of each register that a program can write. Those with none that are not read-only do not
 * exist. */
static const uint64_t writable[32] = {
    [MIPS_INDEX] = 0x8000003F,
    [MIPS_ENTRY_LO0] = 0x3FFFFFFF,
    [MIPS_ENTRY_LO1] = 0x3FFFFFFF,
    [MIPS_CONTEXT] = 0xFFFFFFFFFF800000,
    [MIPS_PAGE_MASK] = 0x01FFE000,
    [MIPS_WIRED] = 0x3F,
    [MIPS_ENTRY_HI] = ENTRY_HI_PAGE | 0xFF,
    [MIPS_COMPARE] = UINT32_MAX,
    [MIPS_STATUS] = 0xFF57FFFF,
    [MIPS_CAUSE] = CAUSE_SOFTWARE,
    [MIPS_EPC] = UINT64_MAX,
    [MIPS_CONFIG] = 0x0F00800F,
    [MIPS_LL_ADDR] = UINT32_MAX,
    [MIPS_WATCH_LO] = 0xFFFFFFFB,
    [MIPS_WATCH_HI] = 0xF,
    [MIPS_XCONTEXT] = 0xFFFFFFFE00000000,
    [MIPS_PARITY_ERROR] = 0xFF,
    [MIPS_TAG_LO] = 0x0FFFFFC0,
    [MIPS_ERROR_EPC] = UINT64_MAX,
};
static const uint32_t absent = 1 << 7 | 0x1F << 21 | 1U << 31;

MipsMode mips_mode(const MipsCpu *cpu) {
    uint64_t status = cpu->cop0[MIPS_STATUS];
    if (status & (MIPS_STATUS_EXL | MIPS_STATUS_ERL))
        return MIPS_KERNEL;
    return MIN((status & MIPS_STATUS_KSU) >> 3, MIPS_USER);
}

bool mips_has_long_addresses(const MipsCpu *cpu) {
    return cpu->cop0[MIPS_STATUS] & MIPS_STATUS_KX >> mips_mode(cpu);
}

bool mips_is_interruptible(const Cpu *cpu) {
    uint64_t status = ((const Mips *)cpu)->core.cpu.cop0[MIPS_STATUS];
    return (status & (MIPS_STATUS_IE | MIPS_STATUS_EXL | MIPS_STATUS_ERL)) == MIPS_STATUS_IE;
}

/* Yields the handler's address. */
static uint64_t enter_handler(Mips *mips, MipsException exception, unsigned coprocessor,
                              unsigned vector) {
    uint64_t *cop0 = mips->core.cpu.cop0;
    uint32_t cause = field_set(cop0[MIPS_CAUSE], CAUSE_CODE, exception);
    cause = field_set(cause, CAUSE_COPROCESSOR, coprocessor);
    if (cop0[MIPS_STATUS] & MIPS_STATUS_EXL) {
        vector = GENERAL_VECTOR;
    } else {
        cop0[MIPS_EPC] = mips->at - 4 * mips->in_slot;
        cause = mips->in_slot ? cause | CAUSE_IN_SLOT : cause & ~CAUSE_IN_SLOT;
    }
    cop0[MIPS_CAUSE] = cause;
    cop0[MIPS_STATUS] |= MIPS_STATUS_EXL;
    mips_update_modes(mips);
    return (cop0[MIPS_STATUS] & MIPS_STATUS_BEV ? BOOT_VECTORS : VECTORS) + vector;
}

static void divert(Mips *mips, uint64_t to) {
    mips->next = to;
    mips->diverted = true;
    mips->base.next_pc = CPU_EXIT_STOP;
}

static void raise_through(Mips *mips, MipsException exception, unsigned coprocessor,
                          unsigned vector) {
    const MipsCpu *cpu = &mips->core.cpu;
    CpuFault fault = {.vector = 1 + exception,
                      .pc = mips->at,
                      .cause = coprocessor,
                      .address = cpu->cop0[MIPS_BAD_VADDR],
                      .lr = cpu->gpr[MIPS_RA],
                      .sp = cpu->gpr[MIPS_SP]};
    if (mips->in_slot && mips->base.exception_time + 1 == cpu_now(&mips->base))
        mips->base.exception_time++; /* Running the branch again is no progress. */
    cpu_note_exception(&mips->base, exception == MIPS_SYSTEM_CALL ? NULL : &fault,
                       mips_is_interruptible(&mips->base));
    divert(mips, enter_handler(mips, exception, coprocessor, vector));
}

void mips_raise(Mips *mips, MipsException exception, unsigned coprocessor) {
    raise_through(mips, exception, coprocessor, GENERAL_VECTOR);
}

void mips_raise_for_address(Mips *mips, MipsException exception, uint64_t address, bool refill) {
    uint64_t *cop0 = mips->core.cpu.cop0, pair = address >> 13;
    cop0[MIPS_BAD_VADDR] = address;
    cop0[MIPS_CONTEXT] = (cop0[MIPS_CONTEXT] & writable[MIPS_CONTEXT]) | (pair & 0x7FFFF) << 4;
    cop0[MIPS_XCONTEXT] = (cop0[MIPS_XCONTEXT] & writable[MIPS_XCONTEXT]) | address >> 62 << 31 |
                          (pair & 0x7FFFFFF) << 4;
    cop0[MIPS_ENTRY_HI] = (cop0[MIPS_ENTRY_HI] & ~ENTRY_HI_PAGE) | (address & ENTRY_HI_PAGE);
    unsigned refill_vector =
        mips_has_long_addresses(&mips->core.cpu) ? LONG_REFILL_VECTOR : REFILL_VECTOR;
    raise_through(mips, exception, 0, refill ? refill_vector : GENERAL_VECTOR);
}

void mips_return_from_exception(Mips *mips) {
    uint64_t *cop0 = mips->core.cpu.cop0;
    bool from_error = cop0[MIPS_STATUS] & MIPS_STATUS_ERL;
    cop0[MIPS_STATUS] &= ~(uint64_t)(from_error ? MIPS_STATUS_ERL : MIPS_STATUS_EXL);
    mips->core.cpu.linked = false;
    cpu_note_return(&mips->base);
    divert(mips, cop0[from_error ? MIPS_ERROR_EPC : MIPS_EPC]);
    mips_update_modes(mips);
}

static uint32_t read_cause(const Mips *mips) {
    return mips->core.cpu.cop0[MIPS_CAUSE] | (mips->base.core.external ? CAUSE_EXTERNAL : 0);
}

bool mips_interrupt_is_ready(const Cpu *cpu) {
    const Mips *mips = (const Mips *)cpu;
    return mips_is_interruptible(cpu) &&
           read_cause(mips) & mips->core.cpu.cop0[MIPS_STATUS] & MIPS_STATUS_IM;
}

void mips_take_interrupt(Cpu *cpu) {
    Mips *mips = mips_of(cpu);
    if (!mips_interrupt_is_ready(cpu))
        return;
    cpu->in_fault = false;
    mips->at = mips_pc(&mips->core.cpu);
    mips->in_slot = false;
    mips_set_pc(&mips->core.cpu, enter_handler(mips, MIPS_INTERRUPT, 0, GENERAL_VECTOR));
}

static uint64_t count_ticks(const Mips *mips) {
    return cpu_now(&mips->base) + mips->core.cpu.cop0[MIPS_COUNT];
}

uint64_t mips_timer_due(Cpu *cpu) {
    Mips *mips = mips_of(cpu);
    const uint64_t *cop0 = mips->core.cpu.cop0;
    uint64_t ticks = count_ticks(mips);
    uint64_t steps = (uint32_t)(cop0[MIPS_COMPARE] - ticks / MIPS_TICKS_PER_COUNT - 1) + 1ULL;
    mips->scheduled[0] = cop0[MIPS_COUNT];
    mips->scheduled[1] = cop0[MIPS_COMPARE];
    return cpu_now(cpu) + steps * MIPS_TICKS_PER_COUNT - ticks % MIPS_TICKS_PER_COUNT;
}

void mips_timer_expired(Cpu *cpu) {
    mips_registers(cpu)->cop0[MIPS_CAUSE] |= CAUSE_TIMER;
}

/* It counts down from 31 to Wired, through 0 and 63 if that is higher. */
static unsigned read_random(const Mips *mips) {
    const uint64_t *cop0 = mips->core.cpu.cop0;
    uint64_t period = (31 - cop0[MIPS_WIRED]) % 64 + 1;
    return (31 - (cpu_now(&mips->base) - cop0[MIPS_RANDOM]) % period) % 64;
}

uint64_t mips_read_cop0(Mips *mips, unsigned number) {
    switch (number) {
    case MIPS_RANDOM: return read_random(mips);
    case MIPS_COUNT: return (uint32_t)(count_ticks(mips) / MIPS_TICKS_PER_COUNT);
    case MIPS_CAUSE: return read_cause(mips);
    default: return absent >> number & 1 ? mips->core.cpu.cop0_latch : mips->core.cpu.cop0[number];
    }
}

void mips_write_cop0(Mips *mips, unsigned number, uint64_t value) {
    Cpu *cpu = &mips->base;
    uint64_t *cop0 = mips->core.cpu.cop0;
    mips->core.cpu.cop0_latch = value;
    uint64_t merged = (cop0[number] & ~writable[number]) | (value & writable[number]);
    if (number == MIPS_ENTRY_HI)
        mips_set_entry_hi(mips, merged);
    cop0[number] = merged;
    switch (number) {
    case MIPS_WIRED: cop0[MIPS_RANDOM] = cpu_now(cpu) + WIRED_DELAY; break;
    case MIPS_COUNT:
        cop0[number] = (uint64_t)(uint32_t)value * MIPS_TICKS_PER_COUNT - cpu_now(cpu);
        cpu->bus.timer_set(cpu->bus.context);
        break;
    case MIPS_COMPARE:
        cop0[MIPS_CAUSE] &= ~(uint64_t)CAUSE_TIMER;
        cpu->bus.timer_set(cpu->bus.context);
        break;
    case MIPS_WATCH_LO:
        if (value & 3)
            log_unimplemented("watchpoints");
        break;
    case MIPS_STATUS:
        if (value & MIPS_STATUS_RE)
            log_unimplemented("little-endian user mode");
        mips_update_modes(mips);
        /* Fall through. */
    case MIPS_CAUSE:
        if (mips_is_interruptible(cpu) && (cpu->core.left <= 1 || mips_interrupt_is_ready(cpu)))
            cpu->next_pc = CPU_EXIT_STOP;
        break;
    }
}

bool mips_has_cop2(Mips *mips) {
    if (mips->core.cpu.cop0[MIPS_STATUS] & MIPS_STATUS_CU2)
        return true;
    mips_raise(mips, MIPS_UNUSABLE, 2);
    return false;
}
