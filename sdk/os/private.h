/* What the SDK's own files need of os/ and gekko/. */
#pragma once

#include <dolphin/os.h>

void os_init_console(void);
void os_install_vectors(void);
void os_find_arena(void);
void os_init_interrupts(void);
void os_enable_gather_pipe(u32 physical_address);

/* Installs a handler and unmasks its source. */
void os_take_interrupt(__OSInterrupt interrupt, __OSInterruptHandler handler);

typedef enum ExiDevice { EXI_CARD, EXI_ROM } ExiDevice;

/* Interrupts are off while a device is selected; pass the one's result to the other. */
BOOL os_exi_select(ExiDevice device);
void os_exi_deselect(BOOL enabled);
/* Sends the top `size` bytes of `word`; returns `size` bytes as a number. */
void os_exi_write(u32 word, u32 size);
u32 os_exi_read(u32 size);
void os_exi_dma(void *data, u32 size, BOOL writes);
