/* Data accesses in full: translation, faults, devices, the pipe, and the caches' instructions. */
#include "base/field.h"
#include "base/log.h"
#include "cpu/ppc/internal.h"

#include <string.h>

enum {
    DSISR_EXTERNAL = 1 << 20,
    DSISR_STORE = 1 << 25,
    EAR_ENABLE = FIELD(31, 1),
    DMA_LENGTH_HIGH = FIELD(0, 5), /* In DMAU. The rest are in DMAL. */
    DMA_FLUSH = 1 << 0,
    DMA_TRIGGER = 1 << 1,
    DMA_LENGTH_LOW = FIELD(2, 2),
    DMA_LOAD = 1 << 4,
    DMA_MOST_LINES = 128,
};

static bool raise_data_fault(Ppc *ppc, uint32_t address, PpcIntent intent, uint32_t cause) {
    ppc->core.cpu.spr[PPC_DAR] = address;
    ppc->core.cpu.spr[PPC_DSISR] = cause | (intent == PPC_WRITE ? DSISR_STORE : 0);
    ppc_raise(ppc, PPC_DSI, 0);
    return false;
}

/* DSISR describes the instruction, so that a handler can do the access itself. */
static bool raise_alignment(Ppc *ppc, uint32_t address) {
    uint32_t word = 0;
    cpu_fetch(&ppc->base, ppc->core.cpu.pc, &word);
    uint32_t opcode = word >> 26 == 31
                          ? (word >> 1 & 3) << 5 | (word >> 6 & 1) << 4 | (word >> 7 & 15)
                          : (word >> 26 & 1) << 4 | (word >> 27 & 15);
    ppc->core.cpu.spr[PPC_DAR] = address;
    ppc->core.cpu.spr[PPC_DSISR] = opcode << 10 | (word >> 16 & 0x3FF);
    ppc_raise(ppc, PPC_ALIGNMENT, 0);
    return false;
}

bool ppc_is_aligned(Ppc *ppc, uint32_t address) {
    return address % 4 == 0 || raise_alignment(ppc, address);
}

static PpcTranslation translate(Ppc *ppc, uint32_t address, PpcIntent intent) {
    if (ppc->core.cpu.msr & PPC_MSR_DR)
        return ppc_translate(ppc, address, intent, true);
    return (PpcTranslation){.physical = address};
}

static bool locate(Ppc *ppc, uint32_t address, PpcIntent intent, PpcTranslation *place) {
    *place = translate(ppc, address, intent);
    return !place->fault || raise_data_fault(ppc, address, intent, place->fault);
}

static uint64_t read_physical(Ppc *ppc, uint32_t address, unsigned size) {
    const uint8_t *at = ppc_physical(ppc, address);
    if (at)
        return cpu_load(at, size);
    ppc_drain_pipe(&ppc->base);
    uint64_t first = ppc->base.bus.read(ppc->base.bus.context, address, MIN(size, 4));
    return size <= 4 ? first
                     : first << 32 | ppc->base.bus.read(ppc->base.bus.context, address + 4, 4);
}

static void gather(Ppc *ppc, unsigned size, uint64_t value) {
    if (!ppc_gather(&ppc->core, &ppc->core.pipe_fill, size, value))
        return;
    ppc->base.core.left--; /* Every tier drains it as the store ends. */
    ppc_drain_pipe(&ppc->base);
    ppc->base.core.left++;
}

static void write_physical(Ppc *ppc, uint32_t address, unsigned size, uint64_t value) {
    uint8_t *at = ppc_physical(ppc, address);
    if (at) {
        cpu_store(at, size, value);
    } else if (ppc->base.pipe_physical && address - ppc->base.pipe_physical < PPC_LINE) {
        gather(ppc, size, value);
    } else {
        ppc_drain_pipe(&ppc->base);
        if (size > 4)
            ppc->base.bus.write(ppc->base.bus.context, address, 4, value >> 32);
        ppc->base.bus.write(ppc->base.bus.context, size > 4 ? address + 4 : address, MIN(size, 4),
                            (uint32_t)value);
    }
}

