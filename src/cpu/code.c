/* The instructions that have been fetched. Every tier reads code through here, so all see it change
 * at the same moments. */
#include "cpu/calls.h"

#include <string.h>

enum { WORDS = CPU_PAGE / 4 };

/* Tells the interpreter and native code. An idle loop's branch depends on the words before it, and
 * a hook on those after it. */
static void announce(Cpu *cpu, uint32_t address, uint32_t size) {
    uint32_t reach = cpu->hooks ? MIN(address, 4U * CPU_LONGEST_GUARD) : 0;
    address -= reach;
    size += reach;
    for (uint32_t offset = 0; offset < size + 4 * (CPU_LONGEST_IDLE_LOOP + 1); offset += 4)
        cpu->model->forget_decoded(cpu, address - 4 + offset);
    for (uint32_t offset = 0; offset < size; offset += 4)
        cpu_site(cpu, address + offset)->saw &=
            ~(CPU_SAW_COVERED | CPU_SAW_CONTEXT | CPU_SAW_ACCESSOR);
    cpu->bus.code_changed(cpu->bus.context, address, size);
    cpu_unwind(cpu);
}

static void unmap(Cpu *cpu, CpuCodePage *page) {
    page->mapped = false;
    memset(page->fetched, 0, sizeof page->fetched);
    announce(cpu, page->address, CPU_PAGE);
}

static void move_page(Cpu *cpu, CpuCodePage *page, uint32_t physical) {
    CpuCodePage **link = &cpu->aliases[page->physical >> CPU_PAGE_SHIFT];
    while (*link && *link != page)
        link = &(*link)->alias;
    if (*link)
        *link = page->alias;
    link = &cpu->aliases[physical >> CPU_PAGE_SHIFT];
    page->physical = physical;
    page->alias = *link;
    *link = page;
}

static CpuCodePage *map(Cpu *cpu, uint32_t pc, uint32_t physical, bool translated) {
    CpuCodePage **slot = &cpu->code_pages[pc >> CPU_PAGE_SHIFT];
    if (!*slot) {
        *slot = alloc_zeroed(1, sizeof **slot);
        array_push(&cpu->code, *slot);
        cpu_use_site(cpu, pc);
    }
    CpuCodePage *page = *slot;
    if (page->mapped && page->physical != (physical & -CPU_PAGE))
        unmap(cpu, page);
    if (!page->mapped)
        move_page(cpu, page, physical & -CPU_PAGE);
    page->address = pc & -CPU_PAGE;
    page->translated = translated;
    page->mapped = true;
    page->checked_mode = UINT32_MAX;
    cpu->core.holds_code[physical >> CPU_PAGE_SHIFT] = true;
    return page;
}

void cpu_check_page(Cpu *cpu, uint32_t pc, uint32_t physical, bool translated, uint32_t mode) {
    const CpuCodePage *page = cpu->code_pages[pc >> CPU_PAGE_SHIFT];
    if (!page || !page->mapped) /* Native code may have been waiting for it. */
        cpu->bus.code_changed(cpu->bus.context, pc & -CPU_PAGE, 0);
    map(cpu, pc, physical, translated)->checked_mode = mode;
}

bool cpu_preview(Cpu *cpu, uint32_t pc, uint32_t *word) {
    const CpuCodePage *page = cpu->code_pages[pc >> CPU_PAGE_SHIFT];
    if (page && page->fetched[pc / 4 % WORDS]) {
        *word = cpu->core.words[pc / 4];
        return true;
    }
    uint32_t physical =
        page && page->mapped ? page->physical + pc % CPU_PAGE : cpu->model->locate(cpu, pc, true);
    if (physical == CPU_NOWHERE)
        return false;
    *word = load_be32(cpu->ram + physical);
    return true;
}

bool cpu_fetch(Cpu *cpu, uint32_t pc, uint32_t *word) {
    CpuCodePage *page = cpu->code_pages[pc >> CPU_PAGE_SHIFT];
    if (!cpu_preview(cpu, pc, word))
        return false;
    if (page && page->fetched[pc / 4 % WORDS])
        return true;
    if (!page || !page->mapped)
        page = map(cpu, pc, cpu->model->locate(cpu, pc, true), true);
    page->fetched[pc / 4 % WORDS] = true;
    cpu->core.words[pc / 4] = *word;
    return true;
}

/* A sweep of a cache asks this of all code in every frame, so it is written to be vectorised. */
static bool has_changed(const Cpu *cpu, const CpuCodePage *page, unsigned first, unsigned end) {
    const uint32_t *words = &cpu->core.words[page->address / 4];
    const uint8_t *memory = cpu->ram + page->physical;
    uint32_t difference = 0;
    for (size_t i = first; i < end; i++)
        difference |= (words[i] ^ load_be32(memory + 4 * i)) & -(uint32_t)page->fetched[i];
    return difference;
}

/* Compares the words from `first` up to `end` with RAM. What lies before the code or after it is
 * not read: it may be a picture that is being watched. */
static void refresh(Cpu *cpu, CpuCodePage *page, unsigned first, unsigned end) {
    const bool *start = memchr(page->fetched + first, true, end - first);
    if (!start)
        return;
    end = (const bool *)memrchr(page->fetched + first, true, end - first) - page->fetched + 1;
    first = start - page->fetched;
    if (!has_changed(cpu, page, first, end))
        return;
    unsigned lowest = end, highest = 0;
    for (unsigned i = first; i < end; i++) {
        if (page->fetched[i] && cpu->core.words[page->address / 4 + i] !=
                                    load_be32(cpu->ram + page->physical + 4 * i)) {
            page->fetched[i] = false;
            cpu_site(cpu, page->address + 4 * i)->saw &= ~CPU_SAW_RUN;
            lowest = MIN(lowest, i);
            highest = i;
        }
    }
    if (lowest < end)
        announce(cpu, page->address + 4 * lowest, 4 * (highest - lowest + 1));
}

void cpu_code_written(Cpu *cpu, uint32_t physical, uint32_t size) {
    uint64_t end = MIN((uint64_t)physical + size, cpu->ram_end);
    for (uint64_t at = physical & -CPU_PAGE; at < end; at += CPU_PAGE)
        for (CpuCodePage *page = cpu->aliases[at >> CPU_PAGE_SHIFT]; page; page = page->alias)
            if (page->mapped)
                refresh(cpu, page, (MAX(physical, at) - at) / 4, MIN((end - at + 3) / 4, WORDS));
}

void cpu_code_remapped(Cpu *cpu) {
    for (size_t i = 0; i < cpu->code.count; i++) {
        CpuCodePage *page = cpu->code.items[i];
        page->checked_mode = UINT32_MAX;
        if (page->mapped && page->translated &&
            cpu->model->locate(cpu, page->address, true) != page->physical)
            unmap(cpu, page);
    }
}

void cpu_hooks_changed(Cpu *cpu) {
    array_each(page, &cpu->code) announce(cpu, (*page)->address, CPU_PAGE);
}

void cpu_describe_hook(const Cpu *cpu, uint32_t pc, Instruction *in) {
    const Branch *branch = &in->branch;
    bool leaves = in->kind == INSTRUCTION_BRANCH &&
                  (branch->delayed || !(branch->conditional || branch->links));
    *in = (Instruction){.word = in->word,
                        .kind = INSTRUCTION_SYSTEM,
                        .effects = {.opaque = true},
                        .ends = in->ends || leaves || pc == cpu->model->calls->return_address,
                        .hooked = true,
                        .changes_modes = true};
}
