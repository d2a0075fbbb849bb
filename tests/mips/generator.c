#include "mips/generator.h"

#include "base/field.h"
#include "cpu/mips/decode.h"

#include <string.h>

enum {
    AT = 1,
    V0,
    V1,
    A0,
    A1,
    T0 = 8,
    S0 = 16,
    COUNTER,
    POINTER,
    UNCACHED,
    PAGED,
    DEVICE,
    T9 = 25,
    K0,
    K1
};
enum { FUNCTIONS = 5, FUNCTION_SIZE = 0x1000, FRAME = 64, LOCALS = 32, CASES = 4 };
/* The data begins with numbers that are only read; the rest is written too. */
enum { NUMBERS = 512, SCRATCH = 512, TABLES = NUMBERS + SCRATCH + 64 };
enum { PAGED_BASE = 0x00400000, GENERAL_VECTOR = 0x180 };

static const uint8_t gprs[] = {V0, V1, A0, A1, T0, S0}, fprs[] = {0, 2, 4, 12, 20};

#define ENCODING(name, kind, encoding, ...) (uint32_t)(encoding),
static const uint32_t encodings[] = {MIPS_ROWS(ENCODING)};

typedef struct Generator {
    Rig *rig;
    unsigned seed, function;
    uint32_t pc, table;
    bool tame, in_loop;
} Generator;

static uint32_t below(Generator *g, uint32_t limit) {
    return rand_r(&g->seed) % limit;
}

static void put(Generator *g, uint32_t word) {
    store_be32(rig_at(g->rig, g->pc), word);
    g->pc += 4;
}

static void put_i(Generator *g, MipsName name, unsigned t, unsigned s, uint32_t immediate) {
    put(g, encodings[name] | s << 21 | t << 16 | (immediate & 0xFFFF));
}

static void put_r(Generator *g, MipsName name, unsigned d, unsigned s, unsigned t) {
    put_i(g, name, t, s, d << 11);
}

static void put_constant(Generator *g, unsigned r, uint32_t value) {
    put_i(g, MIPS_lui, r, 0, value >> 16);
    put_i(g, MIPS_ori, r, r, value);
}

static void put_jump(Generator *g, MipsName name, uint32_t target) {
    put(g, encodings[name] | target << 4 >> 6);
}

static void aim(Generator *g, uint32_t branch, uint32_t target) {
    store_be16(rig_at(g->rig, branch + 2), (target - branch - 4) / 4);
}

static unsigned any_gpr(Generator *g) {
    return below(g, 12) ? gprs[below(g, COUNT_OF(gprs))] : 0;
}

/* A word of the row with its operands chosen by its syntax. */
static uint32_t any_word(Generator *g, MipsName name) {
    uint32_t word = encodings[name];
    const Row *row = mips_decode(word | (name == MIPS_daddu || name == MIPS_sll ? 1 << 16 : 0)).row;
    const char *text = row->syntax + strcspn(row->syntax, " ");
    bool moves_word =
        name == MIPS_lwc1 || name == MIPS_swc1 || name == MIPS_mfc1 || name == MIPS_mtc1;
    for (const Operand *o; (o = operand_next(mips_operands, &text)); text += strlen(o->name)) {
        uint32_t value = below(g, 2) ? below(g, 1 << 16) : below(g, 8);
        if (o->type == MIPS_OPERAND_REGISTER)
            value = any_gpr(g);
        else if (o->type == MIPS_OPERAND_FPR)
            value = fprs[below(g, COUNT_OF(fprs))] + (!g->tame && !below(g, moves_word ? 2 : 8));
        word = field_set(word, o->field, value);
    }
    return word;
}

static bool can_fault(MipsName name) {
    MipsInstruction in = mips_decode(encodings[name]);
    return in.row->detail & (MIPS_SIZE | MIPS_PRIVILEGED) && in.kind == MIPS_INTEGER;
}

static void put_integer(Generator *g) {
    MipsName name;
    do
        name = below(g, MIPS_lb);
    while ((can_fault(name) && (g->tame || below(g, 4))) ||
           (mips_decode(encodings[name]).row->detail & (MIPS_LONG | MIPS_FLOATING) && below(g, 3)));
    put(g, any_word(g, name));
}

