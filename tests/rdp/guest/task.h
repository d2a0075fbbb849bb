/* stream.h on the console: its commands become a graphics task, as libultra would start one. */
#pragma once

#include "stream.h"

/* The address at which the next command goes. */
uint32_t task_begin(void);
/* Ends the list with a full sync. */
void task_start(uint32_t list);
bool task_is_done(void);

/* The second gives back all the room that was taken since the first. */
void task_keep(void);
void task_forget(void);
