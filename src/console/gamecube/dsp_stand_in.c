#include "base/log.h"
#include "console/gamecube/gamecube.h"

/* Mail, without the top bit. */
enum {
    MAIL_MASK = 0x7FFFFFFF,
    START_UP_DONE = 0x00544348,
    ROM_READY = 0x0071FEED,
    ROM_SET = 0x00F30000, /* With the name of one of the ROM's parameters in the low half. */
    ROM_START = 0x00F3D001,
    TASK_STARTED = 0x5CD10000,
    TASK_DONE = 0x5CD10003,
    TASK_REQUEST = 0x5CD10004,
    TASK_SWITCH = 0x4DD10001,
    TASK_TO_ROM = 0x4DD10002,
};

enum { REPLY_TICKS = GAMECUBE_TICKS_PER_SECOND / 20000 }; /* A guess. */

/* Big-endian words of a voice, which the CPU lays out in RAM for the mixer. */
enum { VOICE_SIZE = 64 };

static void copy_word(uint8_t *voice, unsigned to, unsigned from) {
    store_be32(voice + to, load_be32(voice + from));
}

/* Counts a voice's delay down, and returns how many of the samples are left to play. */
static uint32_t use_delay(uint8_t *delay, uint32_t samples) {
    uint32_t waiting = MIN(load_be32(delay), samples);
    store_be32(delay, load_be32(delay) - waiting);
    return samples - waiting;
}

/* ASND: a buffer in RAM and the one after it, at a frequency in hertz. */
static void advance_asnd(uint8_t *voice) {
    enum { DELAY = 4, STEP = 8, FLAGS = 10, AT = 12, END = 16, HERTZ = 20, PHASE = 28 };
    enum { NEXT = 36, NEXT_END = 40, START = 48 };
    enum { LOOPS = 1 << 8, PAUSED = 1 << 9, SAMPLES = 1024, RATE = 48000 };
    if (load_be16(voice + FLAGS) & PAUSED || !(load_be32(voice + AT) | load_be32(voice + NEXT)))
        return;
    uint64_t phase = load_be32(voice + PHASE) +
                     (uint64_t)use_delay(voice + DELAY, SAMPLES) * load_be32(voice + HERTZ);
    store_be32(voice + PHASE, phase % RATE);
    uint32_t at = load_be32(voice + AT), end = at ? load_be32(voice + END) : 0;
    uint64_t position = at + phase / RATE * load_be16(voice + STEP);
    if (position >= end) {
        uint32_t next = load_be32(voice + NEXT), size = load_be32(voice + NEXT_END) - next;
        bool loops = load_be16(voice + FLAGS) & LOOPS;
        uint64_t beyond = loops && size ? (position - end) % size : position - end;
        position = next && beyond < size ? next + beyond : 0;
        copy_word(voice, START, NEXT);
        copy_word(voice, END, NEXT_END);
        if (!loops)
            store_be64(voice + NEXT, 0);
    }
    store_be32(voice + AT, position);
}

/* AESND: a ring of samples, at a 16.16 ratio to the output's rate. */
static void advance_aesnd(uint8_t *voice) {
    enum { FIRST = 4, LAST = 8, AT = 12, RATIO = 22, PHASE = 26, DELAY = 36, FLAGS = 40 };
    enum { STEREO = 1 << 0, PAUSED = 1 << 3, MIXED = 1 << 20, RUNNING = 1 << 30, SAMPLES = 96 };
    uint32_t flags = load_be32(voice + FLAGS), first = load_be32(voice + FIRST);
    store_be32(voice + FLAGS, flags | MIXED);
    if ((flags & (PAUSED | RUNNING)) != RUNNING || !first)
        return;
    uint64_t phase = load_be16(voice + PHASE) +
                     (uint64_t)use_delay(voice + DELAY, SAMPLES) * load_be32(voice + RATIO);
    store_be16(voice + PHASE, phase);
    uint64_t position = load_be32(voice + AT) - first + (phase >> 16 << (flags & STEREO));
    store_be32(voice + AT, first + position % (load_be32(voice + LAST) - first + 1ULL));
}

typedef struct TaskCommand {
    uint32_t mail, operands, reply;
    void (*advance)(uint8_t *voice);
} TaskCommand;