static void put_access(Generator *g) {
    static const uint8_t bases[] = {MIPS_SP, MIPS_SP, MIPS_GP,  MIPS_GP, MIPS_GP,
                                    POINTER, POINTER, UNCACHED, PAGED};
    MipsName name = MIPS_lb + below(g, MIPS_add_s - MIPS_lb);
    MipsInstruction in = mips_decode(encodings[name]);
    unsigned base = below(g, 60) ? bases[below(g, COUNT_OF(bases))] : DEVICE;
    uint32_t offset = base == MIPS_SP ? below(g, LOCALS) : NUMBERS + below(g, 24);
    if (!(in.row->detail & MIPS_PARTIAL) && (g->tame || below(g, 60)))
        offset &= -(in.row->detail & MIPS_SIZE);
    put(g, (any_word(g, name) & 0xFC1F0000) | base << 21 | offset);
}

static void put_arithmetic(Generator *g) {
    MipsName name = MIPS_add_s + below(g, MIPS_j - MIPS_add_s);
    bool converts = mips_decode(encodings[name]).kind >= MIPS_TO_WORD || name > MIPS_c_d;
    put(g, any_word(g, converts && below(g, 2) ? MIPS_add_s + below(g, 4) : name));
}

static void put_plain(Generator *g) {
    unsigned choice = below(g, 20);
    if (choice < 9)
        put_integer(g);
    else if (choice < 15)
        put_access(g);
    else if (choice < 17 && !g->tame)
        put_arithmetic(g);
    else
        put_i(g, MIPS_ldc1, fprs[below(g, COUNT_OF(fprs))], MIPS_GP, below(g, NUMBERS) & -8);
}

/* Operations on fresh numbers, all in one format. Their results are good for a store or a branch.
 */
static void put_calculation(Generator *g) {
    MipsName first = below(g, 3) ? MIPS_add_s : MIPS_add_d;
    for (size_t i = 0; i < COUNT_OF(fprs); i++)
        put_i(g, MIPS_ldc1, fprs[i], MIPS_GP, below(g, NUMBERS) & -8);
    for (unsigned count = 1 + below(g, 5); count--;)
        put(g, any_word(g, first + below(g, 3)));
    if (below(g, 2))
        put(g, any_word(g, first + MIPS_c_s - MIPS_add_s));
    else
        put(g, any_word(g, first + below(g, MIPS_c_s - MIPS_add_s)));
    put_i(g, MIPS_sdc1, fprs[below(g, COUNT_OF(fprs))], MIPS_GP,
          NUMBERS + (below(g, SCRATCH) & -8));
}

/* Gives a value to each register that a call leaves undefined. */
static void put_temporaries(Generator *g, unsigned from) {
    for (size_t i = 0; i < COUNT_OF(gprs); i++)
        if (gprs[i] != from && gprs[i] != S0)
            put_i(g, MIPS_xori, gprs[i], below(g, 2) ? from : S0, below(g, 1 << 16));
    for (size_t i = 0; i < COUNT_OF(fprs); i++)
        put_i(g, MIPS_ldc1, fprs[i], MIPS_GP, below(g, NUMBERS) & -8);
    put_r(g, MIPS_multu, 0, from, S0);
    put(g, encodings[MIPS_c_s] | 2 << 16 | 2);
}

static void put_statements(Generator *g, unsigned count, unsigned depth);

static void put_condition(Generator *g, unsigned depth) { // NOLINT(misc-no-recursion)
    MipsName name;
    do
        name = MIPS_beq + below(g, MIPS_syscall - MIPS_beq);
    while (name >= MIPS_bltzal && name <= MIPS_bgezall);
    uint32_t branch = g->pc;
    put(g, any_word(g, name));
    put_plain(g);
    put_statements(g, 1 + below(g, 3), depth + 1);
    aim(g, branch, g->pc);
}

static void put_loop(Generator *g, unsigned depth) { // NOLINT(misc-no-recursion)
    put_i(g, MIPS_addiu, COUNTER, 0, 2 + below(g, 12));
    uint32_t top = g->pc;
    g->in_loop = true;
    put_statements(g, 2 + below(g, 4), depth + 1);
    g->in_loop = false;
    put_i(g, MIPS_addiu, COUNTER, COUNTER, -1);
    put_i(g, below(g, 2) ? MIPS_bgtz : MIPS_bgtzl, 0, COUNTER, 0);
    aim(g, g->pc - 4, top);
    put_plain(g);
}

static void put_call(Generator *g) {
    unsigned callee = g->function + 1 + below(g, FUNCTIONS - 1 - g->function);
    if (below(g, 3)) {
        put_jump(g, MIPS_jal, RIG_CODE + callee * FUNCTION_SIZE);
    } else {
        put_constant(g, T9, RIG_CODE + callee * FUNCTION_SIZE);
        put_r(g, MIPS_jalr, MIPS_RA, T9, 0);
    }
    put_i(g, MIPS_addiu, below(g, 2) ? A0 : T9, any_gpr(g), 4);
    put_temporaries(g, V0);
}

