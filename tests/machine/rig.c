#include "machine/rig.h"

#include "support/testing.h"

#include <string.h>

enum { PHYSICAL = 0x0FFFFFFF, DEVICE_SIZE = 1 << 16 };

static void note(Rig *rig, uint64_t value) {
    rig->traffic = (rig->traffic ^ value) * 0x100000001B3 + machine_now(rig->machine);
}

static uint32_t read_device(void *context, uint32_t offset, unsigned size) {
    Rig *rig = context;
    note(rig, offset * size);
    return (uint32_t)(rig->traffic >> 16);
}

static void write_device(void *context, uint32_t offset, unsigned size, uint32_t value) {
    note(context, (uint64_t)offset * size << 32 | value);
}

static void take_bursts(void *context, Bytes bursts) {
    Rig *rig = context;
    assert_int_equal(bursts.size % PPC_LINE, 0);
    rig->piped += bursts.size;
    for (size_t at = 0; at < bursts.size; at += 8)
        note(rig, load_be64(bursts.data + at));
}

static void pause_machine(void *machine, uint64_t due) {
    (void)due;
    machine_pause(machine);
}

static void set_registers(PpcCpu *cpu) {
    static const uint32_t bats[] = {
        RIG_RAM | 0x1FFF, 0x02, RIG_UNCACHED | 0x1FFF, 0x2A, RIG_LOCKED | 0x03, RIG_LOCKED | 0x02};
    memcpy(&cpu->spr[PPC_IBAT0U], bats, 2 * sizeof *bats);
    memcpy(&cpu->spr[PPC_DBAT0U], bats, sizeof bats);
    cpu->spr[PPC_HID2] = 0xB0000000; /* Paired singles, and the locked cache. */
    cpu->msr = PPC_MSR_IR | PPC_MSR_DR | PPC_MSR_FP;
    cpu->pc = RIG_CODE;
    cpu->gpr[1] = RIG_STACK;
    cpu->gpr[2] = RIG_DATA;
}

Rig *rig_create_bare(const CpuModel *model) {
    Error error;
    Rig *rig = alloc_zeroed(1, sizeof *rig);
    rig->machine = machine_create(model, RIG_RAM_SIZE, &error);
    assert_non_null(rig->machine);
    rig->pause = machine_add_event(rig->machine, pause_machine, rig->machine);
    machine_map_device(rig->machine, (MachineDevice){RIG_DEVICE & PHYSICAL, DEVICE_SIZE,
                                                     read_device, write_device, rig});
    return rig;
}

Rig *rig_create(const char *source) {
    Rig *rig = rig_create_bare(&ppc_model);
    rig->ppc = ppc_of(machine_cpu(rig->machine));
    rig->cpu = ppc_registers(machine_cpu(rig->machine));
    machine_map_pipe(rig->machine, RIG_PIPE & PHYSICAL, take_bursts, rig);
    set_registers(rig->cpu);
    rig->assembler = (Assembler){.ram = rig_at(rig, 0), .pc = RIG_CODE};
    assemble(&rig->assembler, source);
    return rig;
}

void rig_destroy(Rig *rig) {
    machine_destroy(rig->machine);
    free(rig->assembler.labels.items);
    free(rig);
}

void rig_run(Rig *rig, uint64_t ticks) {
    machine_schedule(rig->machine, rig->pause, machine_now(rig->machine) + ticks);
    machine_run(rig->machine);
}

uint8_t *rig_at(const Rig *rig, uint32_t address) {
    return machine_ram(rig->machine, address & PHYSICAL, 1);
}

uint32_t rig_label(const Rig *rig, const char *name) {
    return assembler_label(&rig->assembler, name);
}
