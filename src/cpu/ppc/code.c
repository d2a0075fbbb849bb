/* The instructions that have been fetched. Every tier reads code through here, so all see it change
 * at the same moments. */
#include "cpu/ppc/internal.h"

#include <string.h>

enum { WORDS = PPC_PAGE / 4, FETCH_NO_MEMORY = 1 << 28, NOWHERE = 1 };

struct PpcCodePage {
    uint32_t address, physical;
    bool translated, mapped;
    uint32_t checked_msr; /* The mode in which `physical` was last found to be right. */
    bool fetched[WORDS];
};

/* Tells the interpreter and native code. An idle loop's branch depends on the words before it. */
static void announce(Ppc *ppc, uint32_t address, uint32_t size) {
    for (uint32_t offset = 0; offset < size + 4 * (PPC_LONGEST_IDLE_LOOP + 1); offset += 4)
        ppc_forget_decoded(ppc, address - 4 + offset);
    for (uint32_t offset = 0; offset < size; offset += 4)
        ppc_site(ppc, address + offset)->saw &=
            ~(PPC_SAW_COVERED | PPC_SAW_CONTEXT | PPC_SAW_ACCESSOR);
    ppc->bus.code_changed(ppc->bus.context, address, size);
    ppc_unwind(ppc);
}

static void unmap(Ppc *ppc, PpcCodePage *page) {
    page->mapped = false;
    memset(page->fetched, 0, sizeof page->fetched);
    announce(ppc, page->address, PPC_PAGE);
}

static PpcCodePage *map(Ppc *ppc, uint32_t pc, uint32_t physical, bool translated) {
    PpcCodePage **slot = &ppc->code_pages[pc >> PPC_PAGE_SHIFT];
    if (!*slot) {
        *slot = alloc_zeroed(1, sizeof **slot);
        array_push(&ppc->code, *slot);
        ppc_use_site(ppc, pc);
    }
    PpcCodePage *page = *slot;
    if (page->mapped && page->physical != (physical & -PPC_PAGE))
        unmap(ppc, page);
    page->address = pc & -PPC_PAGE;
    page->physical = physical & -PPC_PAGE;
    page->translated = translated;
    page->mapped = true;
    page->checked_msr = UINT32_MAX;
    ppc->core.holds_code[physical >> PPC_PAGE_SHIFT] = true;
    return page;
}

bool ppc_prepare_fetch(Ppc *ppc) {
    const PpcCpu *cpu = &ppc->core.cpu;
    uint32_t mode = cpu->msr & (PPC_MSR_IR | PPC_MSR_PR);
    PpcCodePage *page = ppc->code_pages[cpu->pc >> PPC_PAGE_SHIFT];
    if (page && page->mapped && page->checked_msr == mode)
        return true;
    PpcTranslation place = {.physical = cpu->pc};
    if (mode & PPC_MSR_IR)
        place = ppc_translate(ppc, cpu->pc, PPC_EXECUTE, true);
    if (place.fault || !ppc_is_ram(ppc, place.physical, 4)) {
        ppc_raise(ppc, PPC_ISI, place.fault ? place.fault : FETCH_NO_MEMORY);
        ppc->core.left--;
        return false;
    }
    if (!page || !page->mapped) /* Native code may have been waiting for it. */
        ppc->bus.code_changed(ppc->bus.context, cpu->pc & -PPC_PAGE, 0);
    map(ppc, cpu->pc, place.physical, mode & PPC_MSR_IR)->checked_msr = mode;
    return true;
}

/* Where code that has not run yet would be found. */
static uint32_t guess_physical(Ppc *ppc, uint32_t pc) {
    PpcTranslation place = ppc_translate(ppc, pc, PPC_EXECUTE, false);
    return place.fault || !ppc_is_ram(ppc, place.physical, 4) ? NOWHERE : place.physical;
}

bool ppc_preview(Ppc *ppc, uint32_t pc, uint32_t *word) {
    const PpcCodePage *page = ppc->code_pages[pc >> PPC_PAGE_SHIFT];
    if (page && page->fetched[pc / 4 % WORDS]) {
        *word = ppc->core.words[pc / 4];
        return true;
    }
    uint32_t physical =
        page && page->mapped ? page->physical + pc % PPC_PAGE : guess_physical(ppc, pc);
    if (physical == NOWHERE)
        return false;
    *word = load_be32(ppc->ram + physical);
    return true;
}

bool ppc_fetch(Ppc *ppc, uint32_t pc, uint32_t *word) {
    PpcCodePage *page = ppc->code_pages[pc >> PPC_PAGE_SHIFT];
    if (!ppc_preview(ppc, pc, word))
        return false;
    if (page && page->fetched[pc / 4 % WORDS])
        return true;
    if (!page || !page->mapped)
        page = map(ppc, pc, guess_physical(ppc, pc), true);
    page->fetched[pc / 4 % WORDS] = true;
    ppc->core.words[pc / 4] = *word;
    return true;
}

/* Compares the words from `first` up to `end` with RAM. */
static void refresh(Ppc *ppc, PpcCodePage *page, unsigned first, unsigned end) {
    unsigned lowest = end, highest = 0;
    for (unsigned i = first; i < end; i++) {
        if (page->fetched[i] && ppc->core.words[page->address / 4 + i] !=
                                    load_be32(ppc->ram + page->physical + 4 * i)) {
            page->fetched[i] = false;
            ppc_site(ppc, page->address + 4 * i)->saw &= ~PPC_SAW_RUN;
            lowest = MIN(lowest, i);
            highest = i;
        }
    }
    if (lowest < end)
        announce(ppc, page->address + 4 * lowest, 4 * (highest - lowest + 1));
}

void ppc_code_written(Ppc *ppc, uint32_t physical, uint32_t size) {
    uint64_t end = MIN((uint64_t)physical + size, ppc->ram_end);
    bool any = false;
    for (uint64_t at = physical & -PPC_PAGE; at < end; at += PPC_PAGE)
        any |= ppc->core.holds_code[at >> PPC_PAGE_SHIFT];
    for (size_t i = 0; any && i < ppc->code.count; i++) {
        PpcCodePage *page = ppc->code.items[i];
        if (page->mapped && page->physical < end && page->physical + PPC_PAGE > physical)
            refresh(ppc, page, (MAX(physical, page->physical) - page->physical) / 4,
                    MIN((end - page->physical + 3) / 4, WORDS));
    }
}

void ppc_code_remapped(Ppc *ppc) {
    for (size_t i = 0; i < ppc->code.count; i++) {
        PpcCodePage *page = ppc->code.items[i];
        page->checked_msr = UINT32_MAX;
        if (page->mapped && page->translated &&
            guess_physical(ppc, page->address) != page->physical)
            unmap(ppc, page);
    }
}
