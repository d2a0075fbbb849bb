/* What the files of host/ share. They do for a native program what gekko/ does on the console. */
#pragma once

#include "hardware.h"
#include "host/link.h"
#include "os/private.h"

/* In place of the C library's function, for the program alone. A game may have its own. */
#define OWN __attribute__((weak, visibility("hidden")))

/* Sends the pipe's whole bursts, as the console does before any later use of a device. */
void host_drain_pipe(void);

/* Starts the time base at the calendar's time, as the boot ROM does. */
void host_set_time_base(void);
void host_take_interrupt(bool is_decrementer);

/* Gives malloc its memory. */
void host_start_heap(void *start, void *end);
