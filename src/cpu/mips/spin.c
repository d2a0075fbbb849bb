/* Waiting loops that are too long to recognise by their text: they call functions, turn interrupts
 * off and on, and watch the clock for a timeout.
 *
 * An instruction that reads a device or COP0 at a steady beat is a suspect, and the next round is
 * run here and watched. If all that the round read before writing it is still the same at the end,
 * save what it made from Count, the next would do the same, and so the CPU sleeps until the next
 * event. Every tier brings such instructions to mips_step, so all sleep alike. */
#include "cpu/mips/internal.h"

enum {
    LONGEST_ROUND = 1024, /* In ticks. */
    STEADY_ROUNDS = 2,
    MOST_WORDS = 64,
    BACK_OFF = 8,
    LONGEST_WAIT = 1 << 12, /* In rounds. */
    /* A loop that watches the clock oversleeps by at most this share of its wait so far. */
    OVERSLEEP_SHARE = 32,
    SHORTEST_SLEEP = 1024,
};

typedef struct Word {
    uint32_t physical, before;
    bool is_input, is_timed;
} Word;

struct MipsRound {
    RegisterSet inputs, written;
    RegisterSet timed; /* They hold something made from Count. */
    Word words[MOST_WORDS];
    unsigned word_count;
    bool reads_time, works;
};

static Word *find_word(Mips *mips, MipsRound *round, uint32_t physical, bool is_input) {
    for (Word *word = round->words; word < round->words + round->word_count; word++)
        if (word->physical == physical)
            return word;
    round->works |= round->word_count == MOST_WORDS;
    round->word_count -= round->word_count == MOST_WORDS;
    Word *word = &round->words[round->word_count++];
    *word = (Word){physical, load_be32(mips->base.ram + physical), is_input, false};
    return word;
}

/* Yields whether the value that is moved is made from Count. */
static bool watch_access(Mips *mips, MipsRound *round, const MipsInstruction *in, bool timed) {
    unsigned size = in->row->detail & MIPS_SIZE;
    bool store = in->kind == MIPS_STORE, whole = size >= 4 && !(in->row->detail & MIPS_PARTIAL);
    uint32_t address = mips->core.cpu.gpr[in->rs_field] + (int16_t)in->word;
    uint32_t physical = mips_locate(&mips->base, address & -MAX(size, 4U), false);
    if (physical == CPU_NOWHERE) {
        round->works |= store;
        return false;
    }
    for (uint32_t at = physical; at < physical + size; at += 4) {
        Word *word = find_word(mips, round, at, !(store && whole));
        if (store)
            word->is_timed = timed;
        timed |= word->is_timed;
    }
    return timed;
}

void mips_watch_round(Mips *mips, const MipsDecoded *decoded) {
    MipsRound *round = mips->round;
    const MipsInstruction *in = &decoded->in;
    Effects effects = decoded->effects;
    bool timed = set_any(effects.reads & round->timed);
    if (in->name == MIPS_mfc0) {
        timed = in->rd_field == MIPS_COUNT;
        round->reads_time |= timed;
        round->works |= in->rd_field == MIPS_RANDOM;
    } else if (in->kind == MIPS_SYSTEM || in->row->detail & (MIPS_FLOATING | MIPS_PRIVILEGED)) {
        round->works |= in->name != MIPS_mtc0 || in->rd_field != MIPS_STATUS;
    } else if (mips_is_access(in)) {
        timed = watch_access(mips, round, in, timed);
    }
    round->inputs |= effects.reads & ~round->written;
    round->written |= effects.writes;
    round->timed = timed ? round->timed | effects.writes : round->timed & ~effects.writes;
}

void mips_spoil_round(Mips *mips) {
    if (mips->round)
        mips->round->works = true;
}

static bool is_unchanged(const Mips *mips, const MipsRound *round, const MipsCpu *before) {
    const MipsCpu *now = &mips->core.cpu;
    set_each(r, round->inputs & ~round->timed) {
        if (r < 32             ? now->gpr[r] != before->gpr[r]
            : r == MIPS_REG_HI ? now->hi != before->hi
                               : now->lo != before->lo)
            return false;
    }
    for (const Word *word = round->words; word < round->words + round->word_count; word++)
        if (word->is_input && !word->is_timed &&
            word->before != load_be32(mips->base.ram + word->physical))
            return false;
    return now->cop0[MIPS_STATUS] == before->cop0[MIPS_STATUS];
}

/* Runs until the suspect has run again, and sleeps if that changed nothing. */
static CpuExit try_round(Mips *mips, CpuExit exit) {
    MipsSpin *spin = &mips->core.cpu.spin;
    MipsCpu before = mips->core.cpu;
    MipsRound round;
    round.inputs = round.written = round.timed = SET_NONE;
    round.word_count = round.reads_time = round.works = 0;
    mips->round = &round;
    uint64_t end = cpu_now(&mips->base) + spin->period;
    const uint32_t *pc = mips->base.pc, start = *pc;
    while (cpu_now(&mips->base) < end && !round.works && !(exit.pc & CPU_EXIT_STOP))
        exit = mips_step_once(mips, exit.left, *pc);
    mips->round = NULL;
    spin->seen = cpu_now(&mips->base);
    if (exit.pc & CPU_EXIT_STOP)
        return exit;
    if (*pc != start || round.works || !is_unchanged(mips, &round, &before)) {
        spin->wait = spin->patience = MIN(spin->patience * BACK_OFF + STEADY_ROUNDS, LONGEST_WAIT);
        return (CpuExit){exit.left, *pc | CPU_EXIT_GENERAL};
    }
    spin->slept = mips->base.core.idle = true;
    spin->patience = 0;
    if (round.reads_time)
        mips->base.longest_sleep =
            MAX((spin->seen - spin->since) / OVERSLEEP_SHARE, SHORTEST_SLEEP);
    return (CpuExit){exit.left, *pc | CPU_EXIT_STOP};
}

CpuExit mips_note_poll(Mips *mips, uint32_t pc, CpuExit exit) {
    MipsSpin *spin = &mips->core.cpu.spin;
    uint64_t now = cpu_now(&mips->base);
    if (spin->slept) /* As if it had just been round. */
        spin->seen = now - (pc == spin->pc ? spin->period : 0);
    spin->slept = false;
    uint64_t period = now - spin->seen;
    if (period > LONGEST_ROUND) {
        *spin = (MipsSpin){.seen = now, .since = now, .pc = pc};
    } else if (pc == spin->pc) {
        spin->seen = now;
        if (period != spin->period)
            spin->wait = MAX(spin->wait, STEADY_ROUNDS);
        spin->period = period;
        if (!spin->wait)
            return try_round(mips, exit);
        spin->wait--;
    }
    return exit;
}
