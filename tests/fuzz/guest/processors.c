/* Programs for the four processors, from their tables of instructions. They run in the
 * interpreters, on registers that point at RAM, at its end and at the devices. */
#include "cpu/dsp/chip.h"
#include "cpu/mips/decode.h"
#include "cpu/mips/state.h"
#include "cpu/ppc/decode.h"
#include "cpu/ppc/state.h"
#include "cpu/rsp/chip.h"
#include "fuzz/guest/guest.h"

#include <string.h>

enum { CODE = 0x8000, WORDS = 32, TICKS = 400 };

#define ENCODING(name, kind, encoding, ...) encoding,
static const uint64_t gekko_encodings[] = {PPC_ROWS(ENCODING)};
static const uint64_t vr4300_encodings[] = {MIPS_ROWS(ENCODING)};

static uint32_t encode(uint64_t encoding, uint32_t operands) {
    return (uint32_t)encoding | (operands & ~(encoding >> 32));
}

static void store_words(uint32_t address, const uint32_t *words, size_t count) {
    uint8_t bytes[4 * WORDS];
    for (size_t i = 0; i < count; i++)
        store_be32(bytes + 4 * i, words[i]);
    guest_store(address, (Bytes){bytes, 4 * count});
}

static void run_awhile(void) {
    guest.runs_code = true;
    guest_run_ticks(TICKS);
    guest.runs_code = false;
}

/* The Gekko */

static uint32_t any_gekko_value(void) {
    static const uint32_t places[] = {0x80000000 + CODE, 0xC8000000, 0xCC000000, 0xCC002000,
                                      0xCC003000,        0xCC005000, 0xCC006000, 0xCC008000,
                                      0xCD000000,        0xE0000000, 0xE0003FF0, 0x80001FFF};
    return one_in(3) ? any_word() : one_in(2) ? any_of(places) : any_address() | 0x80000000;
}

static unsigned any_spr(void) {
    static const uint16_t numbers[] = {PPC_XER,  PPC_DEC,  PPC_SDR1, PPC_SRR0,     PPC_SRR1,
                                       PPC_EAR,  PPC_GQR0, PPC_HID2, PPC_WPAR,     PPC_DMAU,
                                       PPC_DMAL, PPC_HID0, PPC_HID4, PPC_TBL_WRITE};
    return one_in(3) ? PPC_IBAT0U + below(48) : any_of(numbers);
}

static uint32_t any_gekko_word(void) {
    uint32_t operands = any_bits() & (one_in(2) ? UINT32_MAX : 0xFFFF003F);
    if (!one_in(8))
        return encode(any_of(gekko_encodings), operands);
    unsigned spr = any_spr();
    return 0x7C0003A6 | (operands & 0x03E00000) | spr % 32 << 16 | spr / 32 << 11;
}

/* A fault skips its instruction. Each program may map memory anew, and its pages too. */
static void run_gekko(void) {
    static const uint32_t skip[] = {0x7C7A02A6, 0x38630004, 0x7C7A03A6, 0x4C000064};
    uint32_t words[WORDS];
    for (uint32_t vector = 0x300; vector <= 0x800; vector += 0x100)
        store_words(vector, skip, COUNT_OF(skip));
    for (unsigned i = 0; i < WORDS; i++)
        words[i] = any_gekko_word();
    store_words(CODE, words, WORDS);
    PpcCpu *cpu = ppc_registers(machine_cpu(guest.machine)), before = *cpu;
    for (unsigned i = 0; i < 12; i++) {
        unsigned number = below(32);
        cpu->gpr[number] = any_gekko_value();
        cpu->fpr[number].ps0 = any_float();
    }
    cpu->pc = 0x80000000 + CODE;
    cpu->msr = PPC_MSR_IR | PPC_MSR_DR | PPC_MSR_FP;
    if (one_in(4)) {
        unsigned spr = any_spr();
        cpu->spr[spr] = any_gekko_value();
        cpu->msr ^= any_word() & (PPC_MSR_DR | PPC_MSR_PR | PPC_MSR_EE | PPC_MSR_FE0 | PPC_MSR_IP);
    }
    if (one_in(8)) {
        /* Both hashes of page 0 in segment 0 lead to this entry. */
        cpu->spr[PPC_SDR1] = any_address() & 0xFFFF0000;
        store_words(cpu->spr[PPC_SDR1], (uint32_t[]){1U << 31, any_gekko_value() >> 1 | 2}, 2);
    }
    run_awhile();
    memcpy(&cpu->spr[PPC_IBAT0U], &before.spr[PPC_IBAT0U], 48 * sizeof *cpu->spr);
}