/* An access that the maps do not cover. One that spans two pages is done a byte at a time. */
static bool access_slowly(Ppc *ppc, uint32_t address, unsigned size, PpcIntent intent,
                          uint64_t *value) {
    cpu_saw(&ppc->base, CPU_SAW_SPECIAL);
    unsigned within = MIN(size, CPU_PAGE - address % CPU_PAGE);
    PpcTranslation first, second = {0};
    if (!locate(ppc, address, intent, &first) ||
        (within < size && !locate(ppc, address + within, intent, &second)))
        return false;
    if (intent == PPC_READ && first.uncached && cpu_is_guarded(&ppc->base, first.physical))
        ppc->base.bus.reading(ppc->base.bus.context, first.physical, within);
    else
        ppc_remember_page(ppc, address, intent, first.physical);
    unsigned piece = within < size ? 1 : size;
    for (unsigned done = 0; done < size; done += piece) {
        uint32_t physical = done < within ? first.physical + done : second.physical + done - within;
        unsigned shift = 8 * (size - piece - done);
        if (intent == PPC_WRITE)
            write_physical(ppc, physical, piece, piece == 1 ? (uint8_t)(*value >> shift) : *value);
        else
            *value |= read_physical(ppc, physical, piece) << shift;
    }
    return true;
}

static uint8_t *find_mapped(Ppc *ppc, uint32_t address, bool write) {
    if (cpu_is_direct(&ppc->core, address))
        return cpu_direct(&ppc->core, address);
    uint8_t *at = ppc_mapped(&ppc->core, address, write);
    if (at)
        cpu_saw(&ppc->base, CPU_SAW_MAPPED);
    return at;
}

bool ppc_read(Ppc *ppc, uint32_t address, unsigned size, uint64_t *value) {
    const uint8_t *at = find_mapped(ppc, address, false);
    *value = at ? cpu_load(at, size) : 0;
    return at || access_slowly(ppc, address, size, PPC_READ, value);
}

bool ppc_write(Ppc *ppc, uint32_t address, unsigned size, uint64_t value) {
    if (address == ppc->core.pipe_address) {
        cpu_saw(&ppc->base, CPU_SAW_PIPE);
        gather(ppc, size, value);
        return true;
    }
    uint8_t *at = find_mapped(ppc, address, true);
    if (at)
        cpu_store(at, size, value);
    return at || access_slowly(ppc, address, size, PPC_WRITE, &value);
}

/* Strings move a word at a time where they can, as devices expect of lmw and stmw. */
static unsigned string_piece(uint32_t address, unsigned done, unsigned count) {
    return (address | done) % 4 == 0 && count - done >= 4 ? 4 : 1;
}

void ppc_load_string(Ppc *ppc, unsigned first, uint32_t address, unsigned count) {
    uint8_t bytes[4 * 32] = {0};
    for (unsigned done = 0, piece; done < count; done += piece) {
        uint64_t value;
        piece = string_piece(address, done, count);
        if (!ppc_read(ppc, address + done, piece, &value))
            return;
        cpu_store(bytes + done, piece, value);
    }
    for (unsigned done = 0; done < count; done += 4)
        ppc->core.cpu.gpr[(first + done / 4) % 32] = load_be32(bytes + done);
}

void ppc_store_string(Ppc *ppc, unsigned first, uint32_t address, unsigned count) {
    for (unsigned done = 0, piece; done < count; done += piece) {
        uint32_t word = ppc->core.cpu.gpr[(first + done / 4) % 32];
        piece = string_piece(address, done, count);
        if (!ppc_write(ppc, address + done, piece, piece == 4 ? word : word << done % 4 * 8 >> 24))
            return;
    }
}

bool ppc_load_reserved(Ppc *ppc, uint32_t address, uint32_t *value) {
    uint64_t word;
    if (!ppc_is_aligned(ppc, address) || !ppc_read(ppc, address, 4, &word))
        return false;
    *value = (uint32_t)word;
    ppc->core.cpu.reserved = true;
    return true;
}

