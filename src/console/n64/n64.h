/* The Nintendo 64 around the CPU: its devices' state, and what joins them to each other and to the
 * host. Each device has a file, and keeps its state in a plain struct with no pointers. */
#pragma once

#include "console/debug_text.h"
#include "console/n64/rdp/rdp.h"
#include "console/save_file.h"
#include "cpu/rsp/chip.h"
#include "formats/n64_rom.h"
#include "formats/n64_save.h"

enum { N64_TICKS_PER_SECOND = 93750000 };

/* The RCP's clock is two thirds of the CPU's. */
static inline uint64_t n64_rcp_ticks(uint64_t cycles) {
    return cycles + cycles / 2;
}

typedef enum N64Interrupt { N64_SP, N64_SI, N64_AI, N64_VI, N64_PI, N64_DP } N64Interrupt;

typedef struct N64Mi {
    uint32_t mode, raised, enabled;
} N64Mi;

typedef struct N64Sp {
    uint64_t busy_until; /* The RSP has run up to this time. */
    bool stood_in_for;   /* Its task was done as a display list. */
} N64Sp;

typedef struct N64Vi {
    uint32_t registers[RDP_VI_REGISTERS];
    uint32_t shown[RDP_VI_REGISTERS]; /* As they were when the last field ended. */
    uint64_t field_start;
    uint32_t half_lines, field_ticks; /* Of this field. */
    bool odd_field;
} N64Vi;

typedef struct N64Ai {
    uint32_t addresses[2], lengths[2]; /* The buffer that plays, and the next. */
    uint32_t count, divider;
    bool enabled, carries;
    uint64_t played_until;
    uint64_t fraction; /* Time towards the next sample, in 65,536ths of a tick. */
} N64Ai;

typedef struct N64Pi {
    uint32_t registers[13];
    uint32_t latch;         /* A word that the CPU wrote, */
    uint64_t latched_until; /* and for how long it is on the bus. */
} N64Pi;

enum { N64_FLASH_PAGE = 128, N64_VIEWER_SIZE = 0x10000, N64_PIF_RAM_SIZE = 64 };

typedef struct N64Flash {
    bool is_fitted; /* The game has shown that it has this, not SRAM. */
    uint8_t mode, status;
    uint16_t page;
    uint8_t buffer[N64_FLASH_PAGE];
} N64Flash;

typedef struct N64Si {
    uint32_t address;
    bool busy, reading;
    bool has_commands; /* The PIF's RAM holds some for the joybus. */
    uint8_t ram[N64_PIF_RAM_SIZE];
} N64Si;

typedef struct N64Controller {
    bool connected, motor_selected, rumbling;
    uint8_t report[4];
} N64Controller;

typedef struct N64Clock {
    uint32_t started; /* The calendar's time at tick 0. */
    uint8_t control[2];
} N64Clock;

/* All that the guest can observe of the devices, the RSP, the RDP and memories aside. */
typedef struct N64State {
    N64Mi mi;
    uint32_t ri[8];
    N64Sp sp;
    N64Vi vi;
    N64Ai ai;
    N64Pi pi;
    N64Flash flash;
    N64Si si;
    N64Controller controllers[PAD_PORTS];
    N64Clock clock;
    bool large_eeprom;
} N64State;

typedef enum N64Event {
    N64_EVENT_SP,
    N64_EVENT_FIELD,
    N64_EVENT_LINE,
    N64_EVENT_AI,
    N64_EVENT_PI,
    N64_EVENT_SI,
    N64_EVENTS,
} N64Event;

typedef struct N64 {
    N64State state;
    uint8_t viewer[N64_VIEWER_SIZE]; /* The IS-Viewer's RAM. */
    Machine *machine;
    RspChip *rsp;
    Rdp *rdp;
    uint8_t *ram;
    uint32_t ram_size;
    const N64Rom *rom;
    N64Video video;

    /* The host's side. */
    ConsoleOptions options;
    SaveFile saves[N64_SAVE_KINDS];
    MachineEvent events[N64_EVENTS];
    uint64_t dma_bytes; /* Moved in this field. */
    DebugText text;
    Frame *frame; /* The last one, until it is taken. */
} N64;

/* A console about to run the cartridge's boot code. The ROM must outlive it. */
N64 *n64_create(const N64Rom *rom, const ConsoleOptions *options, Error *error);
void n64_destroy(N64 *n64);

void n64_tend_saves(N64 *n64); /* See console_tend_saves. */
/* Runs one video field, and leaves its frame in `frame`. */
bool n64_run_frame(N64 *n64, Error *error);
/* Leaves in `frame` what has been drawn, and the picture of the last whole field. */
void n64_scan_out(N64 *n64);
/* Between frames. */
void n64_state(N64 *n64, State *state);

void n64_set_pad(N64 *n64, unsigned port, const Pad *pad);
double n64_retrace_rate(const N64 *n64);
