/* What the SDK's own files need of os/ and gekko/. */
#pragma once

#include <dolphin/os.h>

void os_install_vectors(void);
void os_find_arena(void);
void os_init_interrupts(void);
void os_enable_gather_pipe(u32 physical_address);

/* Installs a handler and unmasks its source. */
void os_take_interrupt(__OSInterrupt interrupt, __OSInterruptHandler handler);