const GuestPlan plan_gekko = {
    .moves = {{60, run_gekko}, {3, guest_scribble}, {1, guest_end_frame}}};

/* The VR4300 */

static int64_t any_vr4300_value(void) {
    static const uint32_t places[] = {0x80000000 + CODE, 0xA4000000, 0xA4040000, 0xA4100000,
                                      0xA4300000,        0xA4600000, 0xA4800000, 0xA8000000,
                                      0xB0000000,        0xBFC007C0, 0xC0000000, 0};
    uint64_t high = one_in(8) ? any_word() : 0;
    uint32_t low = one_in(3)   ? any_word()
                   : one_in(2) ? any_of(places)
                               : any_address() | (one_in(2) ? 0x80000000 : 0xA0000000);
    return (int64_t)((uint64_t)(int32_t)low ^ high << 32);
}

static uint32_t any_vr4300_word(void) {
    static const uint32_t system[] = {0x40800000, 0x40800000, 0x40A00000, 0x42000002, 0x42000006};
    uint32_t operands = any_bits() & (one_in(2) ? UINT32_MAX : 0xFFFF0038);
    uint32_t word = encode(any_of(vr4300_encodings), operands);
    MipsInstruction in = mips_decode(word);
    if (in.name == MIPS_j || in.name == MIPS_jal)
        return word & 0xFC003FFF;
    if (in.name == MIPS_jr || in.name == MIPS_jalr)
        return one_in(64) ? word : 0;
    if (!one_in(6))
        return word;
    word = any_of(system);
    return word & 0xFF ? word : word | (operands & 0x1F0000) | below(32) << 11;
}

/* Zeros do nothing, and a stray jump would run through millions of them. */
static void prepare_vr4300(void) {
    enum { PIF_RAM = 0x1FC007C0, BRANCH_TO_ITSELF = 0x1000FFFF };
    for (uint32_t at = 0x400; at < guest.ram_size; at += 0x400)
        store_words(at - 8, &(uint32_t){BRANCH_TO_ITSELF}, 1);
    guest_write(PIF_RAM, 4, BRANCH_TO_ITSELF);
}

static void run_vr4300(void) {
    static const uint32_t skip[] = {0x401A7000, 0x275A0004, 0x409A7000, 0x42000018};
    uint32_t words[WORDS];
    for (uint32_t vector = 0; vector <= 0x180; vector += 0x80)
        store_words(vector, skip, COUNT_OF(skip));
    for (unsigned i = 0; i < WORDS; i++)
        words[i] = any_vr4300_word();
    store_words(CODE, words, WORDS);
    MipsCpu *cpu = mips_registers(machine_cpu(guest.machine));
    for (unsigned i = 0; i < 12; i++) {
        unsigned number = 1 + below(31);
        cpu->gpr[number] = any_vr4300_value();
        cpu->fpr[number].halves[0] = any_float();
    }
    cpu->pc = (one_in(8) ? 0xA0000000 : 0x80000000) + CODE;
    cpu->pc_rest = 0;
    cpu->cop0[MIPS_STATUS] = MIPS_STATUS_CU1 | (one_in(4) ? any_word() & 0x6440FFFF : 0);
    run_awhile();
}

