/* A CPU's place in host memory, its time, and its profile. */
#include "cpu/cpu.h"

#include <assert.h>
#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#if CPU_HOST_FLUSHES
#include <xmmintrin.h>
#endif

enum {
    HUGE_PAGE = 2 << 20,
    NATIVE_STACK = 1 << 20, /* Native code unwinds rather than use more. */
    TARGET_PROBES = 16,
    OP_SIZE = 16,
};

#define INSTRUCTIONS ((1ULL << 30) + CPU_PAGE)

/* The reservation. Only what is touched takes memory, and any 32-bit address that is taken for one
 * in the direct window falls within it. */
typedef struct Space {
    uint8_t below[CPU_DIRECT_BASE - sizeof(Cpu)];
    Cpu cpu;
    uint8_t own[CPU_RAM_OFFSET];
    uint8_t ram[(1ULL << 32) - CPU_DIRECT_BASE + HUGE_PAGE];
    CpuSite sites[INSTRUCTIONS];
    uint32_t words[INSTRUCTIONS];
    uint8_t ops[INSTRUCTIONS][OP_SIZE];
    CpuCodePage *code_pages[1 << (32 - CPU_PAGE_SHIFT)];
    CpuCodePage *aliases[(CPU_RAM_LIMIT + CPU_SLACK) >> CPU_PAGE_SHIFT];
    CpuTarget targets[CPU_TARGETS];
    bool site_page_is_listed[1 << (32 - CPU_PAGE_SHIFT)];
    void *mapping;
    _Alignas(CPU_PAGE) uint8_t tables[];
} Space;
_Static_assert(offsetof(Cpu, core) + sizeof(Core) == sizeof(Cpu), "see CORE");

static Space *space_of(Cpu *cpu) {
    return (Space *)((uint8_t *)cpu - offsetof(Space, cpu));
}

static size_t mapping_size(const CpuModel *model) {
    return sizeof(Space) + model->tables_size + HUGE_PAGE;
}

CpuTarget *cpu_find_target(Cpu *cpu, uint32_t pc, uint32_t target) {
    uint32_t hash = (pc * 0x9E3779B1U + target * 0x85EBCA6BU) >> 16;
    for (unsigned probe = 0; probe < TARGET_PROBES; probe++) {
        uint32_t index = (hash + probe) % CPU_TARGETS;
        CpuTarget *entry = &cpu->targets[index];
        if (!entry->count) {
            *entry = (CpuTarget){pc, target, 1};
            array_push(&cpu->used_targets, index);
        }
        if (entry->pc == pc && entry->target == target)
            return entry;
    }
    return NULL;
}

static void count_target(void *c, uint32_t pc, uint32_t target) {
    CpuTarget *entry = cpu_find_target(cpu_of(c), pc, target);
    if (entry)
        entry->count += entry->count < UINT32_MAX;
}

CpuSite *cpu_use_site(Cpu *cpu, uint32_t pc) {
    bool *listed = &space_of(cpu)->site_page_is_listed[pc >> CPU_PAGE_SHIFT];
    if (!*listed)
        array_push(&cpu->site_pages, pc & -CPU_PAGE);
    *listed = true;
    return cpu_site(cpu, pc);
}

Cpu *cpu_create(const CpuModel *model, uint32_t ram_size, CpuBus bus, Error *error) {
    assert(ram_size <= CPU_RAM_LIMIT && ram_size % CPU_SLACK == 0);
    size_t size = mapping_size(model);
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

    Cpu *cpu = &space->cpu;
    cpu->model = model;
    cpu->core.sites = space->sites;
    cpu->core.words = space->words;
    cpu->core.count_target = count_target;
    cpu->bus = bus;
    cpu->ram = space->ram;
    cpu->ram_size = cpu->ram_end = ram_size;
    cpu->exception_time = UINT64_MAX;
    cpu->guarded = alloc_zeroed(COUNT_OF(cpu->core.holds_code), sizeof *cpu->guarded);
    cpu->ops = space->ops;
    cpu->code_pages = space->code_pages;
    cpu->aliases = space->aliases;
    cpu->targets = space->targets;
    model->create(cpu, space->tables);
    return cpu;
}

void cpu_add_ram(Cpu *cpu, uint32_t address, uint32_t size) {
    assert(!cpu->second_bank && address > cpu->ram_size && address + size <= CPU_RAM_LIMIT);
    cpu->second_bank = address;
    cpu->ram_end = address + size;
    madvise(cpu->ram + address, size, MADV_HUGEPAGE);
    cpu->model->ram_added(cpu);
}

