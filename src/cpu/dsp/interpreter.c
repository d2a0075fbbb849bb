#include "cpu/dsp/internal.h"
#include "cpu/dsp/meaning.h"

#define D (operation->d)
#define S (operation->s)
#define T (operation->t)
#define C (operation->c)
#define I (operation->i)
#define NEXT (instruction->next)
#define LAST (instruction->target - 1)

#define CASE(name, operands, encoding, flow, ...)                                                  \
    case DSP_OP_##name: {                                                                          \
        __VA_ARGS__;                                                                               \
    } break;

/* NOLINTBEGIN(bugprone-branch-clone): some rows mean the same. */
DSP_INLINE void run_extension(DspStep *x, const DspOperation *operation) {
    switch (operation->row) { DSP_EXTENSION_ROWS(CASE) }
}

DSP_INLINE void run_main(DspStep *x, const DspInstruction *instruction) {
    const DspOperation *operation = &instruction->main;
    switch (operation->row) { DSP_ROWS(CASE) }
}
/* NOLINTEND(bugprone-branch-clone) */

typedef enum Outcome { WENT_ON, STOPPED, NEEDS_ATTENTION } Outcome;

DSP_INLINE Outcome run_instruction(DspChip *chip, unsigned *pc) {
    DspStep step = {.c = &chip->core, .h = &chip->core.hot}, *x = &step;
    const DspInstruction *instruction = &chip->decoded[dsp_code_index(*pc)];
    x->h->left--;
    if (instruction->extension.row != DSP_OP_none)
        run_extension(x, &instruction->extension);
    run_main(x, instruction);
    dsp_finish_extension(x);

    unsigned from = *pc;
    bool computed = x->taken && instruction->flow == DSP_INDIRECT;
    bool jumped = computed || (x->taken && instruction->flow == DSP_DIRECT);
    *pc = computed ? x->target & DSP_PC_MASK : x->taken ? instruction->target : instruction->next;
    if (!jumped && chip->decoded[dsp_code_index(*pc)].after_loop && dsp_repeats(x, *pc)) {
        *pc = DSP_LOOP_START;
        computed = true;
    }
    return x->attention ? NEEDS_ATTENTION : computed || *pc <= from ? STOPPED : WENT_ON;
}

/* Yields whether the last instruction asked for attention. */
static bool run(DspChip *chip, int32_t until, Outcome least) {
    unsigned pc = chip->core.pc;
    int32_t before = chip->core.hot.left;
    Outcome outcome;
    do
        outcome = run_instruction(chip, &pc);
    while (outcome < least || (outcome != NEEDS_ATTENTION && chip->core.hot.left > until));
    chip->core.pc = pc;
    chip->interpreted += before - chip->core.hot.left;
    return outcome == NEEDS_ATTENTION;
}

bool dsp_interpret(DspChip *chip, bool to_first_stop) {
    return run(chip, to_first_stop ? INT32_MAX : 0, STOPPED) || chip->core.hot.left <= 0;
}

bool dsp_step(DspChip *chip) {
    return run(chip, INT32_MAX, WENT_ON);
}