const GuestPlan plan_vr4300 = {prepare_vr4300,
                               {{60, run_vr4300}, {3, guest_scribble}, {1, guest_end_frame}}};

/* The RSP */

enum { DMEM = 0x04000000, IMEM = 0x04001000, SP_STATUS = 0x04040010, SP_PC = 0x04080000 };

static uint32_t any_rsp_word(void) {
    uint32_t operands = any_bits();
    switch (below(8)) {
    case 0: return operands;
    case 1: return 0x40800000 | (operands & 0x1F7800);
    case 2: return 0x34000000 | (operands & 0x1F0000) | (any_word() & 0xFFFF);
    default: return rsp_encode(RSP_OP_none + 1 + below(RSP_OPS - RSP_OP_none - 1), operands);
    }
}

static void run_rsp(void) {
    uint32_t start = one_in(2) ? RSP_MEMORY_SIZE - 2 * WORDS : 0;
    for (uint32_t i = 0; i < WORDS; i++)
        guest_write(IMEM + (start + 4 * i) % RSP_MEMORY_SIZE, 4, any_rsp_word());
    fill_with_noise(console_rsp(guest.console)->dmem, one_in(8) ? RSP_MEMORY_SIZE : 0);
    guest_write(SP_PC, 4, start);
    guest_write(SP_STATUS, 4, 1);
    guest_run_ticks(one_in(16) ? 100 * TICKS : TICKS);
    guest_write(SP_STATUS, 4, 2);
}

const GuestPlan plan_rsp = {.moves = {{60, run_rsp}, {3, guest_scribble}, {2, guest_end_frame}}};

/* The DSP */

enum { TO_DSP = 0x0C005000, TO_CPU = 0x0C005006, DSP_CONTROL = 0x0C00500A, START_UP = 0x01000000 };

static uint8_t *add_dsp_instruction(uint8_t *at) {
    static const uint8_t ports[] = {0xC9, 0xCB, 0xCD, 0xCE, 0xCF, 0xFB, 0xFD};
    uint16_t first = any_bits(), second = any_word();
    const DspRow *row = &dsp_rows[below(DSP_FIRST_EXTENSION)];
    unsigned port = one_in(2) ? any_of(ports) : 0xD1 + below(15), size = dsp_row_size(row);
    if (one_in(4)) {
        /* A write to a port, or a read of it. */
        size = one_in(3) ? 1 : 2;
        first = (size == 2 ? 0x1600 : 0x2000) | port;
    } else {
        first = (first & ~dsp_row_bits(row, "01")) | dsp_row_bits(row, "1");
    }
    store_be32(at, (uint32_t)first << 16 | second);
    return at + 2 * size;
}

static void run_dsp(void) {
    uint8_t code[4 * (WORDS + 1)] = {0x00, 0x92, 0x00, 0xFF}, *end = code + 4;
    for (unsigned i = 0; i < WORDS; i++)
        end = add_dsp_instruction(end);
    guest_store(START_UP, (Bytes){code, end - code});
    guest_write(DSP_CONTROL, 2, 0x804);
    guest_write(DSP_CONTROL, 2, 0);
    guest_run_ticks(60000);
}

/* The ROM's own talk, which loads a program from anywhere, and what any program may be sent. */
static void send_mail(void) {
    static const uint32_t words[] = {0x80F3A001, 0x80F3A002, 0x80F3C002, 0x80F3B002, 0x80F3D001};
    if (one_in(8))
        guest_write(DSP_CONTROL, 2, one_in(2) ? 0x801 : any_word());
    for (unsigned half = 0; half < 2; half++) {
        guest_read(TO_CPU, 2);
        guest_write(TO_DSP, 4, !half ? any_of(words) : one_in(2) ? any_address() : any_word());
        guest_run_ticks(TICKS);
    }
}

const GuestPlan plan_dsp = {.moves = {{4, run_dsp}, {4, send_mail}, {1, guest_scribble}}};
