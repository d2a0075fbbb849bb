/* Address translation: BATs, the hashed page table, and the maps that spare most accesses both. */
#include "base/field.h"
#include "cpu/ppc/internal.h"

#include <string.h>

enum {
    BAT_USER = 1 << 0,
    BAT_SUPERVISOR = 1 << 1,
    BAT_LENGTH = FIELD(2, 11),
    BLOCK = 1 << PPC_BLOCK_SHIFT,
    HID4_EXTRA_BATS = 1 << 25,
    /* The lower BAT and the second word of a page table entry. */
    PROTECTION = FIELD(0, 2),
    GUARDED = 1 << 3,
    INHIBITED = 1 << 5,
    WRITE_THROUGH = 1 << 6,
    CHANGED = 1 << 7,
    REFERENCED = 1 << 8,
    /* Segment registers. */
    VSID = FIELD(0, 24),
    NO_EXECUTE = 1 << 28,
    USER_KEY = 1 << 29,
    SUPERVISOR_KEY = 1 << 30,
    DIRECT_STORE = FIELD(31, 1),
    PAGE_INDEX = FIELD(12, 16),
    TABLE_MASK = FIELD(0, 9),
    GROUP_SIZE = 64,
    /* Faults. */
    FAULT_PROTECTED = 1 << 27,
    FAULT_NO_EXECUTE = 1 << 28,
    FAULT_NO_PAGE = 1 << 30,
};

uint8_t *ppc_physical(Ppc *ppc, uint32_t address) {
    if (cpu_is_near_ram(&ppc->base, address, 1, CPU_SLACK))
        return ppc->base.ram + address;
    return address - PPC_LOCKED_BASE < BLOCK ? ppc->locked_cache + address % BLOCK : NULL;
}

/* The upper and lower registers of a BAT; null if it is off at this privilege. */
static const uint32_t *find_bat(const PpcCpu *cpu, bool code, unsigned index) {
    if (index >= 4 && !(cpu->spr[PPC_HID4] & HID4_EXTRA_BATS))
        return NULL;
    unsigned first =
        index < 4 ? (code ? PPC_IBAT0U : PPC_DBAT0U) : (code ? PPC_IBAT4U : PPC_DBAT4U);
    const uint32_t *bat = &cpu->spr[first + index % 4 * 2];
    return bat[0] & (cpu->msr & PPC_MSR_PR ? BAT_USER : BAT_SUPERVISOR) ? bat : NULL;
}

static uint32_t bat_offset_mask(const uint32_t *bat) {
    return field_get(bat[0], BAT_LENGTH) << PPC_BLOCK_SHIFT | (BLOCK - 1);
}

static bool allows(unsigned protection, bool key, PpcIntent intent) {
    if (intent == PPC_WRITE)
        return key ? protection == 2 : protection != 3;
    return !key || protection;
}

static bool translate_block(Ppc *ppc, uint32_t address, PpcIntent intent, PpcTranslation *result) {
    for (unsigned index = 0; index < 8; index++) {
        const uint32_t *bat = find_bat(&ppc->core.cpu, intent == PPC_EXECUTE, index);
        if (!bat || (address ^ bat[0]) & ~bat_offset_mask(bat))
            continue;
        *result = (PpcTranslation){
            .physical = (bat[1] & -BLOCK) | (address & bat_offset_mask(bat)),
            .fault = allows(field_get(bat[1], PROTECTION), true, intent) ? 0 : FAULT_PROTECTED,
            .uncached = bat[1] & (INHIBITED | WRITE_THROUGH),
        };
        return true;
    }
    return false;
}

