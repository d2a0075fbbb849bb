/* A CPU as the machine and the recompiler hold it, whatever its instruction set: RAM, the time, the
 * code that has been fetched, and what that code has been seen to do. */
#pragma once

#include "base/alloc.h"
#include "base/bytes.h"
#include "base/state.h"
#include "cpu/core.h"
#include "cpu/instruction.h"

#include <stdio.h>

typedef struct Cpu Cpu;
typedef struct CpuCalls CpuCalls;

/* An exception that an instruction raised, in its own CPU's terms. `vector` is never 0. */
typedef struct CpuFault {
    uint32_t vector, pc, cause, address, lr, sp;
    /* The machine's: how often faults have followed it with no instruction completed in between, */
    unsigned repeats;
    uint64_t overdue; /* and when interrupts, which it turned off, should be on again; or 0. */
} CpuFault;

/* What lies around the CPU. Addresses are physical but for code, and sizes are 1, 2 or 4. */
typedef struct CpuBus {
    uint32_t (*read)(void *context, uint32_t address, unsigned size);
    void (*write)(void *context, uint32_t address, unsigned size, uint32_t value);
    void (*burst)(void *context, Bytes bursts);
    void (*timer_set)(void *context);
    /* With `retry`, nothing has run since an exception began or returned. */
    void (*faulted)(void *context, const CpuFault *fault, bool interruptible, bool retry);
    /* With a size of 0, nothing has changed but that the page there can now be fetched. */
    void (*code_changed)(void *context, uint32_t effective_address, uint32_t size);
    /* The interpreter is about to decode an instruction. Native code may still be put there. */
    void (*code_wanted)(void *context, uint32_t effective_address);
    /* The guest is about to read these bytes of a guarded page. */
    void (*reading)(void *context, uint32_t address, unsigned size);
    void *context;
} CpuBus;

#define CPU_GO_ON UINT32_MAX

/* Host code at instructions. Every tier leaves a hooked one to `step`, which runs its hooks first.
 */
typedef struct CpuHooks {
    /* This may rest on the CPU_LONGEST_GUARD words from `pc` on. */
    bool (*holds)(void *context, uint32_t pc);
    /* For the `count` instructions of one step. Yields where to go instead, with a CPU_EXIT reason;
     * or CPU_GO_ON. */
    uint32_t (*run)(void *context, uint32_t pc, unsigned count);
    void *context;
} CpuHooks;

enum {
    CPU_PAGE = 1 << CPU_PAGE_SHIFT,
    CPU_NOWHERE = 1, /* In place of a physical address. */
    CPU_TARGETS = 1 << 16,
    CPU_LONGEST_IDLE_LOOP = 12,
    CPU_LONGEST_GUARD = 16,
    /* A chain of returns has no stop, so one that runs this far past the deadline is given one. */
    CPU_OVERDUE = 1 << 22,
};

/* An instruction set. Its struct begins with a Cpu and its own core, and is at most CPU_RAM_OFFSET
 * long. It also has `tables_size` bytes of its own, which take memory only where touched. */
typedef struct CpuModel {
    const char *timer_name; /* In save states. */
    size_t tables_size;
    const CpuCalls *calls;
    void (*create)(Cpu *cpu, void *tables);
    /* Between runs: the registers and memory, but not the time. */
    void (*state)(Cpu *cpu, State *state);
    /* Before every run: takes up changes to the registers, and sets the host's arithmetic. */
    void (*enter)(Cpu *cpu);

    /* Makes sure that code at the pc is what is now mapped there; false if a stop came first. */
    bool (*prepare_fetch)(Cpu *cpu);
    /* Interprets from `pc` to a stop, or to where there is native code. */
    CpuNative *interpret;
    /* Makes the interpreter look at an instruction afresh, and at its site. */
    void (*forget_decoded)(Cpu *cpu, uint32_t pc);
    /* At a stop: enters the handler of an interrupt that waits, if it may. */
    void (*take_interrupt)(Cpu *cpu);
    bool (*interrupt_is_ready)(const Cpu *cpu);
    uint64_t (*timer_due)(Cpu *cpu);
    void (*timer_expired)(Cpu *cpu);

    /* Where in RAM code or data at an effective address is, with no effect on the guest. */
    uint32_t (*locate)(Cpu *cpu, uint32_t effective_address, bool code);
    /* The instruction there, as cpu_preview gives it. */
    bool (*describe)(Cpu *cpu, uint32_t pc, Instruction *in);
    void (*disassemble)(uint32_t word, uint32_t pc, char text[ASSEMBLY_SIZE]);

    /* For a guest that may be stuck. */
    bool (*is_interruptible)(const Cpu *cpu);
    bool (*has_given_up)(Cpu *cpu); /* In an idle loop: it is a handler that branches to itself. */
    void (*print_cause)(FILE *out, const CpuFault *fault);
    size_t (*find_callers)(Cpu *cpu, const CpuFault *fault, uint32_t *addresses, size_t most);

    /* The rest may be null. */
    void (*ram_added)(Cpu *cpu);
    void (*guard_added)(Cpu *cpu);
    void (*tidy)(Cpu *cpu);                               /* See Core.untidy. */
    void (*survey)(Cpu *cpu, uint32_t pc, uint32_t size); /* These are instructions. */
    void (*drain_pipe)(Cpu *cpu);                         /* Sends its whole bursts to the bus. */
    bool (*pipe_has_burst)(const Cpu *cpu);
} CpuModel;

