/* Functions, and the control flow in and between them. A function calls only those before it. */
#include "recomp/generator.h"

#include "recomp/emit/emit.h"

enum {
    FUNCTIONS = 12,
    SEQUENCE_LENGTH = 8,
    PLACES = 97, /* For functions; a prime, so that any stride visits them all. */
    PLACE_SIZE = 0x1000,
    DEAREST_CALL = 1500, /* In instructions run. */
    FRAME_SIZE = 64,
    SAVED_FPR = 32,
    SAVED_GPRS = 40,
    CASES = 8,
};

typedef struct Writer {
    Generator g;
    char *text;
    size_t size;
    unsigned functions, stride;
    double costs[PLACES];
} Writer;

/* A faulting access goes again, to the scratch area. The decrementer's handler writes below the
 * stack pointer, and turns floating point off as a kernel that switches it lazily does. */
static const char handlers[] =
    ".org 0x300; addi r11,r2,0x1810; rfi\n"
    ".org 0x600; addi r11,r2,0x1810; rfi\n"
    ".org 0x700; mtspr 272,r3; mfspr r3,26; addi r3,r3,4; mtspr 26,r3; mfspr r3,272; rfi\n"
    ".org 0x800; mtspr 272,r3; mfspr r3,27; ori r3,r3,0x2000; mtspr 27,r3; mfspr r3,272; rfi\n"
    ".org 0x900; mtspr 272,r3; rlwinm r3,r1,0,4,31; stw r14,-56(r3); stw r16,-48(r3)\n"
    "    mfspr r3,27; rlwinm r3,r3,0,19,17; mtspr 27,r3\n"
    "    rlwinm r3,r16,0,22,31; mtspr 22,r3; mfspr r3,272; rfi\n"
    ".org 0xC00; addi r16,r16,1; rfi";

static RegisterSet passed(void) {
    return set_of(3) | set_of(4) | set_of(PPC_PS0 + 1);
}

/* Second lanes are left out, as few compilers preserve them. r11 and r12 are set before any use. */
static RegisterSet kept(void) {
    return (backend_convention(backend_for(&ppc_model))->preserved &
            ~(RegisterSet){0, ~0ULL << 32}) |
           set_of(11) | set_of(12);
}

static void put_block(Writer *w, unsigned depth);

static void put_selector(Generator *g) {
    generator_put(g, "lwz r12,%u(r2)", AREA_SELECTORS + 4 * generator_below(g, AREA_SIZE / 4));
}

/* An index in r12, whose upper values are rare. */
static void put_index(Generator *g, unsigned count) {
    put_selector(g);
    generator_put(g, "andi. r11,r14,%u; xor r12,r12,r11; andi. r12,r12,%u",
                  generator_below(g, count), count - 1);
}

static void put_if(Writer *w, unsigned depth) {
    Generator *g = &w->g;
    unsigned other = g->labels++, end = g->labels++, bit = generator_below(g, 8);
    if (generator_below(g, 2)) {
        random_define(g, set_of(PPC_CR0 + bit));
        generator_put(g, "bc %u,%u,L%u", generator_below(g, 2) ? 4 : 12, bit, other);
    } else {
        put_selector(g);
        generator_put(g, "cmpwi cr0,r12,0; beq L%u", other);
    }
    RegisterSet before = g->routine.defined;
    put_block(w, depth);
    RegisterSet first = g->routine.defined;
    g->routine.defined = before;
    bool has_else = generator_below(g, 2);
    generator_put(g, has_else ? "b L%2$u; L%1$u:" : "L%u:", other, end);
    if (has_else)
        put_block(w, depth);
    generator_put(g, "L%u:", end);
    g->routine.defined &= first;
}

static void put_loop(Writer *w, unsigned depth) {
    Generator *g = &w->g;
    Routine *routine = &g->routine;
    bool counts = !routine->calls && !routine->counting,
         is_long = !routine->loops && !generator_below(g, 12);
    if (!counts && (!routine->has_frame || routine->loops == 2))
        return;
    unsigned top = g->labels++, test = g->labels++, counter = 28 + routine->loops % 2;
    unsigned rounds = is_long ? 400 : 2 + generator_below(g, 4);
    if (counts)
        generator_put(g, "li r12,%u; mtctr r12", rounds);
    else
        generator_put(g, generator_below(g, 2) ? "li r%u,%u; b L%u" : "li r%u,%u", counter, rounds,
                      test);
    routine->defined &= routine->calls ? kept()
                        : is_long      ? ~(RegisterSet){0, UINT32_MAX >> 1}
                                       : SET_ALL;
    routine->defined |= counts ? set_of(PPC_REG_CTR) : SET_NONE;
    Routine outer = *routine;
    routine->counting |= counts;
    routine->loops += !counts;
    routine->repeats *= rounds;
    generator_put(g, "L%u:", top);
    put_block(w, is_long ? 0 : depth);
    random_define(g, outer.defined);
    if (counts)
        generator_put(g, "L%u: bdnz L%u", test, top);
    else
        generator_put(g, "L%u: addic. r%u,r%u,-1; bgt L%u", test, counter, counter, top);
    outer.cost = routine->cost;
    *routine = outer;
}

