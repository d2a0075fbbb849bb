#include "base/field.h"
#include "console/gamecube/gamecube.h"

enum { TO_DSP = 0x00, TO_CPU = 0x04, CONTROL = 0x0A };

enum {
    MAIL_FULL = FIELD(31, 1),
    RESET = 1 << 0,
    HALT = 1 << 2,
    ARAM_BUSY = 1 << 9,
    BOOT_FROM_ROM = 1 << 11, /* Clearing it starts the code at the bottom of ARAM instead. */
    INTERRUPTS = DSP_AUDIO_INTERRUPT | DSP_ARAM_INTERRUPT | DSP_MAIL_INTERRUPT,
};

enum { ARAM_REFRESH_AT_BOOT = 156 };

/* Here each flag lies one bit below its enable bit. */
static void update_interrupt(Gamecube *gamecube) {
    uint32_t control = gamecube->state.dsp.control;
    pi_set_interrupt(gamecube, PI_DSP, device_interrupting(control, INTERRUPTS << 1));
}

void dsp_raise(Gamecube *gamecube, DspInterrupt interrupt) {
    gamecube->state.dsp.control |= interrupt;
    update_interrupt(gamecube);
}

bool dsp_halted(const Dsp *dsp) {
    return dsp->control & HALT;
}

static uint32_t read_mailbox(const DspMailbox *mailbox, uint32_t offset) {
    return device_half(field_set(mailbox->mail, MAIL_FULL, mailbox->full), offset);
}

uint32_t dsp_read(Gamecube *gamecube, uint32_t offset) {
    Dsp *dsp = &gamecube->state.dsp;
    switch (offset) {
    case TO_DSP:
    case TO_DSP + 2: return read_mailbox(&dsp->to_dsp, offset);
    case TO_CPU: return read_mailbox(&dsp->to_cpu, offset);
    case TO_CPU + 2:
        dsp->to_cpu.full = false;
        dsp_stand_in_run(gamecube);
        return read_mailbox(&dsp->to_cpu, offset);
    case CONTROL: return dsp->control | (gamecube->state.aram.busy ? ARAM_BUSY : 0);
    default: return (offset < AUDIO_DMA_REGISTERS ? aram_read : audio_dma_read)(gamecube, offset);
    }
}

static void write_control(Gamecube *gamecube, uint32_t value) {
    Dsp *dsp = &gamecube->state.dsp;
    bool leaves_rom = dsp->control & ~value & BOOT_FROM_ROM;
    dsp->control =
        device_control(dsp->control, value, HALT | BOOT_FROM_ROM | INTERRUPTS << 1, INTERRUPTS);
    if (value & RESET || leaves_rom) {
        dsp->to_dsp.full = dsp->to_cpu.full = false;
        dsp_stand_in_restart(gamecube, value & BOOT_FROM_ROM);
    }
    update_interrupt(gamecube);
    dsp_stand_in_run(gamecube);
}

void dsp_write(Gamecube *gamecube, uint32_t offset, uint32_t value) {
    Dsp *dsp = &gamecube->state.dsp;
    switch (offset) {
    case TO_DSP:
    case TO_DSP + 2:
        dsp->to_dsp.mail = device_set_half(dsp->to_dsp.mail, offset, value);
        dsp->to_dsp.full = offset == TO_DSP + 2;
        dsp_stand_in_run(gamecube);
        break;
    case CONTROL: write_control(gamecube, value); break;
    default: (offset < AUDIO_DMA_REGISTERS ? aram_write : audio_dma_write)(gamecube, offset, value);
    }
}

void dsp_reset(Gamecube *gamecube) {
    gamecube->state.aram.refresh = ARAM_REFRESH_AT_BOOT;
    write_control(gamecube, RESET | HALT | BOOT_FROM_ROM);
}
