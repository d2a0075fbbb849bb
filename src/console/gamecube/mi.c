#include "base/log.h"
#include "console/gamecube/gamecube.h"

enum { PROTECTION = 0x10, INTERRUPT_CAUSE = 0x1E };

enum { ALL_ACCESS = 0xFF }; /* A read bit and a write bit for each region. */

uint32_t mi_read(Gamecube *gamecube, uint32_t offset) {
    return gamecube->state.mi.registers[offset / 2];
}

void mi_write(Gamecube *gamecube, uint32_t offset, uint32_t value) {
    if (offset == PROTECTION && (value & ALL_ACCESS) != ALL_ACCESS)
        log_unimplemented("the program guards a region of RAM; accesses to it are not trapped");
    if (offset != INTERRUPT_CAUSE)
        gamecube->state.mi.registers[offset / 2] = value;
}

STATE_TABLE(mi_table, Mi, NULL, STATE_FIELD(Mi, registers));