/* The table holds addresses, or offsets from itself. */
static void put_switch(Writer *w) {
    Generator *g = &w->g;
    unsigned table = g->labels++, end = g->labels++, first = g->labels;
    unsigned count = 4 + generator_below(g, CASES - 3),
             distinct = 2 + generator_below(g, count - 1);
    bool relative = generator_below(g, 2);
    g->labels += distinct;
    put_index(g, CASES);
    generator_put(g,
                  "cmplwi cr0,r12,%u; bgt L%u; rlwinm r12,r12,2,0,29; la r11,L%u; lwzx r12,r11,r12",
                  count - 1, end, table);
    generator_put(g, "%s; mtctr r12; bctr; L%u:", relative ? "add r12,r12,r11" : "", table);
    for (unsigned i = 0; i < count; i++)
        generator_put(g, relative ? ".long L%u-L%u" : ".long L%u", first + i % distinct, table);
    RegisterSet before = g->routine.defined, after = before;
    for (unsigned i = 0; i < distinct; i++) {
        g->routine.defined = before & after;
        generator_put(g, "L%u:", first + i);
        put_block(w, 0);
        after &= g->routine.defined;
        if (generator_below(g, 4))
            generator_put(g, "b L%u", end);
    }
    generator_put(g, "L%u:", end);
    g->routine.defined = after;
}

/* The first function is cheap. */
static unsigned any_callee(Writer *w) {
    unsigned callee = generator_below(&w->g, w->functions);
    while (callee && w->costs[callee] * w->g.routine.repeats > DEAREST_CALL)
        callee--;
    w->g.routine.cost += w->costs[callee] * w->g.routine.repeats;
    return callee;
}

/* Leaves one of four functions in r12. */
static void put_function_pointer(Writer *w) {
    Generator *g = &w->g;
    unsigned table = g->labels++, after = g->labels++;
    generator_put(g, "b L%u; L%u:", after, table);
    for (unsigned i = 0; i < 4; i++)
        generator_put(g, ".long F%u", any_callee(w));
    generator_put(g, "L%u:", after);
    put_index(g, 4);
    generator_put(g, "rlwinm r12,r12,2,0,29; la r11,L%u; lwzx r12,r11,r12", table);
}

static void put_call(Writer *w) {
    Generator *g = &w->g;
    unsigned choice = generator_below(g, 8), end = g->labels++;
    random_define(g, passed());
    if (choice < 2) {
        put_function_pointer(w);
        generator_put(g, choice ? "mtctr r12; bctrl" : "mtlr r12; blrl");
    } else if (choice == 2 && g->routine.repeats == 1 && g->routine.cost < 200) {
        generator_put(g, "addic. r18,r18,-1; blt L%u; bl F%u; L%u:", end, w->functions, end);
    } else if (choice == 3) {
        generator_put(g, "andi. r12,r14,1; beq L%u; bl F%u; L%u:", end, any_callee(w), end);
    } else {
        generator_put(g, "bl F%u", any_callee(w));
    }
    RegisterSet floats = {0, UINT64_MAX}; /* A result is of one kind or the other. */
    g->routine.defined = kept() | (passed() & (generator_below(g, 2) ? floats : ~floats));
}

static void put_block(Writer *w, unsigned depth) {
    Generator *g = &w->g;
    for (unsigned count = 2 + generator_below(g, 3 + 3 * depth); count--;) {
        unsigned choice = generator_below(g, 20);
        if (depth && choice < 2)
            put_if(w, depth - 1);
        else if (depth && choice < 4)
            put_loop(w, depth - 1);
        else if (depth && choice == 4 && !g->routine.counting)
            put_switch(w);
        else if (choice >= 17 && g->routine.calls && g->routine.repeats < 100)
            put_call(w);
        else if (choice == 16)
            random_observe(g);
        else
            random_any_instruction(g);
    }
}

static void put_prologue(Generator *g) {
    const Routine *routine = &g->routine;
    generator_put(g, "stwu r1,-%u(r1)", FRAME_SIZE);
    if (routine->calls)
        generator_put(g, "mflr r12; stw r12,%u(r1)", FRAME_SIZE + 4);
    generator_put(g, "stw r17,%u(r1); stmw r28,%u(r1)", SAVED_GPRS, SAVED_GPRS + 4);
    if (routine->float_share)
        generator_put(g, "stfd f31,%u(r1); stfd f1,8(r1); stfs f1,16(r1); stfs f1,20(r1)",
                      SAVED_FPR);
    else
        generator_put(g, "stw r3,8(r1); stw r4,12(r1); stw r14,16(r1); stw r16,20(r1)");
    generator_put(g, "stw r3,24(r1); stw r4,28(r1)");
    if (routine->has_frame_pointer)
        generator_put(g, "mr r31,r1");
    if (routine->lends_frame)
        generator_put(g, "addi r17,r1,%u", LOCALS);
}

