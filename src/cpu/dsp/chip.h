/* The sound DSP: its core, and the mailboxes, DMA and accelerator that microcode works. It knows no
 * clock but its own cycles, one for each instruction, which are the same whichever tier runs. */
#pragma once

#include "base/state.h"
#include "cpu/dsp/accelerator.h"
#include "cpu/dsp/decode.h"

typedef enum DspException {
    DSP_RAW_READ_END = 3,
    DSP_RAW_WRITE_END = 4,
    DSP_SAMPLE_END = 5,
    DSP_CPU_INTERRUPT = 7,
} DspException;

/* A mailbox is a word. Writing the low half sets this bit, and reading that half clears it. */
#define DSP_MAIL_FULL 0x80000000U

static inline void dsp_mail_write(uint32_t *mail, bool low, uint16_t half) {
    *mail = low ? (*mail & 0xFFFF0000) | half | DSP_MAIL_FULL
                : ((*mail & 0xFFFF) | (uint32_t)half << 16) & ~DSP_MAIL_FULL;
}

static inline uint16_t dsp_mail_read(uint32_t *mail, bool low) {
    *mail &= low ? ~DSP_MAIL_FULL : ~0U;
    return low ? *mail : *mail >> 16;
}

enum { DSP_PORTS = 0x100 };

typedef struct DspHardware {
    uint32_t to_dsp, to_cpu;
    uint16_t ports[DSP_PORTS]; /* What was last written, where nothing else keeps it. */
    DspAccelerator accelerator;
    bool interrupts_cpu; /* For the console to act on and clear. */
} DspHardware;

/* What the chip is wired to. */
typedef struct DspBus {
    /* Main memory for a transfer, or NULL; `written` follows a transfer into it. */
    uint8_t *(*ram)(void *context, uint32_t address, uint32_t size);
    void (*written)(void *context, uint32_t address, uint32_t size);
    void *context;
    DspSampleMemory samples;
} DspBus;

typedef struct DspChip DspChip;

/* Asked before each slice for native code that was made from the chip's code, or NULL. */
typedef DspNative *DspSupplier(void *context, const DspChip *chip);

struct DspChip {
    DspCore core; /* First: the core's callbacks find the chip by it. */
    DspHardware hardware;

    DspBus bus;
    DspSupplier *supplier;
    void *supplier_context;
    DspInstruction decoded[DSP_CODE_WORDS];
    uint64_t code_version;          /* Rises when code memory changes. */
    uint64_t executed, interpreted; /* Counts of instructions. */

    /* Within a slice. */
    bool code_changed;
    bool polled;    /* Microcode found that it has to wait for a mailbox. */
    bool disturbed; /* It has read a register that changes when it is read. */
    uint32_t stall; /* Cycles owed for transfers. */
};

/* A halted chip with our own ROM and coefficients. Release with free. */
DspChip *dsp_chip_create(DspBus bus);

/* Replaces words of code memory, from `address` on, with big-endian ones. */
void dsp_chip_load_code(DspChip *chip, uint16_t address, Bytes words);
/* The same for all the coefficients. */
void dsp_chip_load_coefficients(DspChip *chip, Bytes words);

/* Clears the registers, exceptions and mailboxes, and goes to `pc`. */
void dsp_chip_reset(DspChip *chip, uint16_t pc);
void dsp_chip_raise(DspChip *chip, DspException exception);

typedef struct DspSlice {
    uint32_t cycles;
    bool idle; /* Nothing more will happen until the CPU acts. */
} DspSlice;

/* Runs for about `cycles`; for less if the chip interrupts the CPU or comes to wait for it. */
DspSlice dsp_chip_run(DspChip *chip, int32_t cycles);

void dsp_chip_state(DspChip *chip, State *state);