extern const CpuModel ppc_model, mips_model;

/* How often one indirect branch went to one place. */
typedef struct CpuTarget {
    uint32_t pc, target, count;
} CpuTarget;

typedef struct CpuCodePage {
    uint32_t address, physical;
    struct CpuCodePage *alias; /* The next that was last mapped to the same physical page. */
    bool translated, mapped;
    uint32_t checked_mode; /* The mode in which `physical` was last found to be right. */
    bool fetched[CPU_PAGE / 4];
} CpuCodePage;

struct Cpu {
    const CpuModel *model;
    CpuBus bus;
    const CpuHooks *hooks; /* Or null. */
    void *supplier;        /* For whoever fills in the sites. */
    uint32_t *pc;          /* Among the model's registers. */
    uint8_t *ram;
    /* RAM is a bank at 0, and maybe one more that ends at `ram_end`. The direct window spans both,
     * and takes what lies between them for memory too. */
    uint32_t ram_size, second_bank, ram_end;
    uint32_t pipe_physical; /* 0 if there is none. */
    bool *guarded;          /* By physical page. */

    bool keeps_status;       /* Of floating-point operations, which optimised code must know. */
    uint32_t next_pc;        /* Of the instruction in `step`, with a CPU_EXIT reason. */
    uint64_t longest_sleep;  /* With Core.idle: in ticks, or 0 for no limit. */
    bool in_fault;           /* The last exception was one, not an interrupt or a system call. */
    uint64_t exception_time; /* When that began or returned. */

    void *ops;                  /* The interpreter's, by effective address. */
    CpuCodePage **code_pages;   /* By effective page. */
    CpuCodePage **aliases;      /* The first, by physical page. */
    ARRAY(CpuCodePage *) code;  /* All of those. */
    ARRAY(uint32_t) site_pages; /* Effective pages whose sites have been used. */
    CpuTarget *targets;         /* A hash table; a count of 0 marks a free place. */
    ARRAY(uint32_t) used_targets;
    Core core;
};

/* The Cpu before an instruction set's own core, and the reverse. */
static inline Cpu *cpu_of(void *c) {
    return (Cpu *)c - 1;
}

static inline void *cpu_own_core(Cpu *cpu) {
    return cpu + 1;
}

Cpu *cpu_create(const CpuModel *model, uint32_t ram_size, CpuBus bus, Error *error);
void cpu_destroy(Cpu *cpu);
void cpu_add_ram(Cpu *cpu, uint32_t address, uint32_t size);
/* From now on, the bus hears of uncached reads of these pages, and of their lines being dropped
 * from the cache: the two ways in which a program gets to see what a device has written. */
void cpu_guard(Cpu *cpu, uint32_t address, uint32_t size);

/* Whether all of a physical range is in one bank, or within `slack` of its end. */
static inline bool cpu_is_near_ram(const Cpu *cpu, uint32_t address, uint32_t size,
                                   uint32_t slack) {
    uint32_t end = address >= cpu->second_bank ? cpu->ram_end : cpu->ram_size;
    return (uint64_t)address + size <= end + slack;
}

static inline bool cpu_is_ram(const Cpu *cpu, uint32_t address, uint32_t size) {
    return cpu_is_near_ram(cpu, address, size, 0);
}

