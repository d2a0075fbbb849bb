/* What compilers' ways with the condition register and the second lanes say about a function. */
#include "recomp/ppc/backend.h"

/* mfcr usually serves to take one bit, which an rlwinm soon picks out in the same register. */
static void narrow_condition_read(Instruction *code, const Instruction *end) {
    unsigned r = ppc_decode(code->word).d;
    const Instruction *use = code + 1;
    while (use < end && !use->effects.opaque &&
           !set_has(use->effects.reads | use->effects.writes, r))
        use++;
    if (use == end)
        return;
    PpcInstruction in = ppc_decode(use->word);
    if (in.name == PPC_rlwinm && in.d == r && in.a == r && in.c == (in.word >> 1 & 31))
        code->effects.reads = set_of(PPC_CR0 + (in.c + in.b) % 32);
}

void ppc_refine(Function *function) {
    const Convention *convention = &ppc_backend.convention;
    RegisterSet conditions = {0}, pairs = {0}; /* That it restores. */
    array_each(block, &function->blocks) {
        Instruction *code = function->code.items + (block->code - function->code.items);
        for (const Instruction *end = code + block_length(block); code < end; code++) {
            PpcInstruction in = ppc_decode(code->word);
            if (in.name == PPC_mfcr)
                narrow_condition_read(code, end);
            if (in.name == PPC_mtcrf)
                conditions |= code->effects.writes;
            if (in.kind == PPC_QUANTISED_LOAD)
                pairs |= code->effects.writes;
        }
    }
    /* A prologue saves the whole condition register, but its epilogue restores only some fields. */
    if (set_any(conditions) && !set_any(conditions & ~convention->preserved))
        function->only_saved = (RegisterSet){~0ULL << PPC_CR0} & ~convention_inputs(convention);
    function->spoiled =
        function->writes & ~pairs & convention->preserved & (RegisterSet){0, ~0ULL << 32};
}
