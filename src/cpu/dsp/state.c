#include "cpu/dsp/chip.h"

static bool fits_40_bits(int64_t value) {
    return value >= -(1LL << 39) && value < 1LL << 39;
}

static bool core_is_valid(const void *object) {
    const DspCore *core = object;
    return fits_40_bits(core->hot.ac[0]) && fits_40_bits(core->hot.ac[1]) &&
           fits_40_bits(core->registers.product);
}

static STATE_TABLE(hot_table, DspHot, NULL, STATE_FIELD(DspHot, ac), STATE_FIELD(DspHot, lost),
                   STATE_FIELD(DspHot, result), STATE_FIELD(DspHot, flips, .mask = DSP_SR_FLAGS),
                   STATE_HOST(DspHot, left));

static STATE_TABLE(registers_table, DspRegisters, NULL, STATE_FIELD(DspRegisters, product),
                   STATE_FIELD(DspRegisters, plain), STATE_GRID(DspRegisters, stacks),
                   STATE_FIELD(DspRegisters, depths, .below = DSP_STACK_DEPTH));

static STATE_TABLE(core_table, DspCore, core_is_valid, STATE_STRUCT(DspCore, hot, hot_table),
                   STATE_STRUCT(DspCore, registers, registers_table),
                   STATE_FIELD(DspCore, pc, .mask = DSP_PC_MASK), STATE_FIELD(DspCore, pending),
                   STATE_FIELD(DspCore, halted), STATE_HOST(DspCore, data),
                   STATE_HOST(DspCore, code), STATE_HOST(DspCore, read), STATE_HOST(DspCore, write),
                   STATE_HOST(DspCore, attention));

static STATE_TABLE(accelerator_table, DspAccelerator, NULL, STATE_FIELD(DspAccelerator, ports),
                   STATE_FIELD(DspAccelerator, stopped));

static STATE_TABLE(hardware_table, DspHardware, NULL, STATE_FIELD(DspHardware, to_dsp),
                   STATE_FIELD(DspHardware, to_cpu), STATE_FIELD(DspHardware, ports),
                   STATE_STRUCT(DspHardware, accelerator, accelerator_table),
                   STATE_FIELD(DspHardware, interrupts_cpu));

/* The ROMs stay out of a state: they may be the console's own. */
void dsp_chip_state(DspChip *chip, State *state) {
    state_struct(state, "dsp.core", &core_table, &chip->core);
    state_struct(state, "dsp.hardware", &hardware_table, &chip->hardware);
    state_memory(state, "dsp.data_ram", chip->core.data, DSP_RAM_WORDS * sizeof(uint16_t));
    state_memory(state, "dsp.code_ram", chip->core.code, DSP_RAM_WORDS * sizeof(uint16_t));
    chip->code_changed |= state_pass(state) == STATE_LOADING;
}
