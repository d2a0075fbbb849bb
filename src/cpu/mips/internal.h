/* What the VR4300's own files share. A function that returns false has raised an exception. */
#pragma once

#include "cpu/cpu.h"
#include "cpu/mips/decode.h"
#include "cpu/mips/meaning.h"

#define MIPS_KSEG0 0x80000000U
#define MIPS_KSEG1 0xA0000000U
#define MIPS_KSEG2 0xC0000000U

typedef enum MipsIntent { MIPS_READ, MIPS_WRITE, MIPS_EXECUTE } MipsIntent;

typedef struct MipsRound MipsRound;

/* All that follows from an instruction's word. */
typedef struct MipsDecoded {
    MipsInstruction in;
    MipsFields fields;
    bool half; /* As for mips_effects. */
    Effects effects;
} MipsDecoded;

enum { MIPS_DECODED_BITS = 10 };

typedef struct Mips {
    Cpu base;
    MipsCore core;
    uintptr_t *maps[2], *no_map;
    bool is_quick;         /* In kernel mode with ERL clear: the only mode that the tiers run. */
    uint64_t scheduled[2]; /* The Count and Compare for which the timer was set. */
    /* Analysis takes Status[FR] to be as it has mostly been while the FPU was on. */
    bool assumes_halves;
    unsigned dissent;
    MipsDecoded *decoded; /* By a hash of the word. */

    /* The instruction in mips_step. */
    uint64_t at, next;
    MipsRound *round; /* The one that it is in, if that is being watched. */
    bool polled;      /* It has read a device or COP0. */
    bool in_slot;
    bool diverted;   /* It has set `next` by an exception, or by the return from one. */
    unsigned repeat; /* See mips_repeat_store. */
} Mips;

static inline Mips *mips_of(Cpu *cpu) {
    return (Mips *)cpu;
}

static inline uint64_t mips_pc(const MipsCpu *cpu) {
    return WIDE(WORD(cpu->pc)) ^ cpu->pc_rest;
}

static inline void mips_set_pc(MipsCpu *cpu, uint64_t pc) {
    cpu->pc = pc & ~3U;
    cpu->pc_rest = WIDE(WORD(cpu->pc)) ^ pc;
}

/* mips.c */
void mips_update_modes(Mips *mips);

/* describe.c */
/* It lasts until the next call. */
const MipsDecoded *mips_look_up(Mips *mips, uint32_t word);
bool mips_describe(Cpu *cpu, uint32_t pc, Instruction *out);
/* Whether a branch and its slot are such that only mips_step can do them. */
bool mips_branch_is_unusual(Cpu *cpu, const MipsInstruction *in, uint32_t pc);

/* interpreter.c */
CpuNative mips_interpret;
void mips_forget_decoded(Cpu *cpu, uint32_t pc);

/* step.c */
/* Does a branch together with its slot. */
CpuNative mips_step;
CpuExit mips_step_once(Mips *mips, int64_t left, uint32_t pc);
bool mips_prepare_fetch(Cpu *cpu);

/* spin.c */
/* The step at `pc` has polled, and would leave by `exit`. Yields the way to leave. */
CpuExit mips_note_poll(Mips *mips, uint32_t pc, CpuExit exit);
/* Call before each instruction of a round. */
void mips_watch_round(Mips *mips, const MipsDecoded *decoded);
/* Something has happened in the round that cannot be watched. */
void mips_spoil_round(Mips *mips);

/* cop0.c */
typedef enum MipsMode { MIPS_KERNEL, MIPS_SUPERVISOR, MIPS_USER } MipsMode;
MipsMode mips_mode(const MipsCpu *cpu);
bool mips_has_long_addresses(const MipsCpu *cpu);
void mips_raise(Mips *mips, MipsException exception, unsigned coprocessor);
/* `refill` if no TLB entry matched. */
void mips_raise_for_address(Mips *mips, MipsException exception, uint64_t address, bool refill);
void mips_return_from_exception(Mips *mips);
bool mips_is_interruptible(const Cpu *cpu);
bool mips_interrupt_is_ready(const Cpu *cpu);
void mips_take_interrupt(Cpu *cpu);
uint64_t mips_timer_due(Cpu *cpu);
void mips_timer_expired(Cpu *cpu);
uint64_t mips_read_cop0(Mips *mips, unsigned number);
void mips_write_cop0(Mips *mips, unsigned number, uint64_t value);
bool mips_has_cop2(Mips *mips);

/* tlb.c */
bool mips_translate(Mips *mips, uint64_t address, MipsIntent intent, uint32_t *physical);
uint32_t mips_locate(Cpu *cpu, uint32_t address, bool code);
void mips_tlb_read(Mips *mips);
/* `by` is the register that holds the index. */
void mips_tlb_write(Mips *mips, MipsCop0 by);
void mips_tlb_probe(Mips *mips);
void mips_set_entry_hi(Mips *mips, uint64_t value);
/* Takes the TLB's pages out of the maps, or puts them in. */
void mips_map_tlb(Mips *mips, bool mapped);

/* access.c */
bool mips_access(Mips *mips, uint64_t address, unsigned detail, MipsIntent intent,
                 uint32_t *physical);
uint64_t mips_read_physical(Mips *mips, uint32_t physical, unsigned size);
void mips_write_physical(Mips *mips, uint32_t physical, unsigned size, uint64_t value);
void mips_write_repeatedly(Mips *mips, uint32_t physical, unsigned size, uint64_t value);
bool mips_read(Mips *mips, uint64_t address, unsigned size, uint64_t *value);
bool mips_write(Mips *mips, uint64_t address, unsigned size, uint64_t value);
bool mips_load_linked(Mips *mips, uint64_t address, unsigned size, uint64_t *value);
bool mips_store_conditional(Mips *mips, uint64_t address, unsigned size, uint64_t value);
void mips_use_cache(Mips *mips, unsigned operation, uint64_t address);

/* fpu.c */
bool mips_fcsr_is_settled(const MipsCpu *cpu);
uint32_t mips_read_fcr(const Mips *mips, unsigned number, bool condition);
/* Yields the condition, which is kept apart. */
bool mips_write_fcsr(Mips *mips, uint32_t value);
void mips_float_is_unimplemented(Mips *mips);
void mips_step_float(Mips *mips, const MipsInstruction *in, MipsFields f);

/* faults.c */
bool mips_has_given_up(Cpu *cpu);
void mips_print_cause(FILE *out, const CpuFault *fault);
size_t mips_find_callers(Cpu *cpu, const CpuFault *fault, uint32_t *addresses, size_t most);
