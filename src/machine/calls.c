/* Arguments, results, and calls from the host to the guest. */
#include "machine/visit.h"

#include <string.h>

/* A call's frame: clear of anything below the stack pointer, its texts, and then its arguments. */
enum { RED_ZONE = 256, ARGUMENTS_SIZE = 16 + 8 * MACHINE_MOST_ARGUMENTS, LONGEST_TEXT = 1024 };

static uint64_t widened(uint32_t word) {
    return (uint64_t)(int64_t)(int32_t)word;
}

static uint8_t *stack_at(Machine *machine, uint32_t address, uint32_t size) {
    uint32_t physical = machine->cpu->model->locate(machine->cpu, address, false);
    return physical == CPU_NOWHERE ? NULL : machine_ram(machine, physical, size);
}

void machine_use_wide_calls(Machine *machine) {
    hooks_of(machine)->wide = true;
}

bool machine_get_argument(Machine *machine, const char *types, unsigned index,
                          MachineValue *value) {
    const CpuCalls *calls = machine->hooks->calls;
    Cpu *cpu = machine->cpu;
    CpuPlace place = calls->place(types, index, machine->hooks->wide);
    char type = types[index];
    uint64_t bits;
    if (place.in == CPU_IN_FLOAT_REGISTER) {
        *value = (MachineValue){type, .real = calls->get_float(cpu, place.at, type == 'f')};
        return true;
    }
    if (place.in == CPU_ON_STACK) {
        unsigned size = type == 'd' ? 8 : 4;
        const uint8_t *at = stack_at(machine, hooks_stack_pointer(machine) + place.at, size);
        if (!at)
            return false;
        bits = cpu_load(at, size);
    } else {
        bits = calls->get(cpu, place.at);
        if (place.in == CPU_IN_PAIR)
            bits = bits << 32 | (uint32_t)calls->get(cpu, place.at + 1);
    }
    *value = (MachineValue){
        type, bits, .real = type == 'd' ? cpu_double_from_bits(bits) : cpu_float_from_bits(bits)};
    return true;
}

bool machine_set_argument(Machine *machine, const char *types, unsigned index, MachineValue value) {
    const CpuCalls *calls = machine->hooks->calls;
    Cpu *cpu = machine->cpu;
    CpuPlace place = calls->place(types, index, machine->hooks->wide);
    char type = types[index];
    uint64_t bits = type == 'd'   ? cpu_double_bits(value.real)
                    : type == 'f' ? widened(cpu_float_bits((float)value.real))
                                  : widened(value.word);
    if (place.in == CPU_IN_FLOAT_REGISTER) {
        calls->set_float(cpu, place.at, type == 'f', value.real);
    } else if (place.in == CPU_IN_REGISTER) {
        calls->set(cpu, place.at, bits);
    } else if (place.in == CPU_IN_PAIR) {
        calls->set(cpu, place.at, widened(bits >> 32));
        calls->set(cpu, place.at + 1, widened(bits));
    } else {
        unsigned size = type == 'd' ? 8 : 4;
        uint8_t *at = stack_at(machine, hooks_stack_pointer(machine) + place.at, size);
        if (!at)
            return false;
        cpu_store(at, size, bits);
    }
    return true;
}

static bool lacks_stack(const MachineCall *call, Error *error) {
    return error_set(error, ERROR_GUEST, "%08x cannot be called now, as the game has no stack",
                     call->address);
}

/* Makes a frame below the current one, and puts the arguments in their places. */
static bool pass_arguments(Machine *machine, const MachineCall *call, Error *error) {
    const CpuCalls *calls = machine->hooks->calls;
    uint32_t outer = hooks_stack_pointer(machine), sp = outer - RED_ZONE;
    MachineValue values[MACHINE_MOST_ARGUMENTS];
    char types[MACHINE_MOST_ARGUMENTS + 1] = "";
    for (unsigned i = 0; i < call->count; i++) {
        values[i] = call->arguments[i];
        if (values[i].type == 's') {
            size_t size = strlen(values[i].text) + 1;
            if (size > LONGEST_TEXT)
                return error_set(error, ERROR_UNSUPPORTED, "a text for a call has at most %d bytes",
                                 LONGEST_TEXT - 1);
            uint8_t *copy = stack_at(machine, sp -= size, size);
            if (!copy)
                return lacks_stack(call, error);
            memcpy(copy, values[i].text, size);
            values[i] = (MachineValue){'i', .word = sp};
        }
        types[i] = values[i].type;
    }
    sp = (sp - ARGUMENTS_SIZE) & -16;
    uint8_t *frame = stack_at(machine, sp, ARGUMENTS_SIZE);
    if (!frame)
        return lacks_stack(call, error);
    store_be32(frame, outer); /* The PowerPC's back chain. */
    calls->set(machine->cpu, calls->stack_pointer, widened(sp));
    if (calls->variadic_flag)
        calls->set(machine->cpu, calls->variadic_flag, strpbrk(types, "fd") != NULL);
    for (unsigned i = 0; i < call->count; i++)
        if (!machine_set_argument(machine, types, i, values[i]))
            return lacks_stack(call, error);
    return true;
}