static inline bool cpu_is_guarded(const Cpu *cpu, uint32_t address) {
    return address < cpu->ram_end && cpu->guarded[address >> CPU_PAGE_SHIFT];
}

/* Reads a word of data with no effect on the guest; false unless it is in RAM. */
bool cpu_peek(Cpu *cpu, uint32_t effective_address, uint32_t *word);

/* Between runs: all but the time. */
void cpu_state(Cpu *cpu, State *state);

/* Bracket every run. */
void cpu_enter(Cpu *cpu);
void cpu_leave(Cpu *cpu);

static inline uint64_t cpu_now(const Cpu *cpu) {
    return cpu->core.deadline - (cpu->core.left >> cpu->core.haste);
}

/* How many instructions run in so many ticks. */
static inline int64_t cpu_instructions(const Cpu *cpu, uint64_t ticks) {
    return (int64_t)(ticks << cpu->core.haste);
}

/* Brings the deadline forward, if `due` is before it. */
void cpu_hasten(Cpu *cpu, uint64_t due);

/* Sites */

static inline CpuSite *cpu_site(const Cpu *cpu, uint32_t pc) {
    return &cpu->core.sites[pc / 4];
}

/* Whether `passed` and `taken` are counts. A GQR's format leaves every upper bit set in `passed`.
 */
static inline bool cpu_site_counts(const CpuSite *site) {
    return site->passed < 0xFFFF0000;
}

/* Lists the page of `pc` in `site_pages`. */
CpuSite *cpu_use_site(Cpu *cpu, uint32_t pc);
/* The entry for a branch and its target, or null if the table is too full. */
CpuTarget *cpu_find_target(Cpu *cpu, uint32_t pc, uint32_t target);

/* Code. Once fetched, a word stays as it was until its line is flushed or a device writes it. */

/* The instruction at an effective address, with no effect on the guest. */
bool cpu_fetch(Cpu *cpu, uint32_t pc, uint32_t *word);
/* The same, but the word is read anew each time until something fetches it. */
bool cpu_preview(Cpu *cpu, uint32_t pc, uint32_t *word);
void cpu_code_written(Cpu *cpu, uint32_t physical, uint32_t size);

static inline bool cpu_is_hooked(const Cpu *cpu, uint32_t pc) {
    return UNLIKELY(cpu->hooks) && cpu->hooks->holds(cpu->hooks->context, pc);
}

/* Makes every tier look afresh at all code. */
void cpu_hooks_changed(Cpu *cpu);

/* Whether the branch at `pc` closes a loop whose every round is the same until memory changes. */
bool cpu_is_idle_loop(Cpu *cpu, uint32_t pc);

/* For the models */

/* Whether cpu_check_page has been called for this page and mode since translation last changed. */
static inline bool cpu_page_is_checked(const Cpu *cpu, uint32_t pc, uint32_t mode) {
    const CpuCodePage *page = cpu->code_pages[pc >> CPU_PAGE_SHIFT];
    return page && page->mapped && page->checked_mode == mode;
}

void cpu_check_page(Cpu *cpu, uint32_t pc, uint32_t physical, bool translated, uint32_t mode);
void cpu_code_remapped(Cpu *cpu);
/* Opens the direct window as far as a signed address, or closes it with INT32_MIN. */
void cpu_set_direct_end(Cpu *cpu, int32_t end);
/* Yields whether the host did before. */
bool cpu_flush_tiny_results(bool flush);
/* Makes a description that of a hooked instruction: one that may do anything. */
void cpu_describe_hook(const Cpu *cpu, uint32_t pc, Instruction *in);

/* Records what the instruction in `step` did. */
static inline void cpu_saw(Cpu *cpu, unsigned what) {
    cpu_site(cpu, *cpu->pc)->saw |= what;
}

/* Makes native code unwind after the instruction in `step`. */
static inline void cpu_unwind(Cpu *cpu) {
    if (!(cpu->next_pc & CPU_EXIT_REASON))
        cpu->next_pc |= CPU_EXIT_GENERAL;
}

/* The instruction in `step` has raised an exception: a fault, or a system call if that is null.
 * `interruptible` is whether interrupts were on. */
void cpu_note_exception(Cpu *cpu, const CpuFault *fault, bool interruptible);
/* It returns from one. */
void cpu_note_return(Cpu *cpu);
