/* Which instructions are hooked, and running their hooks. */
#include "machine/visit.h"

enum { MOST_WAITING = 1024 };

static uint64_t word_key(uint32_t word) {
    return 1ULL << 32 | word;
}

/* The first of the expected words that is not at `pc`, or their count. */
static unsigned count_matches(Cpu *cpu, const MachinePattern *pattern, uint32_t pc) {
    unsigned i = 0;
    for (uint32_t word; i < pattern->count && cpu_preview(cpu, pc + 4 * i, &word) &&
                        !((word ^ pattern->words[i]) & pattern->masks[i]);)
        i++;
    return i;
}

static bool applies(Cpu *cpu, const MachineHook *hook, uint32_t pc) {
    if (hook->address && (hook->address != pc || !hook->overlaid))
        return hook->address == pc;
    return count_matches(cpu, &hook->expected, pc) == hook->expected.count;
}

static bool check_code(Cpu *cpu, const MachineHook *hook, uint32_t pc, Error *error) {
    const MachinePattern *expected = &hook->expected;
    unsigned i = count_matches(cpu, expected, pc);
    if (i == expected->count)
        return true;
    uint32_t word = 0;
    cpu_preview(cpu, pc + 4 * i, &word);
    return error_set(error, ERROR_FOREIGN,
                     "%s expects %08x at %08x, but the game has %08x there; is it another "
                     "revision, or an overlay?",
                     hook->name, expected->words[i] | (word & ~expected->masks[i]), pc + 4 * i,
                     word);
}

static bool holds(void *context, uint32_t pc) {
    Machine *machine = context;
    const MachineHooks *hooks = machine->hooks;
    uint32_t word;
    if (pc == hooks->calls->return_address)
        return true;
    if (!map_get(&hooks->keys, pc) &&
        !(cpu_preview(machine->cpu, pc, &word) && map_get(&hooks->keys, word_key(word))))
        return false;
    array_each(hook, &hooks->list) {
        if (applies(machine->cpu, hook, pc))
            return true;
    }
    return false;
}

uint32_t hooks_stack_pointer(const Machine *machine) {
    const CpuCalls *calls = machine->hooks->calls;
    return calls->get(machine->cpu, calls->stack_pointer);
}

static void destroy_visit(Visit *visit) {
    fiber_destroy(visit->fiber);
    free(visit);
}

static void serve(void *context) {
    Visit *visit = context;
    for (;;) {
        visit->hook->run(visit->hook->context);
        fiber_leave(visit->fiber);
    }
}

/* The machine pauses before the guest goes on. */
static uint32_t halt(Machine *machine) {
    machine_pause(machine);
    return *machine->cpu->pc | CPU_EXIT_STOP;
}

static uint32_t halt_with(Machine *machine, const Error *error) {
    machine_fail(machine, error);
    return halt(machine);
}

/* Runs a visit until it calls the guest or ends, and yields where the guest goes. */
static uint32_t advance(Machine *machine, Visit *visit) {
    MachineHooks *hooks = machine->hooks;
    visit->waits = false;
    hooks->running = visit;
    bool flushed = cpu_flush_tiny_results(false);
    fiber_enter(visit->fiber);
    cpu_flush_tiny_results(flushed);
    hooks->running = NULL;
    if (hooks->failure.kind) {
        destroy_visit(visit);
        return halt(machine);
    }
    if (visit->waits) {
        array_push(&hooks->waiting, visit);
        return visit->goes_to;
    }
    array_push(&hooks->spare, visit);
    calls_leave_result(machine, visit);
    if (visit->goes_to != CPU_GO_ON || !visit->has_left)
        return visit->goes_to;
    Turn next = {visit->turn.pc, hooks_stack_pointer(machine), visit->turn.index + 1};
    array_push(&hooks->passes, next);
    return next.pc;
}

static uint32_t start_visit(Machine *machine, const MachineHook *hook, Turn turn,
                            uint32_t address) {
    MachineHooks *hooks = machine->hooks;
    Error error;
    if (!check_code(machine->cpu, hook, address, &error))
        return halt_with(machine, &error);
    Visit *visit = hooks->spare.count ? hooks->spare.items[--hooks->spare.count]
                                      : alloc_zeroed(1, sizeof *visit);
    if (!visit->fiber && hooks->waiting.count < MOST_WAITING)
        visit->fiber = fiber_create(serve, visit);
    if (!visit->fiber) {
        free(visit);
        error_format(&error, ERROR_GUEST,
                     "%s cannot run, as %zu calls from hooks have not returned", hook->name,
                     hooks->waiting.count);
        return halt_with(machine, &error);
    }
    uint32_t link = hooks->calls->get(machine->cpu, hooks->calls->link) & ~3U;
    *visit = (Visit){machine,
                     visit->fiber,
                     hook,
                     turn,
                     address,
                     link,
                     .goes_to = hook->replaces ? link : CPU_GO_ON};
    return advance(machine, visit);
}

