/* The machine's memory and devices. */
#include "base/log.h"
#include "machine/internal.h"

static const MachineDevice *find_device(const Machine *machine, uint32_t address) {
    array_each(device, &machine->devices) {
        if (address - device->base < device->size)
            return device;
    }
    return NULL;
}

static uint32_t read_device(void *context, uint32_t address, unsigned size) {
    Machine *machine = context;
    const MachineDevice *device = find_device(machine, address);
    if (device && device->read)
        return device->read(device->context, address - device->base, size) & ~0U >> (32 - 8 * size);
    log_guest("the instruction at %08x reads physical address %08x, where there is nothing",
              *machine->cpu->pc, address);
    return 0;
}

static void write_device(void *context, uint32_t address, unsigned size, uint32_t value) {
    Machine *machine = context;
    const MachineDevice *device = find_device(machine, address);
    if (device && device->write)
        device->write(device->context, address - device->base, size, value);
    else
        log_guest("the instruction at %08x writes physical address %08x, where there is nothing",
                  *machine->cpu->pc, address);
}

static void burst(void *context, Bytes bursts) {
    Machine *machine = context;
    machine->pipe_sink(machine->pipe_context, bursts);
}

static void code_changed(void *context, uint32_t address, uint32_t size) {
    const MachineSupplier *supplier = &((Machine *)context)->supplier;
    if (supplier->code_changed)
        supplier->code_changed(supplier->context, (MachineRange){address, size});
}

static void code_wanted(void *context, uint32_t address) {
    const MachineSupplier *supplier = &((Machine *)context)->supplier;
    if (supplier->code_wanted)
        supplier->code_wanted(supplier->context, address);
}

static void reading(void *context, uint32_t address, unsigned size) {
    watch_touch(((Machine *)context)->cpu->ram + address, size);
}

Machine *machine_create(const CpuModel *model, uint32_t ram_size, Error *error) {
    Machine *machine = alloc_zeroed(1, sizeof *machine);
    CpuBus bus = {.read = read_device,
                  .write = write_device,
                  .burst = burst,
                  .timer_set = machine_schedule_cpu_timer,
                  .faulted = machine_note_fault,
                  .code_changed = code_changed,
                  .code_wanted = code_wanted,
                  .reading = reading,
                  .context = machine};
    machine->cpu = cpu_create(model, ram_size, bus, error);
    if (!machine->cpu) {
        free(machine);
        return NULL;
    }
    machine->wake = MACHINE_NEVER;
    machine_add_cpu_timer(machine);
    return machine;
}

void machine_destroy(Machine *machine) {
    if (!machine)
        return;
    machine_destroy_hooks(machine);
    cpu_destroy(machine->cpu);
    free(machine->devices.items);
    free(machine->timers.items);
    free(machine->code.items);
    free(machine);
}

Cpu *machine_cpu(Machine *machine) {
    return machine->cpu;
}

void machine_add_ram(Machine *machine, uint32_t address, uint32_t size) {
    cpu_add_ram(machine->cpu, address, size);
}

uint8_t *machine_ram(Machine *machine, uint32_t address, uint32_t size) {
    return cpu_is_ram(machine->cpu, address, size) ? machine->cpu->ram + address : NULL;
}

void machine_ram_written(Machine *machine, uint32_t address, uint32_t size) {
    cpu_code_written(machine->cpu, address, size);
}

void machine_guard_watch(Machine *machine, const Watch *watch) {
    for (unsigned end = 0; end < 2; end++) {
        WatchSpan span = watch_shared(watch, end);
        cpu_guard(machine->cpu, span.start - machine->cpu->ram, span.end - span.start);
    }
}

void machine_declare_code(Machine *machine, uint32_t effective_address, uint32_t size) {
    array_push(&machine->code, (MachineRange){effective_address, size});
}

const MachineRange *machine_declared_code(const Machine *machine, size_t *count) {
    *count = machine->code.count;
    return machine->code.items;
}

bool machine_is_declared(const Machine *machine, uint32_t effective_address) {
    array_each(range, &machine->code) {
        if (effective_address - range->address < range->size)
            return true;
    }
    return false;
}

void machine_map_device(Machine *machine, MachineDevice device) {
    array_push(&machine->devices, device);
}

void machine_map_pipe(Machine *machine, uint32_t address, MachinePipeSink *sink, void *context) {
    machine->cpu->pipe_physical = address;
    machine->pipe_sink = sink;
    machine->pipe_context = context;
}

void machine_set_supplier(Machine *machine, MachineSupplier supplier) {
    machine->supplier = supplier;
}

void machine_set_namer(Machine *machine, MachineNamer *namer, void *context) {
    machine->namer = namer;
    machine->namer_context = context;
}

const char *machine_name(const Machine *machine, uint32_t effective_address) {
    return machine->namer ? machine->namer(machine->namer_context, effective_address) : NULL;
}
