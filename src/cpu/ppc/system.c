/* Exceptions, the MSR and the special-purpose registers. */
#include "base/log.h"
#include "cpu/ppc/internal.h"

#define MSR_SAVED 0x87C0FFFFU
#define HIGH_VECTORS 0xFFF00000U

enum {
    MSR_DEFINED = 0x0005FF77,
    MSR_TRACE = 3 << 9,
    SPR_PRIVILEGED = 1 << 4,
    HID0_INVALIDATE_DATA = 1 << 10,
    HID0_INVALIDATE_CODE = 1 << 11,
    HID2_DMA_QUEUE = 0xF << 24,
    L2CR_INVALIDATING = 1 << 0,
    WPAR_NOT_EMPTY = 1 << 0,
    /* The performance monitor's registers, which a user reads 16 lower. */
    USER_MONITOR_FIRST = 936,
    USER_MONITOR_LAST = 943,
};

static void enter_handler(Ppc *ppc, PpcVector vector, uint32_t resume, uint32_t cause) {
    PpcCpu *cpu = &ppc->core.cpu;
    cpu->spr[PPC_SRR0] = resume;
    cpu->spr[PPC_SRR1] = (cpu->msr & MSR_SAVED) | cause;
    cpu->msr &= PPC_MSR_ME | PPC_MSR_IP | PPC_MSR_ILE;
    cpu->pc = (cpu->msr & PPC_MSR_IP ? HIGH_VECTORS : 0) + vector;
    ppc->base.next_pc = cpu->pc | CPU_EXIT_STOP;
    ppc_update_modes(ppc);
}

/* For the instruction at cpu.pc. */
void ppc_raise(Ppc *ppc, PpcVector vector, uint32_t cause) {
    const PpcCpu *cpu = &ppc->core.cpu;
    uint32_t pc = cpu->pc;
    enter_handler(ppc, vector, vector == PPC_SYSTEM_CALL ? pc + 4 : pc, cause);
    CpuFault fault = {.vector = vector,
                      .pc = pc,
                      .cause = cpu->spr[vector == PPC_DSI ? PPC_DSISR : PPC_SRR1],
                      .address = cpu->spr[PPC_DAR],
                      .lr = cpu->lr,
                      .sp = cpu->gpr[1]};
    cpu_note_exception(&ppc->base, vector == PPC_SYSTEM_CALL ? NULL : &fault,
                       cpu->spr[PPC_SRR1] & PPC_MSR_EE);
}

bool ppc_interrupt_is_ready(const Cpu *cpu) {
    const PpcCore *c = &((const Ppc *)cpu)->core;
    return c->cpu.msr & PPC_MSR_EE && (cpu->core.external || c->decremented);
}

void ppc_take_interrupt(Cpu *cpu) {
    Ppc *ppc = ppc_of(cpu);
    if (!ppc_interrupt_is_ready(cpu))
        return;
    ppc->base.in_fault = false;
    ppc->core.decremented &= ppc->base.core.external;
    enter_handler(ppc, ppc->base.core.external ? PPC_EXTERNAL : PPC_DECREMENTER, ppc->core.cpu.pc,
                  0);
}

bool ppc_is_supervisor(Ppc *ppc) {
    if (!(ppc->core.cpu.msr & PPC_MSR_PR))
        return true;
    ppc_raise(ppc, PPC_PROGRAM, PPC_CAUSE_PRIVILEGE);
    return false;
}

void ppc_write_msr(Ppc *ppc, uint32_t value) {
    PpcCpu *cpu = &ppc->core.cpu;
    if (value & (PPC_MSR_LE | MSR_TRACE))
        log_unimplemented("little-endian and trace modes (MSR %08x)", value);
    uint32_t changed = cpu->msr ^ value;
    cpu->msr = value & MSR_DEFINED;
    ppc->base.core.idle = value & PPC_MSR_POW && value & PPC_MSR_EE; /* It dozes. */
    if (value & PPC_MSR_EE &&
        (ppc->base.core.left <= 1 || ppc->base.core.idle || ppc_interrupt_is_ready(&ppc->base)))
        ppc->base.next_pc |= CPU_EXIT_STOP;
    if (changed & (PPC_MSR_IR | PPC_MSR_PR))
        cpu_unwind(&ppc->base);
    if (changed & ~PPC_MSR_EE)
        ppc_update_modes(ppc);
}

