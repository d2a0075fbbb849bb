/* Segments and the TLB. What the TLB maps to RAM is also kept in the core's maps, by page. */
#include "cpu/mips/internal.h"

#define COMPARED 0xC00000FFFFFFE000 /* The region and the number of a pair of pages. */
#define PROBE_FAILED 0x80000000U

enum {
    LO_GLOBAL = 1 << 0,
    LO_VALID = 1 << 1,
    LO_DIRTY = 1 << 2,
    LO_KEPT = 0x03FFFFFE,
    LO_FRAME_SHIFT = 6,
    ASID = 0xFF,
    MASK_PAIRS = 0x01554000, /* Of each two bits of PageMask, only the upper counts. */
    UNMAPPED_BITS = 0x1FFFFFFF,
};

typedef struct Place {
    uint32_t physical;
    bool found, valid, writable;
} Place;

static const MipsTlbEntry *find_entry(const MipsCpu *cpu, uint64_t address) {
    for (const MipsTlbEntry *entry = cpu->tlb; entry < cpu->tlb + MIPS_TLB_ENTRIES; entry++)
        if (!((address ^ entry->hi) & COMPARED & ~(uint64_t)entry->mask) &&
            (entry->lo[0] & LO_GLOBAL || !((entry->hi ^ cpu->cop0[MIPS_ENTRY_HI]) & ASID)))
            return entry;
    return NULL;
}

static Place look_up(const MipsCpu *cpu, uint64_t address) {
    const MipsTlbEntry *entry = find_entry(cpu, address);
    if (!entry)
        return (Place){0};
    uint32_t within = entry->mask >> 1 | (CPU_PAGE - 1), lo = entry->lo[!!(address & (within + 1))];
    return (Place){(lo >> LO_FRAME_SHIFT << CPU_PAGE_SHIFT) + (address & within), true,
                   lo & LO_VALID, lo & LO_VALID && lo & LO_DIRTY};
}

static bool is_unmapped(uint32_t address) {
    return address >= MIPS_KSEG0 && address < MIPS_KSEG2;
}

typedef enum Segment { FORBIDDEN, MAPPED, UNMAPPED, PHYSICAL } Segment;

static Segment find_segment(const MipsCpu *cpu, uint64_t address) {
    enum { SUPERVISOR_SEGMENT = 6 };
    MipsMode mode = mips_mode(cpu);
    if (WORD(address) == WIDE(address)) {
        if (WORD(address) >= 0)
            return cpu->cop0[MIPS_STATUS] & MIPS_STATUS_ERL ? PHYSICAL : MAPPED;
        if (mode == MIPS_KERNEL)
            return is_unmapped(address) ? UNMAPPED : MAPPED;
        return mode == MIPS_SUPERVISOR && (uint32_t)address >> 29 == SUPERVISOR_SEGMENT ? MAPPED
                                                                                        : FORBIDDEN;
    }
    static const struct {
        MipsMode least_privileged;
        uint64_t end;
    } regions[] = {{MIPS_USER, 1ULL << 40},
                   {MIPS_SUPERVISOR, 1ULL << 40},
                   {MIPS_KERNEL, 1ULL << 32},
                   {MIPS_KERNEL, 0xFF80000000}};
    unsigned region = address >> 62;
    bool physical = region == 2; /* Its next three bits say only how to cache it. */
    if (!mips_has_long_addresses(cpu) || mode > regions[region].least_privileged ||
        (address & UINT64_MAX >> (physical ? 5 : 2)) >= regions[region].end)
        return FORBIDDEN;
    return physical ? PHYSICAL : MAPPED;
}

bool mips_translate(Mips *mips, uint64_t address, MipsIntent intent, uint32_t *physical) {
    bool write = intent == MIPS_WRITE;
    Segment segment = find_segment(&mips->core.cpu, address);
    if (segment == FORBIDDEN) {
        mips_raise_for_address(mips, write ? MIPS_ADDRESS_STORE : MIPS_ADDRESS_LOAD, address,
                               false);
        return false;
    }
    *physical = segment == UNMAPPED ? address & UNMAPPED_BITS : address;
    if (segment != MAPPED)
        return true;
    Place place = look_up(&mips->core.cpu, address);
    *physical = place.physical;
    if (write ? place.writable : place.valid)
        return true;
    MipsException exception = !write        ? MIPS_TLB_LOAD
                              : place.valid ? MIPS_TLB_MODIFIED
                                            : MIPS_TLB_STORE;
    mips_raise_for_address(mips, exception, address, !place.found);
    return false;
}

/* Uncached code is fetched anew each time, so it has no place. A guard takes away only a page's map
 * for loads. */
