/* What the RDP's own files and the display-list interpreter share. */
#pragma once

#include "base/field.h"
#include "console/n64/rdp/rdp.h"

enum {
#include "console/n64/rdp/registers.inc"
};

enum { RDP_LONGEST_COMMAND = 22, RDP_TMEM_SIZE = 4096 };

/* A graphics task, by two addresses. */
typedef struct RdpTask {
    uint32_t list, microcode_data;
} RdpTask;

typedef struct RdpRegisters {
    uint32_t start, end, current, status;
    uint64_t clock_start;
    bool finish_held; /* A display list is done, but the RDP is frozen. */
    bool has_task;    /* One that is still to be drawn, for the same reason. */
    RdpTask task;
    uint64_t partial[RDP_LONGEST_COMMAND];
    uint32_t partial_count;
    uint64_t set[RDP_OPCODES]; /* The latest command of each kind that sets something. */
    uint64_t tiles[RDP_TILES], tile_sizes[RDP_TILES];
} RdpRegisters;

typedef struct RdpRecorder RdpRecorder;

/* Bits of Rdp.changed. */
enum { RDP_CHANGED_STATE = 1, RDP_CHANGED_TEXELS = 2, RDP_CHANGED_TARGET = 4, RDP_CHANGED_ALL = 7 };

struct Rdp {
    RdpHost host;
    RdpRegisters registers;
    MachineEvent finish;
    uint32_t fetched;      /* Commands since the last retrace, of both kinds. */
    unsigned changed;      /* Since the last primitive. */
    RdpRecorder *recorder; /* NULL if nothing is recorded. */
};

/* base/field.h for 64 bits. */
static inline uint32_t rdp_field(uint64_t word, unsigned field) {
    return word >> (field >> 8) & field_mask(field & 0xFF);
}

static inline int32_t rdp_field_signed(uint64_t word, unsigned field) {
    return field_get_signed(rdp_field(word, field), field & 0xFF);
}

static inline uint64_t rdp_put(unsigned field, uint32_t value) {
    return (uint64_t)(value & field_mask(field & 0xFF)) << (field >> 8);
}

static inline uint32_t rdp_mode(const Rdp *rdp, unsigned field) {
    return rdp_field(rdp->registers.set[RDP_MODES], field);
}

/* commands.c */
/* How many words of 64 bits a command has. */
unsigned rdp_command_length(uint64_t first);
void rdp_command(Rdp *rdp, const uint64_t *words);

/* rdp.c */
void rdp_finish(Rdp *rdp);

/* Far more words than a console could get through between two retraces. */
enum { RDP_MOST_FETCHED = 1 << 22 };
