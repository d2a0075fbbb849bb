/* The CPU's place in host memory, and the modes that follow from its registers. */
#include "cpu/ppc/fpu.h"
#include "cpu/ppc/internal.h"

#include <assert.h>
#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#if PPC_HOST_FLUSHES
#include <xmmintrin.h>
#endif

enum {
    HUGE_PAGE = 2 << 20,
    NATIVE_STACK = 1 << 20, /* Native code unwinds rather than use more. */
    TARGET_PROBES = 16,
};

#define INSTRUCTIONS ((1ULL << 30) + PPC_PAGE)

/* The reservation. Only what is touched takes memory, and any 32-bit address that is taken for one
 * in the direct window falls within it. */
typedef struct Space {
    uint8_t below[PPC_DIRECT_BASE];
    union {
        Ppc ppc;
        uint8_t before_ram[PPC_RAM_OFFSET];
    };
    uint8_t ram[(1ULL << 32) - PPC_DIRECT_BASE + HUGE_PAGE];
    uint8_t locked_cache[2 * PPC_SLACK];
    PpcSite sites[INSTRUCTIONS];
    uint32_t words[INSTRUCTIONS];
    PpcOp ops[INSTRUCTIONS];
    PpcCodePage *code_pages[1 << (32 - PPC_PAGE_SHIFT)];
    uintptr_t maps[2][2][PPC_BLOCKS];
    PpcTarget targets[PPC_TARGETS];
    bool site_page_is_listed[1 << (32 - PPC_PAGE_SHIFT)];
    void *mapping;
} Space;

static Space *space_of(Ppc *ppc) {
    return (Space *)((uint8_t *)ppc - offsetof(Space, ppc));
}

static void drain(PpcCore *c) {
    ppc_drain_pipe((Ppc *)c);
}

PpcTarget *ppc_find_target(Ppc *ppc, uint32_t pc, uint32_t target) {
    uint32_t hash = (pc * 0x9E3779B1U + target * 0x85EBCA6BU) >> 16;
    for (unsigned probe = 0; probe < TARGET_PROBES; probe++) {
        uint32_t index = (hash + probe) % PPC_TARGETS;
        PpcTarget *entry = &ppc->targets[index];
        if (!entry->count) {
            *entry = (PpcTarget){pc, target, 1};
            array_push(&ppc->used_targets, index);
        }
        if (entry->pc == pc && entry->target == target)
            return entry;
    }
    return NULL;
}

static void count_target(PpcCore *c, uint32_t pc, uint32_t target) {
    PpcTarget *entry = ppc_find_target((Ppc *)c, pc, target);
    if (entry)
        entry->count += entry->count < UINT32_MAX;
}

PpcSite *ppc_use_site(Ppc *ppc, uint32_t pc) {
    bool *listed = &space_of(ppc)->site_page_is_listed[pc >> PPC_PAGE_SHIFT];
    if (!*listed)
        array_push(&ppc->site_pages, pc & -PPC_PAGE);
    *listed = true;
    return ppc_site(ppc, pc);
}

Ppc *ppc_create(uint32_t ram_size, PpcBus bus, Error *error) {
    assert(ram_size <= PPC_RAM_LIMIT && ram_size % PPC_SLACK == 0);
    size_t size = sizeof(Space) + HUGE_PAGE;
    uint8_t *mapping = mmap(NULL, size, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED) {
        error_format(error, ERROR_SYSTEM,
                     "cannot reserve %zu GiB of address space (%s); lift `ulimit -v` or strict "
                     "overcommit",
                     size >> 30, strerror(errno));
        return NULL;
    }
    Space *space = (Space *)(mapping + (-(uintptr_t)mapping & (HUGE_PAGE - 1)));
    madvise(mapping, size, MADV_DONTDUMP);
    madvise(mapping, size, MADV_NOHUGEPAGE);
    madvise(space->ram, ram_size, MADV_HUGEPAGE);
    space->mapping = mapping;

    Ppc *ppc = &space->ppc;
    ppc->core.sites = space->sites;
    ppc->core.words = space->words;
    ppc->core.step = ppc_step;
    ppc->core.drain = drain;
    ppc->core.count_target = count_target;
    ppc->bus = bus;
    ppc->ram = space->ram;
    ppc->ram_size = ppc->ram_end = ram_size;
    ppc->locked_cache = space->locked_cache;
    ppc->exception_time = UINT64_MAX;
    ppc->ops = space->ops;
    ppc->code_pages = space->code_pages;
    ppc->targets = space->targets;
    for (unsigned i = 0; i < 4; i++)
        ppc->maps[i / 2][i % 2] = space->maps[i / 2][i % 2];
    ppc_build_real_maps(ppc);
    return ppc;
}