/* A function has returned to the host. Its stack tells which call that was. */
static uint32_t come_back(Machine *machine) {
    MachineHooks *hooks = machine->hooks;
    uint32_t sp = hooks_stack_pointer(machine);
    for (size_t i = hooks->waiting.count; i--;) {
        Visit *visit = hooks->waiting.items[i];
        if (visit->call_sp != sp)
            continue;
        for (hooks->waiting.count--; i < hooks->waiting.count; i++)
            hooks->waiting.items[i] = hooks->waiting.items[i + 1];
        visit->waits = false;
        return visit->fiber ? advance(machine, visit) : halt(machine);
    }
    Error error;
    error_format(&error, ERROR_GUEST,
                 "the program has gone to %08x, where only a function that a patch called returns",
                 hooks->calls->return_address);
    return halt_with(machine, &error);
}

static Turn first_turn(Machine *machine, uint32_t pc) {
    MachineHooks *hooks = machine->hooks;
    Turn turn = {pc, hooks_stack_pointer(machine), 0};
    array_each(pass, &hooks->passes) {
        if (pass->pc == pc && pass->sp == turn.sp) {
            turn = *pass;
            *pass = hooks->passes.items[--hooks->passes.count];
            break;
        }
    }
    return turn;
}

static uint32_t run(void *context, uint32_t pc, unsigned count) {
    Machine *machine = context;
    const MachineHooks *hooks = machine->hooks;
    if (hooks->failure.kind)
        return halt(machine);
    if (pc == hooks->calls->return_address)
        return come_back(machine);
    uint32_t to = CPU_GO_ON;
    size_t all = hooks->list.count;
    for (Turn turn = first_turn(machine, pc); to == CPU_GO_ON && turn.index < count * all;
         turn.index++) {
        bool in_slot = turn.index >= all;
        const MachineHook *hook = &hooks->list.items[turn.index - in_slot * all];
        if (applies(machine->cpu, hook, pc + 4 * in_slot))
            to = start_visit(machine, hook, turn, pc + 4 * in_slot);
    }
    return to;
}

MachineHooks *hooks_of(Machine *machine) {
    if (!machine->hooks) {
        machine->hooks = alloc_zeroed(1, sizeof *machine->hooks);
        machine->hooks->cpu = (CpuHooks){holds, run, machine};
        machine->hooks->calls = machine->cpu->model->calls;
        machine->cpu->hooks = &machine->hooks->cpu;
    }
    return machine->hooks;
}

bool machine_add_hook(Machine *machine, const MachineHook *hook, Error *error) {
    if (!hook->overlaid && machine_is_declared(machine, hook->address) &&
        !check_code(machine->cpu, hook, hook->address, error))
        return false;
    MachineHooks *hooks = hooks_of(machine);
    array_push(&hooks->list, *hook);
    map_put(&hooks->keys, hook->address ? hook->address : word_key(hook->expected.words[0]), hooks);
    cpu_hooks_changed(machine->cpu);
    return true;
}

void machine_fail(Machine *machine, const Error *error) {
    MachineHooks *hooks = hooks_of(machine);
    if (!hooks->failure.kind)
        hooks->failure = *error;
    machine_pause(machine);
    if (hooks->running)
        fiber_leave(hooks->running->fiber);
}

bool machine_has_failed(const Machine *machine, Error *error) {
    if (!machine->hooks || !machine->hooks->failure.kind)
        return false;
    *error = machine->hooks->failure;
    return true;
}

const MachineHook *machine_hook(const Machine *machine) {
    return machine->hooks && machine->hooks->running ? machine->hooks->running->hook : NULL;
}

uint32_t machine_hook_address(const Machine *machine) {
    return machine->hooks->running->address;
}

void machine_hook_jump(Machine *machine, uint32_t address) {
    machine->hooks->running->goes_to = address & ~3U;
}

void machine_set_owner(Machine *machine, MachineOwner owner) {
    machine->owner = owner;
}

void machine_data_loaded(Machine *machine, const uint8_t *ram, uint32_t size, uint64_t offset) {
    if (machine->owner.loaded && size)
        machine->owner.loaded(machine->owner.context, ram - machine->cpu->ram, size, offset);
}

static void drop_waiting(MachineHooks *hooks) {
    array_each(visit, &hooks->waiting) destroy_visit(*visit);
    hooks->waiting.count = hooks->passes.count = 0;
}

/* A state cannot hold a fiber. */
void machine_hooks_state(Machine *machine, State *state) {
    MachineHooks *hooks = machine->hooks;
    if (hooks && state_pass(state) == STATE_LOADING)
        drop_waiting(hooks);
    if (hooks && state_pass(state) == STATE_SAVING && (hooks->waiting.count || hooks->passes.count))
        state_refuse(state, ERROR_UNSUPPORTED,
                     "a state cannot be saved now: %s is waiting for a function of the game",
                     hooks->waiting.count ? hooks->waiting.items[0]->hook->name : "a hook");
    if (machine->owner.state)
        machine->owner.state(machine->owner.context, state);
}

void machine_destroy_hooks(Machine *machine) {
    MachineHooks *hooks = machine->hooks;
    if (!hooks)
        return;
    drop_waiting(hooks);
    array_each(visit, &hooks->spare) destroy_visit(*visit);
    map_clear(&hooks->keys, NULL);
    free((void *)hooks->waiting.items);
    free((void *)hooks->spare.items);
    free(hooks->passes.items);
    free(hooks->list.items);
    free(hooks);
}