static void put_switch(Generator *g) {
    uint32_t table = g->table, exits[CASES];
    g->table += 4 * CASES;
    put_i(g, MIPS_andi, AT, any_gpr(g), 4 * (CASES - 1));
    put_i(g, MIPS_lui, T9, 0, table >> 16);
    put_r(g, MIPS_addu, T9, T9, AT);
    put_i(g, MIPS_lw, T9, T9, table);
    put_r(g, MIPS_jr, 0, T9, 0);
    put_plain(g);
    for (unsigned i = 0; i < CASES; i++) {
        store_be32(rig_at(g->rig, table + 4 * i), g->pc);
        put_plain(g);
        exits[i] = g->pc;
        put(g, encodings[MIPS_b]);
        put_plain(g);
    }
    for (unsigned i = 0; i < CASES; i++)
        aim(g, exits[i], g->pc);
}

/* As a compiler converts to an unsigned number: it truncates by the rounding mode, and looks. */
static void put_status(Generator *g) {
    put_r(g, MIPS_cfc1, 31, 0, T9);
    put_i(g, MIPS_addiu, AT, 0, 1);
    put_r(g, MIPS_ctc1, 31, 0, AT);
    put_i(g, MIPS_ldc1, 0, MIPS_GP, below(g, NUMBERS) & -8);
    put(g, encodings[MIPS_cvt_w_s]);
    put_r(g, MIPS_cfc1, 31, 0, V0);
    put_r(g, MIPS_ctc1, 31, 0, T9);
}

static void put_statements(Generator *g, unsigned count,
                           unsigned depth) { // NOLINT(misc-no-recursion)
    while (count--) {
        unsigned choice =
            depth < 3 && g->pc % FUNCTION_SIZE < FUNCTION_SIZE / 4 ? below(g, 40) : 39;
        if (choice < 6) {
            put_condition(g, depth);
        } else if (choice < 9 && !g->in_loop) {
            put_loop(g, depth);
        } else if (choice < 12 && g->function + 1 < FUNCTIONS && !g->in_loop) {
            put_call(g);
        } else if (choice == 12) {
            put_switch(g);
        } else if (choice == 13 && !below(g, 3)) {
            put_status(g);
        } else if (choice < 16) {
            put_calculation(g);
        } else if (choice < 19) {
            put_i(g, MIPS_andi, POINTER, any_gpr(g), g->tame || below(g, 8) ? 0xF8 : 0xFC);
            put_r(g, MIPS_addu, POINTER, POINTER, MIPS_GP);
        } else {
            put_plain(g);
        }
    }
}

static void put_saves(Generator *g, MipsName whole, MipsName word) {
    put_i(g, whole, S0, MIPS_SP, LOCALS);
    put_i(g, word, COUNTER, MIPS_SP, LOCALS + 8);
    put_i(g, word, MIPS_RA, MIPS_SP, LOCALS + 12);
}

static void put_function(Generator *g) {
    g->pc = RIG_CODE + g->function * FUNCTION_SIZE;
    put_i(g, MIPS_addiu, MIPS_SP, MIPS_SP, -FRAME);
    put_saves(g, MIPS_sd, MIPS_sw);
    put_temporaries(g, A0);
    put_statements(g, 14, 0);
    for (size_t i = 0; i < COUNT_OF(gprs); i++)
        put_i(g, MIPS_sd, gprs[i], MIPS_GP, NUMBERS + 32 + 8 * (i + COUNT_OF(gprs) * g->function));
    put_saves(g, MIPS_ld, MIPS_lw);
    put_r(g, MIPS_jr, 0, MIPS_RA, 0);
    put_i(g, MIPS_addiu, MIPS_SP, MIPS_SP, FRAME);
}

/* Goes on unless the exception has this code. Yields the branch that skips what follows. */
static uint32_t put_case(Generator *g, MipsException exception) {
    put_r(g, MIPS_mfc0, MIPS_CAUSE, 0, K0);
    put_i(g, MIPS_andi, K0, K0, 0x7C);
    put_i(g, MIPS_xori, K0, K0, 4 * exception);
    put_i(g, MIPS_bne, 0, K0, 0);
    put(g, 0);
    return g->pc - 8;
}

static void put_return_with_fpu(Generator *g, bool on) {
    put_r(g, MIPS_mfc0, MIPS_STATUS, 0, K0);
    put_constant(g, K1, on ? MIPS_STATUS_CU1 : ~(uint32_t)MIPS_STATUS_CU1);
    put_r(g, on ? MIPS_or : MIPS_and, K0, K0, K1);
    put_r(g, MIPS_mtc0, MIPS_STATUS, 0, K0);
    put(g, encodings[MIPS_eret]);
}