void ppc_add_ram(Ppc *ppc, uint32_t address, uint32_t size) {
    assert(!ppc->second_bank && address > ppc->ram_size && address + size <= PPC_RAM_LIMIT);
    ppc->second_bank = address;
    ppc->ram_end = address + size;
    madvise(ppc->ram + address, size, MADV_HUGEPAGE);
    ppc_build_real_maps(ppc);
}

void ppc_destroy(Ppc *ppc) {
    array_each(page, &ppc->code) free(*page);
    free(ppc->code.items);
    free(ppc->site_pages.items);
    free(ppc->used_targets.items);
    munmap(space_of(ppc)->mapping, sizeof(Space) + HUGE_PAGE);
}

static void flush_tiny_results(bool flush) {
#if PPC_HOST_FLUSHES
    if ((_MM_GET_FLUSH_ZERO_MODE() == _MM_FLUSH_ZERO_ON) != flush)
        _MM_SET_FLUSH_ZERO_MODE(flush ? _MM_FLUSH_ZERO_ON : _MM_FLUSH_ZERO_OFF);
#else
    (void)flush;
#endif
}

void ppc_update_modes(Ppc *ppc) {
    PpcCore *c = &ppc->core;
    bool translates = c->cpu.msr & PPC_MSR_DR;
    if (translates && (c->cpu.msr & PPC_MSR_PR) != ppc->mapped_msr)
        ppc_build_translated_maps(ppc);
    int32_t direct_end = translates ? ppc->translated_direct_end : INT32_MIN;
    if (direct_end != c->direct_end)
        ppc_unwind(ppc);
    c->direct_end = direct_end;
    c->direct_stack_floor =
        (uint32_t)direct_end == PPC_DIRECT_BASE + ppc->ram_end ? c->stack_floor : UINTPTR_MAX;
    c->pipe_address = translates ? ppc->translated_pipe : UINT64_MAX;
    c->maps[PPC_READ] = ppc->maps[translates][PPC_READ];
    c->maps[PPC_WRITE] = ppc->maps[translates][PPC_WRITE];

    bool exact = ppc->keeps_status || c->cpu.fpscr & PPC_FPSCR_RN;
    uint32_t paired = PPC_HID2_PSE | PPC_HID2_LSQE;
    c->blocked = (c->cpu.msr & PPC_MSR_FP && !c->cpu.unnormal_lanes ? 0 : PPC_BLOCK_ALL) |
                 (exact ? PPC_BLOCK_ARITHMETIC : 0) |
                 ((c->cpu.spr[PPC_HID2] & paired) == paired ? 0 : PPC_BLOCK_PAIRED);
}

void ppc_update_float_mode(Ppc *ppc) {
    if (ppc->core.cpu.fpscr & PPC_FPSCR_ENABLES)
        ppc_keep_status(ppc, UINT64_MAX);
    flush_tiny_results(ppc->core.cpu.fpscr & PPC_FPSCR_NI);
    ppc_update_modes(ppc);
}

void ppc_enter(Ppc *ppc) {
    ppc->core.stack_floor = (uintptr_t)__builtin_frame_address(0) - NATIVE_STACK;
    ppc_bats_changed(ppc);
    ppc_flush_pages(ppc);
    ppc_update_float_mode(ppc);
}

void ppc_leave(Ppc *ppc) {
    (void)ppc;
    flush_tiny_results(false);
}

void ppc_hasten(Ppc *ppc, uint64_t due) {
    due = MAX(due, ppc_now(ppc));
    if (due < ppc->core.deadline) {
        ppc->core.left -= (int64_t)(ppc->core.deadline - due);
        ppc->core.deadline = due;
    }
}

void ppc_drain_pipe(Ppc *ppc) {
    PpcCore *c = &ppc->core;
    uint32_t whole = c->pipe_fill & -PPC_LINE;
    if (!whole)
        return;
    c->pipe_fill -= whole;
    ppc->bus.burst(ppc->bus.context, (Bytes){c->pipe, whole});
    memcpy(c->pipe, c->pipe + whole, c->pipe_fill);
}

void ppc_widen_lanes(Ppc *ppc) {
    PpcCore *c = &ppc->core;
    for (; c->narrow_lanes; c->narrow_lanes &= c->narrow_lanes - 1) {
        unsigned lane = __builtin_ctzll(c->narrow_lanes);
        double *at = lane < 32 ? &c->cpu.fpr[lane].ps0 : &c->cpu.fpr[lane - 32].ps1;
        float single;
        memcpy(&single, at, sizeof single);
        *at = ppc_widen(single);
    }
}
