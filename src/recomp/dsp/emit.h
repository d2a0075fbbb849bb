/* Microcode as C: one function, a DspNative, in which each instruction is its row's meaning. */
#pragma once

#include "cpu/dsp/decode.h"

#include <stddef.h>

/* Covers the instruction RAM, and what that calls in the ROM. The caller frees the text. */
char *microcode_emit(const DspInstruction decoded[DSP_CODE_WORDS], size_t *size);