static void await_return(Machine *machine, Visit *visit) {
    const CpuCalls *calls = machine->hooks->calls;
    calls->set(machine->cpu, calls->link, widened(calls->return_address));
    visit->call_sp = hooks_stack_pointer(machine);
    visit->waits = visit->has_left = true;
}

static MachineResult read_result(Machine *machine) {
    const CpuCalls *calls = machine->hooks->calls;
    Cpu *cpu = machine->cpu;
    uint64_t first = calls->get(cpu, calls->result);
    return (MachineResult){first,
                           (float)calls->get_float(cpu, calls->float_result, true),
                           calls->get_float(cpu, calls->float_result, false),
                           {first, calls->get(cpu, calls->result + 1)}};
}

static void save(Cpu *cpu, CpuContext *context) {
    const CpuCalls *calls = cpu->model->calls;
    const uint8_t *core = cpu_own_core(cpu);
    memcpy(context->integers, core, calls->integers_size);
    memcpy(context->floats, core + calls->integers_size, calls->floats_size);
}

static void restore(Cpu *cpu, const CpuContext *context, bool floats) {
    const CpuCalls *calls = cpu->model->calls;
    uint8_t *core = cpu_own_core(cpu);
    memcpy(core, context->integers, calls->integers_size);
    if (floats)
        memcpy(core + calls->integers_size, context->floats, calls->floats_size);
    if (calls->restored)
        calls->restored(cpu);
}

/* The running hook gives way until the function returns. */
static MachineResult wait_for(Machine *machine, uint32_t address, const CpuContext *context) {
    const CpuCalls *calls = machine->hooks->calls;
    Visit *visit = machine->hooks->running;
    bool had_fpu = calls->fpu_is_on(machine->cpu);
    uint32_t afterwards = visit->goes_to;
    visit->goes_to = address & ~3U;
    await_return(machine, visit);
    fiber_leave(visit->fiber);
    visit->goes_to = afterwards;
    MachineResult result = read_result(machine);
    restore(machine->cpu, context, had_fpu && calls->fpu_is_on(machine->cpu));
    return result;
}

static bool run_call(Machine *machine, MachineCall *call, Error *error) {
    MachineHooks *hooks = machine->hooks;
    Visit visit = {0};
    await_return(machine, &visit);
    array_push(&hooks->waiting, &visit);
    size_t others = hooks->waiting.count - 1;
    machine_run(machine);
    call->result = read_result(machine);
    if (!visit.waits)
        return !machine_stuck(machine, error);
    for (size_t i = others; i < hooks->waiting.count; i++)
        if (hooks->waiting.items[i] == &visit)
            hooks->waiting.items[i] = hooks->waiting.items[--hooks->waiting.count];
    return !machine_stuck(machine, error) &&
           error_set(error, ERROR_GUEST,
                     "the function at %08x has not returned within a frame; between frames, no "
                     "interrupt reaches it",
                     call->address);
}

bool machine_call(Machine *machine, MachineCall *call, Error *error) {
    const CpuCalls *calls = hooks_of(machine)->calls;
    Cpu *cpu = machine->cpu;
    CpuContext context;
    save(cpu, &context);
    if (machine->hooks->running) {
        if (!pass_arguments(machine, call, error))
            return false;
        call->result = wait_for(machine, call->address, &context);
        return true;
    }
    uint64_t before[2];
    calls->interrupt(cpu, call->address & ~3U, before);
    bool done = pass_arguments(machine, call, error) && run_call(machine, call, error);
    calls->resume(cpu, before);
    restore(cpu, &context, true);
    return done;
}

MachineResult machine_call_original(Machine *machine) {
    MachineHooks *hooks = machine->hooks;
    Visit *visit = hooks->running;
    CpuContext context;
    save(machine->cpu, &context);
    array_push(&hooks->passes,
               (Turn){visit->turn.pc, hooks_stack_pointer(machine), visit->turn.index + 1});
    visit->original = wait_for(machine, visit->turn.pc, &context);
    visit->has_original = true;
    visit->goes_to = visit->link;
    return visit->original;
}

void machine_hook_return(Machine *machine, MachineValue value) {
    Visit *visit = machine->hooks->running;
    visit->returned = value;
    visit->goes_to = visit->link;
}

void calls_leave_result(Machine *machine, const Visit *visit) {
    const CpuCalls *calls = machine->hooks->calls;
    Cpu *cpu = machine->cpu;
    char type = visit->returned.type;
    if (visit->has_original) {
        calls->set(cpu, calls->result, visit->original.registers[0]);
        calls->set(cpu, calls->result + 1, visit->original.registers[1]);
        if (calls->fpu_is_on(cpu))
            calls->set_float(cpu, calls->float_result, false, visit->original.real);
    }
    if (type == 'i')
        calls->set(cpu, calls->result, widened(visit->returned.word));
    else if (type)
        calls->set_float(cpu, calls->float_result, type == 'f', visit->returned.real);
}