/* The second word of the page's entry, or null. */
static uint8_t *find_page(Ppc *ppc, uint32_t vsid, uint32_t page) {
    uint32_t sdr1 = ppc->core.cpu.spr[PPC_SDR1];
    for (uint32_t secondary = 0; secondary < 2; secondary++) {
        uint32_t hash = (vsid ^ page ^ -secondary) & (field_get(sdr1, TABLE_MASK) << 10 | 0x3FF);
        uint32_t wanted = 1U << 31 | vsid << 7 | secondary << 6 | page >> 10;
        uint8_t *group = ppc_physical(ppc, (sdr1 & 0xFFFF0000) | hash * GROUP_SIZE);
        for (unsigned offset = 0; group && offset < GROUP_SIZE; offset += 8)
            if (load_be32(group + offset) == wanted)
                return group + offset + 4;
    }
    return NULL;
}

PpcTranslation ppc_translate(Ppc *ppc, uint32_t address, PpcIntent intent, bool marks) {
    PpcTranslation result;
    if (translate_block(ppc, address, intent, &result))
        return result;
    const PpcCpu *cpu = &ppc->core.cpu;
    uint32_t segment = cpu->sr[address >> 28];
    bool code = intent == PPC_EXECUTE;
    if (field_get(segment, DIRECT_STORE) || (code && segment & NO_EXECUTE))
        return (PpcTranslation){.fault = code ? FAULT_NO_EXECUTE : PPC_FAULT_DIRECT_STORE};
    uint8_t *at = find_page(ppc, field_get(segment, VSID), field_get(address, PAGE_INDEX));
    if (!at)
        return (PpcTranslation){.fault = FAULT_NO_PAGE};
    uint32_t entry = load_be32(at);
    bool key = segment & (cpu->msr & PPC_MSR_PR ? USER_KEY : SUPERVISOR_KEY);
    if (!allows(field_get(entry, PROTECTION), key, intent))
        return (PpcTranslation){.fault = FAULT_PROTECTED};
    if (code && entry & GUARDED)
        return (PpcTranslation){.fault = FAULT_NO_EXECUTE};
    if (marks)
        store_be32(at, entry | REFERENCED | (intent == PPC_WRITE ? CHANGED : 0));
    return (PpcTranslation){.physical = (entry & -CPU_PAGE) | address % CPU_PAGE,
                            .uncached = entry & (INHIBITED | WRITE_THROUGH)};
}

static uintptr_t map_entry(Ppc *ppc, uint32_t address, uint32_t physical) {
    uint8_t *host = ppc_physical(ppc, physical);
    return host ? (uintptr_t)host - address : 0;
}

void ppc_build_real_maps(Ppc *ppc) {
    for (uint32_t address = 0; address < ppc->base.ram_end + CPU_SLACK; address += BLOCK)
        for (PpcIntent intent = PPC_READ; intent <= PPC_WRITE; intent++)
            ppc->maps[false][intent][address / BLOCK] = map_entry(ppc, address, address);
    ppc->mapped_msr = UINT32_MAX;
}

static bool holds_guard(const Ppc *ppc, uint32_t block) {
    return block < ppc->base.ram_end &&
           memchr(ppc->base.guarded + block / CPU_PAGE, true, BLOCK / CPU_PAGE);
}

static void map_block(Ppc *ppc, uint32_t address) {
    for (PpcIntent intent = PPC_READ; intent <= PPC_WRITE; intent++) {
        PpcTranslation block;
        if (!translate_block(ppc, address, intent, &block) || block.fault ||
            (intent == PPC_READ && block.uncached && holds_guard(ppc, block.physical)))
            continue;
        ppc->maps[true][intent][address / BLOCK] = map_entry(ppc, address, block.physical);
        if (intent == PPC_WRITE && ppc->base.pipe_physical &&
            ppc->base.pipe_physical - block.physical < BLOCK)
            ppc->translated_pipe = address + ppc->base.pipe_physical - block.physical;
    }
}

/* BATs that end with RAM, as Nintendo's do, leave the slack unmapped. Its place is kept all the
 * same, so a short overrun from a valid pointer there does not fault in optimised code. */