/* The Gekko does not compare the address with the one that was reserved. */
void ppc_store_conditional(Ppc *ppc, uint32_t address, uint32_t value) {
    PpcCpu *cpu = &ppc->core.cpu;
    if (!ppc_is_aligned(ppc, address) || (cpu->reserved && !ppc_write(ppc, address, 4, value)))
        return;
    memcpy(cpu->cr, (uint8_t[]){0, 0, cpu->reserved, cpu->xer_so}, 4);
    cpu->reserved = false;
}

bool ppc_external_control(Ppc *ppc, uint32_t address, bool write, uint32_t *value) {
    if (!field_get(ppc->core.cpu.spr[PPC_EAR], EAR_ENABLE))
        return raise_data_fault(ppc, address, write ? PPC_WRITE : PPC_READ, DSISR_EXTERNAL);
    uint64_t word = *value;
    bool done = ppc_is_aligned(ppc, address) &&
                (write ? ppc_write(ppc, address, 4, word) : ppc_read(ppc, address, 4, &word));
    *value = (uint32_t)word;
    return done;
}

void ppc_clear_line(Ppc *ppc, uint32_t address) {
    PpcTranslation place = translate(ppc, address, PPC_WRITE);
    uint8_t *line = ppc_physical(ppc, place.physical & -PPC_LINE);
    if (place.fault & ~PPC_FAULT_DIRECT_STORE)
        raise_data_fault(ppc, address, PPC_WRITE, place.fault);
    else if (place.uncached)
        raise_alignment(ppc, address);
    else if (line && !place.fault)
        memset(line, 0, PPC_LINE);
}

void ppc_lock_line(Ppc *ppc, uint32_t address) {
    if (ppc->core.cpu.spr[PPC_HID2] & PPC_HID2_LCE)
        ppc_clear_line(ppc, address);
    else
        ppc_raise(ppc, PPC_PROGRAM, PPC_CAUSE_ILLEGAL);
}

void ppc_flush_line(Ppc *ppc, uint32_t address, bool may_fault) {
    PpcTranslation place = translate(ppc, address, PPC_READ);
    uint32_t line = place.physical & -PPC_LINE;
    if (!place.fault && cpu_is_guarded(&ppc->base, line))
        ppc->base.bus.reading(ppc->base.bus.context, line, PPC_LINE);
    if (!place.fault)
        cpu_code_written(&ppc->base, line, PPC_LINE);
    else if (may_fault && place.fault != PPC_FAULT_DIRECT_STORE)
        raise_data_fault(ppc, address, PPC_READ, place.fault);
}

/* The transfer is over at once, so the queue in HID2 always reads as empty. */
void ppc_locked_cache_dma(Ppc *ppc) {
    uint32_t upper = ppc->core.cpu.spr[PPC_DMAU], lower = ppc->core.cpu.spr[PPC_DMAL];
    ppc->core.cpu.spr[PPC_DMAL] &= ~(DMA_TRIGGER | DMA_FLUSH);
    if (!(lower & DMA_TRIGGER))
        return;
    uint32_t lines = field_get(upper, DMA_LENGTH_HIGH) << 2 | field_get(lower, DMA_LENGTH_LOW);
    uint32_t size = (lines ? lines : DMA_MOST_LINES) * PPC_LINE;
    uint32_t address = upper & 0x1FFFFFFF & -PPC_LINE;
    uint8_t *cache = ppc_physical(ppc, PPC_LOCKED_BASE + (lower & (PPC_LOCKED_SIZE - PPC_LINE)));
    if (!cpu_is_ram(&ppc->base, address, size)) {
        log_guest("the locked cache's DMA reaches outside RAM, at %08x", address);
    } else if (lower & DMA_LOAD) {
        memcpy(cache, ppc->base.ram + address, size);
    } else {
        memcpy(ppc->base.ram + address, cache, size);
        cpu_code_written(&ppc->base, address, size);
    }
}