/* A flush is looked at only in a page that may hold code, so these count as such. */
void cpu_guard(Cpu *cpu, uint32_t address, uint32_t size) {
    for (uint32_t at = address & -CPU_PAGE; size && at < address + size; at += CPU_PAGE) {
        if (cpu_is_guarded(cpu, at))
            continue;
        cpu->guarded[at >> CPU_PAGE_SHIFT] = cpu->core.holds_code[at >> CPU_PAGE_SHIFT] = true;
        if (cpu->model->guard_added)
            cpu->model->guard_added(cpu);
    }
}

void cpu_destroy(Cpu *cpu) {
    free(cpu->guarded);
    array_each(page, &cpu->code) free(*page);
    free(cpu->code.items);
    free(cpu->site_pages.items);
    free(cpu->used_targets.items);
    munmap(space_of(cpu)->mapping, mapping_size(cpu->model));
}

bool cpu_peek(Cpu *cpu, uint32_t effective_address, uint32_t *word) {
    uint32_t physical = cpu->model->locate(cpu, effective_address & ~3U, false);
    if (physical != CPU_NOWHERE)
        *word = load_be32(cpu->ram + physical);
    return physical != CPU_NOWHERE;
}

/* A guest can reach the slack after each memory too. */
static void memory_state(Cpu *cpu, State *state) {
    state_memory(state, "ram", cpu->ram, cpu->ram_size);
    state_memory(state, "ram_slack", cpu->ram + cpu->ram_size, CPU_SLACK);
    if (cpu->ram_end > cpu->ram_size) {
        state_memory(state, "ram2", cpu->ram + cpu->second_bank, cpu->ram_end - cpu->second_bank);
        state_memory(state, "ram2_slack", cpu->ram + cpu->ram_end, CPU_SLACK);
    }
}

/* Nothing that was fetched, decoded, counted or compiled is saved. */
void cpu_state(Cpu *cpu, State *state) {
    bool external = state_number(state, "cpu.external_interrupt", cpu->core.external, 1);
    bool in_fault = state_number(state, "cpu.in_fault", cpu->in_fault, 1);
    uint64_t time = state_number(state, "cpu.exception_time", cpu->exception_time, UINT64_MAX);
    memory_state(cpu, state);
    cpu->model->state(cpu, state);
    if (state_pass(state) != STATE_LOADING)
        return;
    cpu->core.external = external;
    cpu->in_fault = in_fault;
    cpu->exception_time = time;
    cpu_code_written(cpu, 0, cpu->ram_end);
}

bool cpu_flush_tiny_results(bool flush) {
#if CPU_HOST_FLUSHES
    bool before = _MM_GET_FLUSH_ZERO_MODE() == _MM_FLUSH_ZERO_ON;
    if (before != flush)
        _MM_SET_FLUSH_ZERO_MODE(flush ? _MM_FLUSH_ZERO_ON : _MM_FLUSH_ZERO_OFF);
    return before;
#else
    (void)flush;
    return false;
#endif
}

void cpu_enter(Cpu *cpu) {
    cpu->core.stack_floor = (uintptr_t)__builtin_frame_address(0) - NATIVE_STACK;
    *cpu->pc &= ~3U;
    cpu->model->enter(cpu);
}

void cpu_leave(Cpu *cpu) {
    (void)cpu;
    cpu_flush_tiny_results(false);
}

void cpu_set_direct_end(Cpu *cpu, int32_t end) {
    Core *core = &cpu->core;
    if (end != core->direct_end)
        cpu_unwind(cpu);
    core->direct_end = end;
    core->direct_stack_floor =
        (uint32_t)end == CPU_DIRECT_BASE + cpu->ram_end ? core->stack_floor : UINTPTR_MAX;
}

void cpu_hasten(Cpu *cpu, uint64_t due) {
    due = MAX(due, cpu_now(cpu));
    if (due < cpu->core.deadline) {
        cpu->core.left -= cpu_instructions(cpu, cpu->core.deadline - due);
        cpu->core.deadline = due;
    }
}

static uint64_t time_after_instruction(const Cpu *cpu) {
    return cpu->core.deadline - ((cpu->core.left - 1) >> cpu->core.haste);
}

/* The instruction takes its tick all the same. */
void cpu_note_exception(Cpu *cpu, const CpuFault *fault, bool interruptible) {
    bool retry = cpu->exception_time == cpu_now(cpu);
    cpu->exception_time = time_after_instruction(cpu);
    cpu->in_fault = fault;
    if (fault)
        cpu->bus.faulted(cpu->bus.context, fault, interruptible, retry);
}

void cpu_note_return(Cpu *cpu) {
    if (cpu->in_fault)
        cpu->exception_time = time_after_instruction(cpu);
}
