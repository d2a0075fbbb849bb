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

typedef PpcExit PpcHandler(PpcCore *c, PpcOp *op, intptr_t limit, uintptr_t sites);

/* A decoded instruction. Registers are byte offsets into PpcCpu, and FPRs twice their number. */
struct PpcOp {
    PpcHandler *run;
    uint32_t immediate;
    uint8_t d, a, b, c;
};

static inline PpcSite *ppc_site(Ppc *ppc, uint32_t pc) {
    return &ppc->core.sites[pc / 4];
}

/* Records what the instruction in ppc_step did. */
static inline void ppc_saw(Ppc *ppc, unsigned what) {
    ppc_site(ppc, ppc->core.cpu.pc)->saw |= what;
}

/* Makes native code unwind after the instruction in ppc_step. */
static inline void ppc_unwind(Ppc *ppc) {
    if (!(ppc->next_pc & PPC_EXIT_REASON))
        ppc->next_pc |= PPC_EXIT_GENERAL;
}

/* ppc.c */
void ppc_update_modes(Ppc *ppc);
/* The same, after a change to FPSCR. */
void ppc_update_float_mode(Ppc *ppc);

/* step.c */
PpcExit ppc_step(PpcCore *c, int64_t left, uint32_t pc);

/* step_float.c */
bool ppc_float_is_available(Ppc *ppc, const PpcInstruction *in);
void ppc_step_float(Ppc *ppc, const PpcInstruction *in);
void ppc_move_fpscr(Ppc *ppc, uint32_t word);

/* system.c */
void ppc_raise(Ppc *ppc, PpcVector vector, uint32_t cause);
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

/* code.c */
void ppc_code_remapped(Ppc *ppc);

/* status.c */
/* For so many more operations. Optimised code is made for one mode or the other, so a change drops
 * it. */
void ppc_keep_status(Ppc *ppc, uint64_t operations);
/* Call before an instruction that moves to or from FPSCR, or copies it to CR1. */
void ppc_watch_status(Ppc *ppc, uint32_t pc, const PpcInstruction *in);
