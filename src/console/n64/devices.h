/* What the Nintendo 64's devices offer each other. An address is physical, and a `number` counts a
 * device's registers. */
#pragma once

#include "console/n64/n64.h"

enum { N64_ROM_BASE = 0x10000000 };

static inline uint64_t n64_now(const N64 *n64) {
    return machine_now(n64->machine);
}

static inline void n64_schedule(N64 *n64, N64Event event, uint64_t due) {
    machine_schedule(n64->machine, n64->events[event], due);
}

static inline void n64_cancel(N64 *n64, N64Event event) {
    machine_cancel(n64->machine, n64->events[event]);
}

/* n64.c */
/* Transfers move their bytes at once, so a guest could keep the host busy for ever with them. This
 * refuses those that go far beyond what the console can move in a field. */
bool n64_may_move(N64 *n64, uint32_t size);
/* Past the end of RAM there are zeros, and writes are lost. */
void n64_read_ram(N64 *n64, uint32_t address, uint8_t *bytes, uint32_t size);
void n64_write_ram(N64 *n64, uint32_t address, const uint8_t *bytes, uint32_t size);

/* boot.c, bus.c */
void n64_boot(N64 *n64);
void n64_bus_attach(N64 *n64);

typedef uint32_t N64Read(N64 *n64, uint32_t number);
typedef void N64Write(N64 *n64, uint32_t number, uint32_t value);

N64Read n64_mi_read, n64_ri_read, n64_sp_read, n64_vi_read, n64_ai_read, n64_pi_read, n64_si_read;
N64Write n64_mi_write, n64_ri_write, n64_sp_write, n64_vi_write, n64_ai_write, n64_pi_write,
    n64_si_write;
MachineEventHandler n64_sp_event, n64_vi_field_event, n64_vi_line_event, n64_ai_event, n64_pi_event,
    n64_si_event;

/* mi.c */
void n64_interrupt(N64 *n64, N64Interrupt line, bool raised);
bool n64_is_interrupting(const N64 *n64, N64Interrupt line);
void n64_ri_reset(N64 *n64);

/* sp.c */
RspChip *n64_sp_create(N64 *n64);

/* vi.c */
void n64_vi_reset(N64 *n64);
void n64_vi_schedule_field(N64 *n64);
uint32_t n64_video_clock(const N64 *n64); /* In hertz. It drives the sound too. */
bool n64_vi_is_valid(const N64Vi *vi, uint64_t now);

/* ai.c */
void n64_ai_catch_up(N64 *n64);

/* pi.c: the CPU's way to the cartridge. These take addresses. */
void n64_pi_reset(N64 *n64);
bool n64_pi_is_valid(const void *pi);
N64Read n64_pi_load;
N64Write n64_pi_store;

/* cartridge.c: what is on the parallel bus. Addresses and sizes are even. A read goes on with a
 * transfer that began at `start` and has moved `skip` bytes. */
void n64_cartridge_read(N64 *n64, uint32_t start, uint32_t skip, uint8_t *bytes, uint32_t size);
void n64_cartridge_write(N64 *n64, uint32_t address, const uint8_t *bytes, uint32_t size);
bool n64_is_viewer(const N64 *n64, uint32_t address);

/* flash.c. Offsets are from the start of its addresses. */
bool n64_flash_command(N64 *n64, uint32_t offset, uint32_t word);
void n64_flash_read(N64 *n64, uint32_t offset, uint32_t skip, uint8_t *bytes, uint32_t size);
void n64_flash_write(N64 *n64, uint32_t offset, const uint8_t *bytes, uint32_t size);

/* pif.c */
void n64_pif_written(N64 *n64);
/* Returns the RCP's cycles that they take. */
uint32_t n64_pif_run_commands(N64 *n64);

/* controller.c and eeprom.c: devices on the joybus. They return the length of their answer, or 0
 * if they give none. A request is followed by zeros. */
enum { N64_JOYBUS_INFO = 0x00, N64_JOYBUS_RESET = 0xFF, N64_JOYBUS_LONGEST = 64 };
unsigned n64_controller_answer(N64 *n64, unsigned port, const uint8_t *request, uint8_t *answer);
unsigned n64_cartridge_answer(N64 *n64, const uint8_t *request, uint8_t *answer);

/* saves.c */
bool n64_saves_attach(N64 *n64, Error *error);
void n64_save_write(N64 *n64, N64SaveKind kind, uint32_t offset, const uint8_t *bytes, size_t size);
void n64_saves_state(N64 *n64, State *state);
