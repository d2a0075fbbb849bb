/* Single instructions with random operands, from the table's encodings. */
#include "recomp/generator.h"

#include "base/field.h"
#include "fpu/fpu_test.h"

#include <string.h>

enum { BASE = 11, INDEX = 12, PIPE = 15, LENT = 17 };

unsigned generator_below(Generator *g, unsigned limit) {
    return random_below(g->seed, limit);
}

void generator_put(Generator *g, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(g->out, format, arguments);
    va_end(arguments);
    fputc('\n', g->out);
    for (const char *at = format; at; at = strchr(at + 1, ';'))
        g->routine.cost += g->routine.repeats;
}

static unsigned any_gpr(Generator *g) {
    static const uint8_t pool[] = {0, 3, 3, 4, 4, 5, 6, 7, 10, 26, 27};
    return pool[generator_below(g, sizeof pool)];
}

static unsigned any_fpr(Generator *g) {
    static const uint8_t pool[] = {0, 1, 1, 2, 3, 4, 31};
    return pool[generator_below(g, sizeof pool)];
}

static unsigned any_offset(Generator *g, unsigned area, unsigned size) {
    return area + size * generator_below(g, AREA_SIZE / size);
}

static RegisterSet define(Generator *g, unsigned r) {
    if (r < PPC_CR0) {
        generator_put(g, "lwz r%u,%u(r2)", r, any_offset(g, AREA_INTEGERS, 4));
    } else if (r < PPC_PS0) {
        generator_put(g, "cmpw cr%u,r16,r14", r % 32 / 4);
        return (RegisterSet){0xFULL << (r & ~3U)};
    } else if (r < PPC_REG_LR) {
        generator_put(g, generator_below(g, 2) ? "lfs f%u,%u(r2)" : "psq_l f%u,%u(r2),0,0", r % 32,
                      any_offset(g, AREA_SINGLES, 4));
        return set_of(PPC_PS0 + r % 32) | set_of(PPC_PS1 + r % 32);
    } else {
        generator_put(g, r == PPC_REG_LR    ? "mtlr r16"
                         : r == PPC_REG_CTR ? "mtctr r16"
                                            : "addc r16,r16,r14");
    }
    return set_of(r);
}

void random_define(Generator *g, RegisterSet registers) {
    set_each(r, registers) {
        if (!set_has(g->routine.defined, r))
            g->routine.defined |= define(g, r);
    }
}

static void observe(Generator *g, unsigned r) {
    if (!set_has(g->routine.defined, r))
        return;
    if (r < PPC_CR0) {
        generator_put(g, "xor r16,r16,r%u; mulli r16,r16,33", r);
    } else if (r < PPC_PS0) {
        generator_put(g, "bc 4,%u,L%u; addi r16,r16,77; L%u:", r % 32, g->labels, g->labels);
        g->labels++;
    } else if (r < PPC_PS1) {
        generator_put(g, "stfd f%u,%u(r2)", r % 32, any_offset(g, AREA_SCRATCH, 8));
    } else if (r < PPC_REG_LR) {
        generator_put(g, "ps_merge11 f13,f%u,f%u; stfs f13,%u(r2)", r % 32, r % 32,
                      any_offset(g, AREA_SCRATCH, 4));
    } else {
        generator_put(g, "addze r16,r16");
    }
}

void random_observe(Generator *g) {
    observe(g, any_gpr(g));
    observe(g, generator_below(g, 2) ? PPC_CR0 + generator_below(g, 8) : PPC_REG_CA);
    if (g->routine.float_share)
        observe(g, (generator_below(g, 3) ? PPC_PS0 : PPC_PS1) + any_fpr(g));
}

static uint32_t any_operand(Generator *g, const Operand *operand) {
    static const uint16_t edges[] = {0, 1, 31, 0x7FFF, 0x8000, 0xFFFF};
    if (operand->name[0] == 'r')
        return any_gpr(g);
    if (operand->name[0] == 'f')
        return any_fpr(g);
    if (operand->name[0] == 'b' || operand->name[0] == 'c') /* Mostly CR0 and CR1. */
        return generator_below(g, (operand->name[0] == 'b' ? 8 : 2) << 2 * !generator_below(g, 4));
    return generator_below(g, 3) ? generator_below(g, 1 << 16)
                                 : edges[generator_below(g, COUNT_OF(edges))];
}

static uint32_t any_word(Generator *g, PpcName name) {
    const Row *row = table_row(name);
    uint32_t word = (uint32_t)row->encoding;
    const char *syntax = row->syntax;
    for (const Operand *o; (o = operand_next(ppc_operands, &syntax)); syntax += strlen(o->name))
        word = word_with_operand(word, o, any_operand(g, o));
    return word | (row->kind == PPC_INTEGER && row->detail & PPC_RC && !generator_below(g, 3));
}

typedef struct Place {
    unsigned base, offset;
} Place;

static Place data_place(Generator *g, const PpcInstruction *in, const PpcAccess *access) {
    unsigned area = access->store || !generator_below(g, 16) ? AREA_SCRATCH
                    : !ppc_is_floating(in)                   ? AREA_INTEGERS
                    : access->size == 8                      ? AREA_DOUBLES
                                                             : AREA_SINGLES;
    return (Place){2, any_offset(g, area, access->size == 8 ? 8 : ppc_is_floating(in) ? 4 : 1)};
}