void ppc_return_from_interrupt(Ppc *ppc) {
    PpcCpu *cpu = &ppc->core.cpu;
    ppc->base.next_pc = (cpu->spr[PPC_SRR0] & ~3U) | CPU_EXIT_STOP;
    cpu_note_return(&ppc->base);
    ppc_write_msr(ppc, (cpu->msr & ~MSR_SAVED & ~PPC_MSR_POW) | (cpu->spr[PPC_SRR1] & MSR_SAVED));
}

void ppc_trap_if(Ppc *ppc, unsigned conditions, uint32_t a, uint32_t b) {
    unsigned holds = ((int32_t)a < (int32_t)b) << 4 | ((int32_t)a > (int32_t)b) << 3 |
                     (a == b) << 2 | (a < b) << 1 | (a > b);
    if (conditions & holds)
        ppc_raise(ppc, PPC_PROGRAM, PPC_CAUSE_TRAP);
}

static uint64_t time_base_ticks(const Ppc *ppc) {
    return cpu_now(&ppc->base) / PPC_TICKS_PER_TIME_BASE;
}

uint32_t ppc_decrementer(const Ppc *ppc) {
    return ppc->core.cpu.decrementer_offset - (uint32_t)time_base_ticks(ppc);
}

bool ppc_read_spr(Ppc *ppc, unsigned spr, uint32_t *value) {
    if (spr & SPR_PRIVILEGED && !ppc_is_supervisor(ppc))
        return false;
    const PpcCpu *cpu = &ppc->core.cpu;
    uint64_t time_base = ppc_time_base(&ppc->core, ppc->base.core.left);
    bool alias = spr >= USER_MONITOR_FIRST && spr <= USER_MONITOR_LAST;
    switch (spr) {
    case PPC_DEC: *value = ppc_decrementer(ppc); break;
    case PPC_TBL_READ: *value = (uint32_t)time_base; break;
    case PPC_TBU_READ: *value = time_base >> 32; break;
    case PPC_WPAR: /* Reads as empty once the whole bursts have gone: programs wait for that. */
        ppc_drain_pipe(&ppc->base);
        *value = cpu->spr[spr] & ~WPAR_NOT_EMPTY;
        break;
    default: *value = cpu->spr[alias ? spr + SPR_PRIVILEGED : spr];
    }
    return true;
}

static void write_time_base(Ppc *ppc, bool upper, uint64_t half) {
    uint64_t old = ppc_time_base(&ppc->core, ppc->base.core.left);
    uint64_t new = upper ? half << 32 | (uint32_t)old : old >> 32 << 32 | half;
    ppc->core.cpu.time_base_offset = new - time_base_ticks(ppc);
}

static void write_decrementer(Ppc *ppc, uint32_t value) {
    if ((value & ~ppc_decrementer(ppc)) >> 31) {
        ppc->core.decremented = true;
        cpu_hasten(&ppc->base, cpu_now(&ppc->base));
    }
    ppc->core.cpu.decrementer_offset = value + (uint32_t)time_base_ticks(ppc);
    ppc->base.bus.timer_set(ppc->base.bus.context);
}

void ppc_write_spr(Ppc *ppc, unsigned spr, uint32_t value) {
    if ((spr & SPR_PRIVILEGED && !ppc_is_supervisor(ppc)) || spr == PPC_PVR || spr == PPC_HID1)
        return;
    uint32_t *kept = &ppc->core.cpu.spr[spr];
    *kept = value;
    switch (spr) {
    case PPC_DEC: write_decrementer(ppc, value); break;
    case PPC_TBL_WRITE:
    case PPC_TBU_WRITE: write_time_base(ppc, spr == PPC_TBU_WRITE, value); break;
    case PPC_SDR1: ppc_pages_changed(ppc); break;
    case PPC_DMAL: ppc_locked_cache_dma(ppc); break;
    case PPC_L2CR: *kept &= ~L2CR_INVALIDATING; break;
    case PPC_WPAR: /* Discards an incomplete burst. */
        ppc_drain_pipe(&ppc->base);
        ppc->core.pipe_fill = 0;
        break;
    case PPC_HID0:
        *kept &= ~(HID0_INVALIDATE_DATA | HID0_INVALIDATE_CODE);
        if (value & HID0_INVALIDATE_CODE)
            cpu_code_written(&ppc->base, 0, ppc->base.ram_end);
        break;
    case PPC_HID2:
        *kept &= ~HID2_DMA_QUEUE;
        ppc_update_modes(ppc);
        break;
    case PPC_HID4: ppc->mapped_bats[0] = ~ppc->core.cpu.spr[PPC_IBAT0U]; /* Fall through. */
    case PPC_IBAT0U ... PPC_DBAT4U + 7:
        ppc_bats_changed(ppc);
        ppc_update_modes(ppc);
        break;
    }
}
