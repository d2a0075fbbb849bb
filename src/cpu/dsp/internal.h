/* Between the DSP's own files. */
#pragma once

#include "cpu/dsp/chip.h"

/* interpreter.c. Runs as core.h says that a tier does; yields false if a stop came first. */
bool dsp_interpret(DspChip *chip, bool to_first_stop);
/* Runs one instruction, and yields whether it asked for attention. */
bool dsp_step(DspChip *chip);

/* hardware.c */
uint16_t dsp_hardware_read(DspCore *core, uint16_t address);
void dsp_hardware_write(DspCore *core, uint16_t address, uint16_t value);

/* rom.c. Writes our own ROM and coefficients. */
void dsp_rom_install(DspCore *core);