/* A command with one operand gives the voice's address. */
static const TaskCommand task_commands[] = {
    {TASK_SWITCH, 10, TASK_STARTED, NULL},
    {TASK_TO_ROM, 0, ROM_READY, NULL},
    {0x00000123, 1, 0, NULL},
    {0x00000111, 0, TASK_REQUEST, advance_asnd}, /* The first voice, */
    {0x00000222, 0, TASK_REQUEST, advance_asnd}, /* the others, */
    {0x00000666, 0, TASK_REQUEST, NULL},         /* and the output. */
    {0x00000999, 0, TASK_DONE, NULL},
    {0x7ACE0080, 1, 0, NULL},
    {0x7ACE0010, 0, TASK_REQUEST, advance_aesnd},
    {0x7ACE0020, 0, TASK_REQUEST, advance_aesnd},
    {0x7ACE0100, 0, TASK_REQUEST, NULL},
    {0x7ACEDEAD, 0, TASK_DONE, NULL},
};

static void advance_voice(Gamecube *gamecube, const TaskCommand *command) {
    uint32_t address = gamecube->state.dsp.stand_in.voice_address;
    uint8_t *voice = gamecube_dma(gamecube, address, VOICE_SIZE);
    if (voice)
        command->advance(voice);
}

static void take_task_mail(Gamecube *gamecube, uint32_t mail) {
    DspStandIn *dsp = &gamecube->state.dsp.stand_in;
    const TaskCommand *command = task_commands, *end = command + COUNT_OF(task_commands);
    bool is_operand = dsp->operands_left;
    if (!is_operand)
        dsp->command = mail;
    while (command < end && command->mail != dsp->command)
        command++;
    if (command == end)
        return;
    dsp->operands_left = is_operand ? dsp->operands_left - 1 : command->operands;
    if (dsp->operands_left)
        return;
    if (command->operands == 1)
        dsp->voice_address = mail & DMA_ADDRESS_MASK;
    if (command->advance)
        advance_voice(gamecube, command);
    if (command->mail == TASK_TO_ROM)
        dsp->stage = DSP_STAGE_ROM;
    dsp->reply = command->reply;
}

static void take_rom_mail(DspStandIn *dsp, uint32_t mail) {
    if (!dsp->operands_left) {
        dsp->command = mail;
        dsp->operands_left = (mail & ~0xFFFFU) == ROM_SET;
        return;
    }
    dsp->operands_left = 0;
    if (dsp->command == ROM_START) {
        log_unimplemented("this program makes its sound on the DSP, so it will be silent");
        dsp->stage = DSP_STAGE_TASK;
        dsp->reply = TASK_STARTED;
    }
}

void dsp_stand_in_run(Gamecube *gamecube) {
    Dsp *dsp = &gamecube->state.dsp;
    DspStandIn *stand_in = &dsp->stand_in;
    if (dsp_halted(dsp) || stand_in->working)
        return;
    if (dsp->to_dsp.full && !stand_in->reply && stand_in->stage != DSP_STAGE_START_UP) {
        dsp->to_dsp.full = false;
        if (stand_in->stage == DSP_STAGE_ROM)
            take_rom_mail(stand_in, dsp->to_dsp.mail & MAIL_MASK);
        else
            take_task_mail(gamecube, dsp->to_dsp.mail & MAIL_MASK);
    }
    stand_in->working = stand_in->reply && !dsp->to_cpu.full;
    if (stand_in->working)
        gamecube_schedule(gamecube, EVENT_DSP, gamecube_now(gamecube) + REPLY_TICKS);
}

void dsp_stand_in_event(Gamecube *gamecube, uint64_t due) {
    (void)due;
    Dsp *dsp = &gamecube->state.dsp;
    dsp->stand_in.working = false;
    if (dsp_halted(dsp))
        return;
    dsp->to_cpu = (DspMailbox){dsp->stand_in.reply, true};
    dsp->stand_in.reply = 0;
    if (dsp->stand_in.stage == DSP_STAGE_TASK)
        dsp_raise(gamecube, DSP_MAIL_INTERRUPT);
    dsp_stand_in_run(gamecube);
}

void dsp_stand_in_restart(Gamecube *gamecube, bool from_rom) {
    gamecube_cancel(gamecube, EVENT_DSP);
    gamecube->state.dsp.stand_in =
        from_rom ? (DspStandIn){.stage = DSP_STAGE_ROM, .reply = ROM_READY}
                 : (DspStandIn){.stage = DSP_STAGE_START_UP, .reply = START_UP_DONE};
}
