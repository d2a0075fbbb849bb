/* The Gekko as the machine holds it: registers, RAM and its translation, the code that has been
 * fetched, and an interpreter. */
#pragma once

#include "base/alloc.h"
#include "base/bytes.h"
#include "base/state.h"
#include "cpu/ppc/core.h"
#include "cpu/ppc/decode.h"

typedef enum PpcVector {
    PPC_DSI = 0x300,
    PPC_ISI = 0x400,
    PPC_EXTERNAL = 0x500,
    PPC_ALIGNMENT = 0x600,
    PPC_PROGRAM = 0x700,
    PPC_FP_UNAVAILABLE = 0x800,
    PPC_DECREMENTER = 0x900,
    PPC_SYSTEM_CALL = 0xC00,
} PpcVector;

/* Why a program exception was raised, in SRR1. */
enum {
    PPC_CAUSE_TRAP = 1 << 17,
    PPC_CAUSE_PRIVILEGE = 1 << 18,
    PPC_CAUSE_ILLEGAL = 1 << 19,
    PPC_CAUSE_FLOAT = 1 << 20,
};

/* What lies around the CPU. Addresses are physical but for code, and sizes are 1, 2 or 4. */
typedef struct PpcBus {
    uint32_t (*read)(void *context, uint32_t address, unsigned size);
    void (*write)(void *context, uint32_t address, unsigned size, uint32_t value);
    void (*burst)(void *context, Bytes bursts);
    void (*decrementer_set)(void *context);
    /* An instruction faulted; `retry` if nothing has run since an exception began or returned. */
    void (*faulted)(void *context, PpcVector vector, bool retry);
    /* With a size of 0, nothing has changed but that the page there can now be fetched. */
    void (*code_changed)(void *context, uint32_t effective_address, uint32_t size);
    /* The interpreter is about to decode an instruction. Native code may still be put there. */
    void (*code_wanted)(void *context, uint32_t effective_address);
    void *context;
} PpcBus;

/* How often one indirect branch went to one place. */
typedef struct PpcTarget {
    uint32_t pc, target, count;
} PpcTarget;

enum { PPC_TARGETS = 1 << 16, PPC_PAGE = 1 << PPC_PAGE_SHIFT };

typedef struct PpcCodePage PpcCodePage;
typedef struct PpcOp PpcOp;

typedef struct Ppc {
    PpcCore core;
    PpcBus bus;
    void *supplier; /* For whoever fills in the sites. */
    uint8_t *ram, *locked_cache;
    /* RAM is a bank at 0, and maybe one more that ends at `ram_end`. The direct window spans both,
     * and takes what lies between them for memory too. */
    uint32_t ram_size, second_bank, ram_end;
    uint32_t pipe_physical; /* 0 if there is none. */

    bool keeps_status;        /* Of floating-point operations, in FPSCR. */
    bool has_status_accessor; /* See status.c, */
    uint64_t status_left;     /* for this too. */
    uint32_t next_pc;         /* Of the instruction in ppc_step, with a PPC_EXIT reason. */
    bool in_fault;            /* The last exception was one, not an interrupt or a system call. */
    uint64_t exception_time;  /* When that began or returned. */

    uintptr_t *maps[2][2]; /* Without and with translation, as in PpcCore. */
    uint32_t mapped_msr;   /* The privilege for which the second were made. */
    uint32_t mapped_bats[PPC_DBAT4U + 8 - PPC_IBAT0U]; /* And the BATs. */
    int32_t translated_direct_end;
    uint64_t translated_pipe;

    PpcInstruction stepped[1 << 8]; /* What ppc_step has lately decoded, by a hash of the word. */
    PpcOp *ops;                     /* Decoded instructions, by effective address. */
    PpcCodePage **code_pages;       /* By effective page. */
    ARRAY(PpcCodePage *) code;      /* All of those. */
    ARRAY(uint32_t) site_pages;     /* Effective pages whose sites have been used. */
    PpcTarget *targets;             /* A hash table; a count of 0 marks a free place. */
    ARRAY(uint32_t) used_targets;
} Ppc;

