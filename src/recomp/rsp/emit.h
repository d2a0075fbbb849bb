/* RSP microcode as C: one RspUnit, in which each instruction is its row's meaning. */
#pragma once

#include "cpu/rsp/decode.h"

#include <stddef.h>

/* Covers the code that lies around the `arrivals`, by word, and not what earlier overlays have left
 * beyond it. The caller frees the text. */
char *rsp_emit(const uint8_t imem[RSP_MEMORY_SIZE], const bool arrivals[RSP_WORDS], size_t *size);
