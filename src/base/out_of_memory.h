/* For a library that cannot get memory: ferry ends with a message, as alloc.h does for its own. */
#pragma once

_Noreturn void out_of_memory(void);