uint32_t mips_locate(Cpu *cpu, uint32_t address, bool code) {
    bool uncached = address >= MIPS_KSEG1 && address < MIPS_KSEG2;
    uintptr_t base =
        mips_of(cpu)->maps[uncached ? MIPS_WRITE : MIPS_READ][address >> CPU_PAGE_SHIFT];
    return !base || (code && uncached) ? CPU_NOWHERE : base + address - (uintptr_t)cpu->ram;
}

/* Sets the maps for the 32-bit addresses that an entry covers, to nothing unless `mapped`. */
static void map_pages(Mips *mips, const MipsTlbEntry *entry, bool mapped) {
    uint32_t varying = (entry->mask >> CPU_PAGE_SHIFT) | 1, bits = 0;
    if ((WORD(entry->hi) ^ entry->hi) & COMPARED || is_unmapped(entry->hi))
        return;
    do {
        uint32_t page = ((uint32_t)entry->hi >> CPU_PAGE_SHIFT & ~varying) | bits;
        uint32_t address = page << CPU_PAGE_SHIFT;
        Place place = mapped ? look_up(&mips->core.cpu, WORD(address)) : (Place){0};
        uintptr_t base = cpu_is_ram(&mips->base, place.physical, CPU_PAGE)
                             ? (uintptr_t)mips->base.ram + place.physical - address
                             : 0;
        mips->maps[MIPS_READ][page] = place.valid ? base : 0;
        mips->maps[MIPS_WRITE][page] = place.writable ? base : 0;
    } while ((bits = (bits - varying) & varying));
}

void mips_map_tlb(Mips *mips, bool mapped) {
    for (unsigned i = 0; i < MIPS_TLB_ENTRIES; i++)
        map_pages(mips, &mips->core.cpu.tlb[i], mapped);
    if (mapped)
        cpu_code_remapped(&mips->base);
}

void mips_set_entry_hi(Mips *mips, uint64_t value) {
    MipsCpu *cpu = &mips->core.cpu;
    bool moves = (cpu->cop0[MIPS_ENTRY_HI] ^ value) & ASID;
    cpu->cop0[MIPS_ENTRY_HI] = value;
    bool changed = false;
    for (const MipsTlbEntry *entry = cpu->tlb; moves && entry < cpu->tlb + MIPS_TLB_ENTRIES;
         entry++) {
        if (!(entry->lo[0] & LO_GLOBAL)) {
            map_pages(mips, entry, true);
            changed = true;
        }
    }
    if (changed)
        cpu_code_remapped(&mips->base);
}

void mips_tlb_read(Mips *mips) {
    MipsCpu *cpu = &mips->core.cpu;
    unsigned index = cpu->cop0[MIPS_INDEX] % 64;
    if (index >= MIPS_TLB_ENTRIES)
        return;
    cpu->cop0[MIPS_ENTRY_LO0] = cpu->tlb[index].lo[0];
    cpu->cop0[MIPS_ENTRY_LO1] = cpu->tlb[index].lo[1];
    cpu->cop0[MIPS_PAGE_MASK] = cpu->tlb[index].mask;
    mips_set_entry_hi(mips, cpu->tlb[index].hi);
}

void mips_tlb_write(Mips *mips, MipsCop0 by) {
    MipsCpu *cpu = &mips->core.cpu;
    unsigned index = mips_read_cop0(mips, by) % 64;
    if (index >= MIPS_TLB_ENTRIES)
        return;
    uint32_t even = cpu->cop0[MIPS_ENTRY_LO0], odd = cpu->cop0[MIPS_ENTRY_LO1];
    uint32_t mask = cpu->cop0[MIPS_PAGE_MASK] & MASK_PAIRS, global = even & odd & LO_GLOBAL;
    mask |= mask >> 1;
    MipsTlbEntry old = cpu->tlb[index];
    cpu->tlb[index] = (MipsTlbEntry){cpu->cop0[MIPS_ENTRY_HI] & ~(uint64_t)mask,
                                     {(even & LO_KEPT) | global, (odd & LO_KEPT) | global},
                                     mask};
    map_pages(mips, &old, true);
    map_pages(mips, &cpu->tlb[index], true);
    cpu_code_remapped(&mips->base);
}

void mips_tlb_probe(Mips *mips) {
    MipsCpu *cpu = &mips->core.cpu;
    const MipsTlbEntry *entry = find_entry(cpu, cpu->cop0[MIPS_ENTRY_HI]);
    cpu->cop0[MIPS_INDEX] = entry ? (uint64_t)(entry - cpu->tlb) : PROBE_FAILED;
}