static void put_kernel(Generator *g) {
    g->pc = RIG_RAM + GENERAL_VECTOR;
    uint32_t other = put_case(g, MIPS_INTERRUPT);
    put_r(g, MIPS_mfc0, MIPS_COUNT, 0, K0);
    put_i(g, MIPS_addiu, K0, K0, 1500 + below(g, 1000));
    put_r(g, MIPS_mtc0, MIPS_COMPARE, 0, K0);
    put_return_with_fpu(g, false);
    aim(g, other, g->pc);
    other = put_case(g, MIPS_UNUSABLE);
    put_return_with_fpu(g, true);
    aim(g, other, g->pc);
    other = put_case(g, MIPS_FLOAT);
    put_constant(g, K0, 0x01001004); /* It flushes, and has been inexact. */
    put_r(g, MIPS_ctc1, 31, 0, K0);
    aim(g, other, g->pc);
    /* What faulted in a slot is skipped with its branch. */
    put_r(g, MIPS_mfc0, MIPS_CAUSE, 0, K1);
    put_r(g, MIPS_mfc0, MIPS_EPC, 0, K0);
    put_i(g, MIPS_bltzl, 0, K1, 1);
    put_i(g, MIPS_addiu, K0, K0, 4);
    put_i(g, MIPS_addiu, K0, K0, 4);
    put_r(g, MIPS_mtc0, MIPS_EPC, 0, K0);
    put(g, encodings[MIPS_eret]);
}

static void put_start(Generator *g, MipsCpu *cpu) {
    cpu->pc = g->pc = RIG_CODE - FUNCTION_SIZE;
    put(g, encodings[MIPS_tlbwi]);
    put_i(g, MIPS_ori, K0, 0, 0x8001);
    put_r(g, MIPS_mfc0, MIPS_STATUS, 0, K1);
    put_r(g, MIPS_or, K0, K0, K1);
    put_r(g, MIPS_mtc0, MIPS_STATUS, 0, K0);
    uint32_t top = g->pc;
    put_i(g, MIPS_addiu, S0, S0, 0x2F1);
    put_jump(g, MIPS_jal, RIG_CODE);
    put_r(g, MIPS_xor, A0, S0, V0);
    put_jump(g, MIPS_j, top);
    put(g, 0);
    cpu->gpr[MIPS_SP] = (int32_t)RIG_STACK;
    cpu->gpr[MIPS_GP] = cpu->gpr[POINTER] = (int32_t)RIG_DATA;
    cpu->gpr[UNCACHED] = (int32_t)(RIG_DATA | 0xA0000000);
    cpu->gpr[DEVICE] = (int32_t)(RIG_DEVICE - 0x20000000);
    cpu->gpr[PAGED] = cpu->cop0[MIPS_ENTRY_HI] = PAGED_BASE;
    cpu->cop0[MIPS_ENTRY_LO0] = (RIG_DATA - RIG_RAM) >> 6 | 7; /* Writable, valid and global. */
    cpu->cop0[MIPS_ENTRY_LO1] = 1;
    cpu->cop0[MIPS_COMPARE] = 1000;
}

void random_mips_program(Rig *rig, uint64_t seed, bool tame) {
    Generator g = {.rig = rig, .seed = 2 * seed + tame, .table = RIG_DATA + TABLES, .tame = tame};
    MipsCpu *cpu = mips_registers(machine_cpu(rig->machine));
    cpu->cop0[MIPS_STATUS] = MIPS_STATUS_CU1 | (seed % 2 ? MIPS_STATUS_FR : 0);
    put_kernel(&g);
    put_start(&g, cpu);
    for (; g.function < FUNCTIONS; g.function++)
        put_function(&g);
    for (uint32_t at = 0; at < NUMBERS; at += 4) /* Ordinary as singles, and as doubles. */
        store_be32(rig_at(rig, RIG_DATA + at),
                   (below(&g, 2) << 31 | 0x3F000000) + below(&g, 1 << 25));
}

void random_mips_surprise(Rig *rig, uint64_t seed, bool tame) {
    static const uint32_t words[] = {0,          0x80000000, 0x7FC00000, 0x7FF80000, 0x7F7FFFFF,
                                     0x00800000, 0x00000001, 0x7F800000, 0x7FA00000, 0xFFFFFFFF};
    Generator g = {.seed = seed};
    for (unsigned i = 0; i < 6; i++)
        store_be32(rig_at(rig, RIG_DATA + (tame ? NUMBERS : 0) + (below(&g, NUMBERS) & -4)),
                   words[below(&g, COUNT_OF(words))]);
}
