/* An assembler for our own DSP code. A line is
 *
 *     label: name.condition operand, operand : extension operand, operand  # comment
 *
 * or `name = value`, or `org address`. An operand is a number, a label or a register, and gives the
 * instruction as many of its low bits as it has room for; `low` and `high` choose a half of ax. */
#pragma once

#include "base/error.h"
#include "cpu/dsp/core.h"

/* Changes only the words that the text gives. `code` goes by dsp_code_index. */
bool dsp_assemble(const char *text, uint16_t code[DSP_CODE_WORDS], Error *error);