static Place any_place(Generator *g, const PpcInstruction *in, const PpcAccess *access) {
    const Routine *routine = &g->routine;
    unsigned step = ppc_is_floating(in) || generator_below(g, 4) ? 4 : 1;
    unsigned near = step * generator_below(g, (LOCALS_SIZE - 8) / step + 1);
    unsigned choice = generator_below(g, 10);
    if (choice < 3 && routine->has_frame &&
        (routine->lends_frame || !(access->indexed || access->update)))
        return (Place){routine->has_frame_pointer ? 31 : 1, LOCALS + near};
    if (choice == 3)
        return (Place){LENT, near};
    if (choice == 4 && access->store)
        return (Place){PIPE, 0};
    if (choice != 5)
        return data_place(g, in, access);
    generator_put(g, "lwz r11,%u(r2)",
                  any_offset(g, access->store ? AREA_TARGETS : AREA_SOURCES, 4));
    return (Place){BASE, near & 8};
}

static uint32_t aim(Generator *g, uint32_t word) {
    PpcInstruction in = ppc_decode(word);
    PpcAccess access = ppc_access(&in);
    Place place = any_place(g, &in, &access);
    bool too_far = access.quantised && place.offset >= 1 << 11;
    if (place.base != BASE && (access.update || too_far)) {
        unsigned rest = 4 * generator_below(g, 5) - 8;
        generator_put(g, "addi r11,r%u,%d", place.base, (int)(place.offset - rest));
        place = (Place){BASE, rest};
    }
    word = field_set(word, FIELD(16, 5), place.base);
    if (access.quantised && generator_below(g, 2))
        word = field_set(word, access.indexed ? FIELD(7, 3) : FIELD(12, 3), 0);
    if (!access.indexed)
        return field_set(word, access.quantised ? FIELD(0, 12) : FIELD(0, 16), place.offset);
    generator_put(g, "li r12,%d", (int)place.offset);
    return field_set(word, FIELD(11, 5), INDEX);
}

static void put_word(Generator *g, uint32_t word) {
    PpcInstruction in = ppc_decode(word);
    Effects effects = ppc_effects(&in);
    random_define(g, effects.reads);
    generator_put(g, ".long %#x", word);
    g->routine.defined |= effects.writes;
    if (ppc_is_access(&in) && ppc_access(&in).update && in.a == BASE)
        generator_put(g, "add r16,r16,r11");
    if (in.name == PPC_fctiw || in.name == PPC_fctiwz) { /* Its NaN would spread to everything. */
        observe(g, PPC_PS0 + in.d);
        g->routine.defined &= ~effects.writes;
    }
}

static void put_bulk(Generator *g, PpcName name) {
    unsigned first = 26 + generator_below(g, 6), offset = any_offset(g, AREA_SCRATCH, 4);
    if (name == PPC_lmw || name == PPC_stmw)
        generator_put(g, "stmw r%u,%u(r2); lmw r%u,%u(r2)", first, offset, first, offset);
    else
        generator_put(g, "lwz r11,%u(r2); %s 0,r11", any_offset(g, AREA_TARGETS, 4),
                      table_row(name)->name);
}

bool random_row_is_plain(PpcName name) {
    return table_row(name)->kind < PPC_SYSTEM && name != PPC_mtmsr && name != PPC_mfmsr;
}

void random_instruction(Generator *g, PpcName name) {
    uint32_t word = any_word(g, name);
    PpcInstruction in = ppc_decode(word);
    bool borrows =
        (name == PPC_mtlr && !g->routine.calls) || (name == PPC_mtctr && g->routine.counting);
    if (borrows) {
        const char *which = name == PPC_mtlr ? "lr" : "ctr";
        generator_put(g, "mf%s r12; mt%s r16; mf%s r3; mt%s r12", which, which, which, which);
        g->routine.defined |= set_of(3);
    } else if (in.kind == PPC_BULK && name != PPC_mfcr && name != PPC_mtcrf) {
        put_bulk(g, name);
    } else {
        put_word(g, ppc_is_access(&in) ? aim(g, word) : word);
    }
}

static void put_system(Generator *g) {
    static const char *const idioms[] = {
        "sc",
        "sync",
        "tw 16,r16,r14",
        "mfmsr r12; rlwinm r12,r12,0,17,15; mtmsr r12; ori r12,r12,0x8000; mtmsr r12",
        "mfspr r12,22; add r16,r16,r12",
        "mfspr r12,917; xori r12,r12,0x100; mtspr 917,r12",
        "lwarx r12,0,r17; addi r12,r12,1; stwcx. r12,0,r17",
        "lswi r12,r17,3; add r16,r16,r12; stswi r16,r17,2",
    };
    generator_put(g, "%s", idioms[generator_below(g, COUNT_OF(idioms))]);
}

static bool suits(PpcName name, bool floating, bool access) {
    PpcInstruction in = ppc_decode((uint32_t)table_row(name)->encoding);
    return random_row_is_plain(name) && ppc_is_floating(&in) == floating &&
           ppc_is_access(&in) == access;
}

void random_any_instruction(Generator *g) {
    if (!generator_below(g, 80)) {
        put_system(g);
        return;
    }
    bool floating = generator_below(g, 8) < g->routine.float_share;
    bool access = generator_below(g, 5) < 2;
    PpcName name;
    do
        name = generator_below(g, PPC_NAMES);
    while (!suits(name, floating, access));
    random_instruction(g, name);
}
