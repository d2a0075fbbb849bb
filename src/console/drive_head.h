/* How long an optical drive takes to read: a head that seeks over a disc which spins at a constant
 * rate, and reads ahead into a buffer. It knows nothing of commands, so both consoles use it. */
#pragma once

#include "base/state.h"

typedef struct DriveKind {
    double ticks_per_second;
    double inner_rate; /* Bytes a second at the innermost track. It grows with the radius. */
} DriveKind;

#define DRIVE_GAMECUBE_RATE 2.1e6
#define DRIVE_WII_RATE 3.5e6

/* Zero is a head at the start of the disc with an empty buffer. */
typedef struct DriveHead {
    uint64_t kept;     /* The buffer holds the disc from here */
    uint64_t position; /* to here, */
    uint64_t since;    /* at this tick. */
} DriveHead;

extern const StateTable drive_head_table;

/* Moves the head for a read that begins at the tick `now`, and returns the tick at which the last
 * byte has arrived. `offset` is on the whole disc. A `size` of zero is a seek. */
uint64_t drive_head_read(DriveHead *head, DriveKind kind, uint64_t now, uint64_t offset,
                         uint32_t size);