static bool is_mapped_directly(Ppc *ppc, uint32_t start, uint32_t end) {
    for (uint32_t offset = start; offset < end; offset += BLOCK) {
        PpcTranslation block;
        if (!translate_block(ppc, CPU_DIRECT_BASE + offset, PPC_WRITE, &block) || block.fault ||
            block.uncached || (block.physical != offset))
            return false;
    }
    return true;
}

void ppc_build_translated_maps(Ppc *ppc) {
    for (PpcIntent intent = PPC_READ; intent <= PPC_WRITE; intent++)
        memset(ppc->maps[true][intent], 0, PPC_BLOCKS * sizeof(uintptr_t));
    ppc_flush_pages(ppc);
    ppc->translated_pipe = UINT64_MAX;
    for (unsigned index = 0; index < 8; index++) {
        const uint32_t *bat = find_bat(&ppc->core.cpu, false, index);
        for (uint32_t offset = 0; bat && offset < bat_offset_mask(bat); offset += BLOCK)
            map_block(ppc, (bat[0] & ~bat_offset_mask(bat)) | offset);
    }
    ppc->mapped_msr = ppc->core.cpu.msr & PPC_MSR_PR;
    uint32_t size = !is_mapped_directly(ppc, 0, ppc->base.ram_size) ? 0
                    : is_mapped_directly(ppc, ppc->base.second_bank, ppc->base.ram_end)
                        ? ppc->base.ram_end
                        : ppc->base.ram_size;
    ppc->translated_direct_end = (int32_t)(CPU_DIRECT_BASE + size);
}

void ppc_remember_page(Ppc *ppc, uint32_t address, PpcIntent intent, uint32_t physical) {
    if (ppc->core.cpu.msr & PPC_MSR_DR && cpu_is_ram(&ppc->base, physical, 1))
        ppc->core.pages[intent][(address >> CPU_PAGE_SHIFT) % PPC_RECENT_PAGES] =
            (PpcPage){address | (CPU_PAGE - 1), physical - address};
}

void ppc_flush_pages(Ppc *ppc) {
    memset(ppc->core.pages, 0, sizeof ppc->core.pages);
}

void ppc_pages_changed(Ppc *ppc) {
    ppc_flush_pages(ppc);
    cpu_code_remapped(&ppc->base);
}

void ppc_bats_changed(Ppc *ppc) {
    const uint32_t *bats = &ppc->core.cpu.spr[PPC_IBAT0U];
    if (!memcmp(ppc->mapped_bats, bats, sizeof ppc->mapped_bats))
        return;
    memcpy(ppc->mapped_bats, bats, sizeof ppc->mapped_bats);
    ppc->mapped_msr = UINT32_MAX; /* The maps are made again when they are next needed. */
    cpu_code_remapped(&ppc->base);
}

bool ppc_prepare_fetch(Cpu *cpu) {
    enum { FETCH_NO_MEMORY = 1 << 28 };
    Ppc *ppc = ppc_of(cpu);
    uint32_t pc = ppc->core.cpu.pc, mode = ppc->core.cpu.msr & (PPC_MSR_IR | PPC_MSR_PR);
    if (cpu_page_is_checked(cpu, pc, mode))
        return true;
    PpcTranslation place = {.physical = pc};
    if (mode & PPC_MSR_IR)
        place = ppc_translate(ppc, pc, PPC_EXECUTE, true);
    if (place.fault || !cpu_is_ram(cpu, place.physical, 4)) {
        ppc_raise(ppc, PPC_ISI, place.fault ? place.fault : FETCH_NO_MEMORY);
        cpu->core.left--;
        return false;
    }
    cpu_check_page(cpu, pc, place.physical, mode & PPC_MSR_IR, mode);
    return true;
}

uint32_t ppc_locate(Cpu *cpu, uint32_t address, bool code) {
    PpcTranslation place =
        ppc_translate(ppc_of(cpu), address, code ? PPC_EXECUTE : PPC_READ, false);
    return place.fault || !cpu_is_ram(cpu, place.physical, 4) ? CPU_NOWHERE : place.physical;
}
