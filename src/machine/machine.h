/* The machine under a console: a CPU, its memory, a clock with events, and devices at addresses.
 * Addresses are physical unless a name says otherwise. Time is in ticks, one for each guest
 * instruction, and is the same whichever tier runs the code. */
#pragma once

#include "cpu/cpu.h"
#include "machine/watch.h"

typedef struct Machine Machine;

/* `ram_size` bytes of zeroed RAM appear at address 0. */
Machine *machine_create(const CpuModel *model, uint32_t ram_size, Error *error);
void machine_destroy(Machine *machine);

Cpu *machine_cpu(Machine *machine);

/* Memory */

/* Adds a second bank of zeroed RAM, before anything runs. */
void machine_add_ram(Machine *machine, uint32_t address, uint32_t size);

/* The host's view of a range of RAM, in the guest's byte order; NULL unless all of it is RAM. */
uint8_t *machine_ram(Machine *machine, uint32_t address, uint32_t size);

/* A device or loader calls this after writing RAM, so that code there is seen to change. */
void machine_ram_written(Machine *machine, uint32_t address, uint32_t size);

/* A drive calls this with what it has just read into RAM from `offset` of its disc or cartridge,
 * which a patch may then edit. */
void machine_data_loaded(Machine *machine, const uint8_t *ram, uint32_t size, uint64_t offset);

/* Has a lenient watch go off, even in a page that it has given up, when the CPU reads its bytes
 * uncached or drops them from its cache. */
void machine_guard_watch(Machine *machine, const Watch *watch);

/* A loader names each range of the program's instructions, at its effective address, once it is in
 * RAM. Discovery starts from these ranges, and they decide whether FPSCR's status is kept. */
void machine_declare_code(Machine *machine, uint32_t effective_address, uint32_t size);

/* `size` is 1, 2 or 4; a wider access arrives as words, lowest address first. A VR4300
 * hands over the whole low word of a register that it stores in part, and only the upper word of a
 * doubleword. It can also run code from a device. */
typedef struct MachineDevice {
    uint32_t base, size;
    uint32_t (*read)(void *context, uint32_t offset, unsigned size);
    void (*write)(void *context, uint32_t offset, unsigned size, uint32_t value);
    void *context;
} MachineDevice;

void machine_map_device(Machine *machine, MachineDevice device);

/* What the CPU's write-gather pipe sends to `address` goes to `sink`, in multiples of 32 bytes. It
 * arrives in batches, but always before a later device access or event. */
typedef void MachinePipeSink(void *context, Bytes bursts);
void machine_map_pipe(Machine *machine, uint32_t address, MachinePipeSink *sink, void *context);

/* Time */

uint64_t machine_now(const Machine *machine);

/* Before it runs: a tick has this many instructions, a power of two, and not one. No clock that the
 * guest can read runs faster. */
void machine_set_speed(Machine *machine, unsigned times);

/* An event runs at the first stop at or after its time; `due` is the time that it was set for. */
typedef unsigned MachineEvent;
typedef void MachineEventHandler(void *context, uint64_t due);
MachineEvent machine_add_event(Machine *machine, MachineEventHandler *handler, void *context);
/* For save states, which are refused while an event with no name is set. The name is not copied. */
void machine_name_event(Machine *machine, MachineEvent event, const char *name);
/* Replaces the event's earlier time, if it had one. */
void machine_schedule(Machine *machine, MachineEvent event, uint64_t due);
void machine_cancel(Machine *machine, MachineEvent event);

/* A loop that only polls skips ahead to the next event. A register whose value changes with time
 * alone, such as a line counter, calls this when it is read, with the time of its next change. */
void machine_wake_at(Machine *machine, uint64_t due);

/* The level of the CPU's external interrupt line. */
void machine_set_interrupt(Machine *machine, bool raised);

/* Running */

/* Runs until a device or event calls machine_pause. */
void machine_run(Machine *machine);
void machine_pause(Machine *machine);

/* Whether the guest can never go on: it faults in the same place again and again, or has no
 * handler for an exception that it raised. The error gives the cause, address and call stack. */
bool machine_stuck(Machine *machine, Error *error);

/* Names an effective address in reports, or returns NULL. */
typedef const char *MachineNamer(void *context, uint32_t effective_address);
void machine_set_namer(Machine *machine, MachineNamer *namer, void *context);

/* Between runs: the CPU, RAM, the clock and its events. Returns the time as the state has it. */
uint64_t machine_state(Machine *machine, State *state);

/* Counts of guest instructions. */
typedef struct MachineStats {
    uint64_t executed;    /* By any tier. */
    uint64_t interpreted; /* Of those, by the interpreter. */
    uint64_t skipped;     /* Time passed over in idle loops. */
} MachineStats;

MachineStats machine_stats(const Machine *machine);