Ppc *ppc_create(uint32_t ram_size, PpcBus bus, Error *error);
void ppc_destroy(Ppc *ppc);
void ppc_add_ram(Ppc *ppc, uint32_t address, uint32_t size);

/* Whether all of a physical range is in one bank, or within `slack` of its end. */
static inline bool ppc_is_near_ram(const Ppc *ppc, uint32_t address, uint32_t size,
                                   uint32_t slack) {
    uint32_t end = address >= ppc->second_bank ? ppc->ram_end : ppc->ram_size;
    return (uint64_t)address + size <= end + slack;
}

static inline bool ppc_is_ram(const Ppc *ppc, uint32_t address, uint32_t size) {
    return ppc_is_near_ram(ppc, address, size, 0);
}

/* Between runs: the registers and memory, but not the time. */
void ppc_state(Ppc *ppc, State *state);

/* Bracket every run. They take up changes to the registers, and set the host's arithmetic. */
void ppc_enter(Ppc *ppc);
void ppc_leave(Ppc *ppc);

static inline uint64_t ppc_now(const Ppc *ppc) {
    return ppc->core.deadline - ppc->core.left;
}

/* Brings the deadline forward, if `due` is before it. */
void ppc_hasten(Ppc *ppc, uint64_t due);

/* Interprets from `pc` to a stop, or to where there is native code. */
PpcExit ppc_interpret(Ppc *ppc, int64_t left, uint32_t pc);
/* Makes the interpreter look at an instruction afresh, and at its site. */
void ppc_forget_decoded(Ppc *ppc, uint32_t pc);

/* A chain of returns has no stop, so one that runs this far past the deadline is given one. */
enum { PPC_OVERDUE = 1 << 22 };

/* At a stop: enters the handler of an interrupt that waits, if MSR allows. */
void ppc_take_interrupt(Ppc *ppc);
bool ppc_interrupt_is_ready(const Ppc *ppc);
uint32_t ppc_decrementer(const Ppc *ppc);

/* Sends the pipe's whole bursts to the bus. */
void ppc_drain_pipe(Ppc *ppc);

/* Turns the core's `narrow_lanes` into doubles. */
void ppc_widen_lanes(Ppc *ppc);

/* Reads a word of data with no effect on the guest; false unless it is in RAM. */
bool ppc_peek(Ppc *ppc, uint32_t effective_address, uint32_t *word);

/* Code. Once fetched, a word stays as it was until its line is flushed or a device writes it. */

/* Makes sure that code at cpu.pc is what the MSR now maps there, or raises the exception. */
bool ppc_prepare_fetch(Ppc *ppc);
/* The instruction at an effective address, with no effect on the guest. */
bool ppc_fetch(Ppc *ppc, uint32_t pc, uint32_t *word);
/* The same, but the word is read anew each time until something fetches it. */
bool ppc_preview(Ppc *ppc, uint32_t pc, uint32_t *word);
void ppc_code_written(Ppc *ppc, uint32_t physical, uint32_t size);
/* Keeps FPSCR's status if these instructions read it. */
void ppc_survey_code(Ppc *ppc, uint32_t pc, uint32_t size);

/* Whether the branch at `pc` closes a loop whose every round is the same until memory changes. */
bool ppc_is_idle_loop(Ppc *ppc, uint32_t pc);
enum { PPC_LONGEST_IDLE_LOOP = 12 };

/* Whether `word` at `pc` is an lfd to which ppc_lfd_leaks applies, so that only ppc_step can do it.
 */
bool ppc_load_leaks(Ppc *ppc, uint32_t pc, uint32_t word);

/* Whether `passed` and `taken` are counts. A GQR's format leaves every upper bit set in `passed`.
 */
static inline bool ppc_site_counts(const PpcSite *site) {
    return site->passed < 0xFFFF0000;
}

/* Lists the page of `pc` in `site_pages`. */
PpcSite *ppc_use_site(Ppc *ppc, uint32_t pc);
/* The entry for a branch and its target, or null if the table is too full. */
PpcTarget *ppc_find_target(Ppc *ppc, uint32_t pc, uint32_t target);