static void put_epilogue(Generator *g) {
    const Routine *routine = &g->routine;
    unsigned base = routine->has_frame_pointer ? 31 : 1;
    generator_put(g, "lwz r12,%u(r%u); add r16,r16,r12", LOCALS + 4 * generator_below(g, 6), base);
    if (routine->float_share)
        generator_put(g, "lfd f31,%u(r%u)", SAVED_FPR, base);
    if (routine->calls)
        generator_put(g, "lwz r12,%u(r%u); mtlr r12", FRAME_SIZE + 4, base);
    generator_put(g, "lwz r17,%u(r%u)", SAVED_GPRS, base);
    if (routine->has_frame_pointer)
        generator_put(g, "addi r11,r31,%u; lmw r28,%d(r11); mr r1,r11", FRAME_SIZE,
                      SAVED_GPRS + 4 - FRAME_SIZE);
    else
        generator_put(g, "lmw r28,%u(r1); %s", SAVED_GPRS + 4,
                      generator_below(g, 4) ? "addi r1,r1,64" : "lwz r1,0(r1)");
}

static void begin_function(Writer *w, bool calls) {
    Generator *g = &w->g;
    bool has_frame = calls || generator_below(g, 2);
    g->routine = (Routine){
        .calls = calls,
        .has_frame = has_frame,
        .has_frame_pointer = has_frame && !generator_below(g, 3),
        .lends_frame = has_frame && !generator_below(g, 3),
        .float_share = generator_below(g, 3) * 3,
        .defined = kept() | passed() | set_of(PPC_REG_LR),
        .repeats = 1,
    };
    generator_put(g,
                  ".org %#x; F%u:", RIG_CODE + PLACE_SIZE * (1 + w->functions * w->stride % PLACES),
                  w->functions);
    if (!generator_below(g, 6))
        generator_put(g, "andi. r12,r14,2; beqlr");
    if (has_frame)
        put_prologue(g);
}

static void end_function(Writer *w, bool may_jump) {
    Generator *g = &w->g;
    unsigned choice = may_jump ? generator_below(g, 8) : 8;
    random_observe(g);
    random_define(g, passed() | set_of(PPC_PS0 + 31));
    if (g->routine.has_frame)
        put_epilogue(g);
    if (choice == 0)
        put_function_pointer(w);
    if (choice == 1)
        generator_put(g, "b F%u", any_callee(w));
    else
        generator_put(g, choice ? "blr" : "mtctr r12; bctr");
    w->costs[w->functions++] = g->routine.cost;
}

static void begin_program(Writer *w, uint64_t seed) {
    *w = (Writer){.g.seed = {0x330E, (unsigned short)seed, (unsigned short)(seed >> 16)}};
    w->g.out = open_memstream(&w->text, &w->size);
    w->stride = 1 + generator_below(&w->g, PLACES - 1);
}

/* Each round calls every function, but the dear ones only now and then. */
static char *end_program(Writer *w) {
    Generator *g = &w->g;
    generator_put(g, "%s; .org %#x; la r15,%#x; addi r17,r2,%u", handlers, RIG_CODE, RIG_PIPE,
                  AREA_SCRATCH);
    generator_put(g, "li r3,99; mtspr 22,r3; mfmsr r3; ori r3,r3,0x8000; mtmsr r3; round:");
    for (unsigned i = 0; i < w->functions; i++) {
        unsigned skip = g->labels++;
        g->routine.defined = kept();
        if (w->costs[i] > DEAREST_CALL)
            generator_put(g, "andi. r12,r14,0x1C; bne L%u", skip);
        random_define(g, passed());
        generator_put(g, "li r18,3; lfs f31,%u(r2); bl F%u; add r16,r16,r3; L%u:", AREA_SINGLES, i,
                      skip);
    }
    generator_put(g, "stw r16,%u(r2); addi r14,r14,1; b round", AREA_SCRATCH + 2 * AREA_SIZE);
    fclose(g->out);
    return w->text;
}

char *random_sequences(uint64_t seed) {
    Writer w;
    begin_program(&w, seed);
    PpcName deck[PPC_NAMES] = {0};
    unsigned count = 0;
    for (PpcName name = 0; name < PPC_NAMES; name++) {
        if (!random_row_is_plain(name))
            continue;
        unsigned place = generator_below(&w.g, ++count);
        deck[count - 1] = deck[place];
        deck[place] = name;
    }
    while (count) {
        begin_function(&w, false);
        for (unsigned i = 0; i < SEQUENCE_LENGTH && count; i++) {
            random_instruction(&w.g, deck[--count]);
            if (!generator_below(&w.g, 3))
                random_observe(&w.g);
        }
        end_function(&w, false);
    }
    return end_program(&w);
}

char *random_program(uint64_t seed) {
    Writer w;
    begin_program(&w, seed);
    for (unsigned i = 0; i < FUNCTIONS; i++) {
        begin_function(&w, i > 1 && generator_below(&w.g, 4));
        put_block(&w, i ? 2 : 0);
        end_function(&w, i);
    }
    return end_program(&w);
}
