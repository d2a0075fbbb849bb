/* What the CPU's own files share. A function that returns false has raised an exception. */
#pragma once

#include "cpu/ppc/decode.h"
#include "cpu/ppc/meaning_float.h"
#include "cpu/ppc/ppc.h"

#define PPC_HID2_LSQE 0x80000000U
enum { PPC_HID2_PSE = 1 << 29, PPC_HID2_LCE = 1 << 28 };

/* The locked cache answers at this physical address. */
#define PPC_LOCKED_BASE 0xE0000000U
enum { PPC_LOCKED_SIZE = 16 << 10, PPC_BLOCKS = 1 << (32 - PPC_BLOCK_SHIFT) };

/* ppc.c */
/* Sends the pipe's whole bursts to the bus. */
void ppc_drain_pipe(Cpu *cpu);
void ppc_update_modes(Ppc *ppc);
/* The same, after a change to FPSCR. */
void ppc_update_float_mode(Ppc *ppc);

/* step.c */
CpuNative ppc_step;

/* interpreter.c */
CpuNative ppc_interpret;
void ppc_step_integer(Ppc *ppc, const PpcInstruction *in);
void ppc_forget_decoded(Cpu *cpu, uint32_t pc);

/* describe.c */
bool ppc_describe(Cpu *cpu, uint32_t pc, Instruction *out);

/* saved.c */
void ppc_state(Cpu *cpu, State *state);

/* faults.c */
bool ppc_has_given_up(Cpu *cpu);
void ppc_print_cause(FILE *out, const CpuFault *fault);
size_t ppc_find_callers(Cpu *cpu, const CpuFault *fault, uint32_t *addresses, size_t most);

/* step_float.c */
bool ppc_float_is_available(Ppc *ppc, const PpcInstruction *in);
void ppc_step_float(Ppc *ppc, const PpcInstruction *in);
void ppc_move_fpscr(Ppc *ppc, uint32_t word);

/* system.c */
void ppc_raise(Ppc *ppc, PpcVector vector, uint32_t cause);
bool ppc_interrupt_is_ready(const Cpu *cpu);
void ppc_take_interrupt(Cpu *cpu);
bool ppc_is_supervisor(Ppc *ppc);
void ppc_return_from_interrupt(Ppc *ppc);
void ppc_trap_if(Ppc *ppc, unsigned conditions, uint32_t a, uint32_t b);
void ppc_write_msr(Ppc *ppc, uint32_t value);
bool ppc_read_spr(Ppc *ppc, unsigned spr, uint32_t *value);
void ppc_write_spr(Ppc *ppc, unsigned spr, uint32_t value);

/* mmu.c */
typedef enum PpcIntent { PPC_READ, PPC_WRITE, PPC_EXECUTE } PpcIntent;

enum { PPC_FAULT_DIRECT_STORE = 1 << 26 }; /* Cache instructions do nothing there. */

typedef struct PpcTranslation {
    uint32_t physical;
    uint32_t fault; /* The bits for DSISR or SRR1; 0 on success. */
    bool uncached;
} PpcTranslation;

/* As if translation were on. With `marks`, the page table's R and C bits are updated. */
PpcTranslation ppc_translate(Ppc *ppc, uint32_t address, PpcIntent intent, bool marks);
bool ppc_prepare_fetch(Cpu *cpu);
uint32_t ppc_locate(Cpu *cpu, uint32_t address, bool code);
/* The host's view of a physical address; null unless it is memory. */
uint8_t *ppc_physical(Ppc *ppc, uint32_t address);
void ppc_build_real_maps(Ppc *ppc);
void ppc_build_translated_maps(Ppc *ppc);
/* Keeps the translation of a page for the quick forms of access. */
void ppc_remember_page(Ppc *ppc, uint32_t address, PpcIntent intent, uint32_t physical);
void ppc_flush_pages(Ppc *ppc);
/* Takes up a change to the page table or the segments. */
void ppc_pages_changed(Ppc *ppc);
/* Takes up whatever has changed in the BATs. */
void ppc_bats_changed(Ppc *ppc);

/* access.c */
bool ppc_read(Ppc *ppc, uint32_t address, unsigned size, uint64_t *value);
bool ppc_write(Ppc *ppc, uint32_t address, unsigned size, uint64_t value);
bool ppc_is_aligned(Ppc *ppc, uint32_t address);
void ppc_load_string(Ppc *ppc, unsigned first, uint32_t address, unsigned count);
void ppc_store_string(Ppc *ppc, unsigned first, uint32_t address, unsigned count);
bool ppc_load_reserved(Ppc *ppc, uint32_t address, uint32_t *value);
void ppc_store_conditional(Ppc *ppc, uint32_t address, uint32_t value);
bool ppc_external_control(Ppc *ppc, uint32_t address, bool write, uint32_t *value);
void ppc_clear_line(Ppc *ppc, uint32_t address);
void ppc_lock_line(Ppc *ppc, uint32_t address);
void ppc_flush_line(Ppc *ppc, uint32_t address, bool may_fault);
void ppc_locked_cache_dma(Ppc *ppc);

/* status.c */
/* For so many more operations. Optimised code is made for one mode or the other, so a change drops
 * it. */
void ppc_keep_status(Ppc *ppc, uint64_t operations);
/* Call before an instruction that moves to or from FPSCR, or copies it to CR1. */
void ppc_watch_status(Ppc *ppc, uint32_t pc, const PpcInstruction *in);
/* Keeps the status if these instructions read it. */
void ppc_survey_code(Cpu *cpu, uint32_t pc, uint32_t size);
