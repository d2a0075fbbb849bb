/* VI, the video interface: the beam's timing, four interrupts at beam positions, and where the
 * picture lies in RAM. Nothing runs line by line: the position is worked out from the time. */
#pragma once

#include "console/gamecube/device.h"
#include "console/gamecube/gx/gx.h"

enum { VI_SIZE = 0x80 };

typedef struct Vi {
    uint32_t registers[VI_SIZE / 4];
    uint64_t field_start;
    bool second_field;   /* A frame is two fields, even when it is not interlaced. */
    uint64_t unexamined; /* The first tick whose display interrupts have not been raised. */
    GxScanOut shown;     /* By the last whole field. */
} Vi;

void vi_reset(Gamecube *gamecube);
DeviceRead vi_read;
DeviceWrite vi_write;
/* Pauses the machine at the end of each field. */
DeviceEvent vi_event;

double vi_retrace_rate(const Gamecube *gamecube);
uint32_t vi_line_ticks(const Gamecube *gamecube);

extern const StateTable vi_table;
/* Makes sure that the field will end. */
void vi_state(Gamecube *gamecube, State *state, const Vi *saved, uint64_t now);
