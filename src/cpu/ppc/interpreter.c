/* The Gekko's interpreter. In an op, registers are byte offsets into PpcCpu, and FPRs twice their
 * number. */
#include "cpu/ppc/internal.h"
#include "cpu/ppc/meaning_access.h"

#include <string.h>

typedef PpcCore OwnCore;
#include "cpu/threaded.h"

#define BYTE(offset) ((uint8_t *)c)[offset]
#define GPR(offset) (*(uint32_t *)&BYTE(offset))
#define FPR(doubled) ((PpcFpr *)((double *)c->cpu.fpr + (doubled)))

/* Operands are read from a copy, since a store to a register might otherwise change the op. */
#define OPERANDS const Op o = *op
#define rD GPR(o.d)
#define rS GPR(o.d)
#define rA GPR(o.a)
#define rZ GPR(o.a)
#define rB GPR(o.b)
#define bD BYTE(o.d)
#define bA BYTE(o.a)
#define bB BYTE(o.b)
#define LT BYTE(o.d)
#define GT BYTE(o.d + 1)
#define EQ BYTE(o.d + 2)
#define UN BYTE(o.d + 3)
#define sLT BYTE(o.a)
#define sGT BYTE(o.a + 1)
#define sEQ BYTE(o.a + 2)
#define sUN BYTE(o.a + 3)
#define CA c->cpu.xer_ca
#define SO c->cpu.xer_so
#define OV c->cpu.xer_ov
#define LR c->cpu.lr
#define CTR c->cpu.ctr
#define SIMM o.immediate
#define UIMM o.immediate
#define HIGH o.immediate
#define MASK o.immediate
#define FIELDS o.immediate
#define SH o.b
#define FIRST o.d

__attribute__((noinline)) HANDLER(drain) {
    op++;
    CORE->left = LEFT;
    c->drain(c);
    limit = LIMIT(CORE->left);
    JUMP(op->run);
}

/* A handler that does an instruction by its try_ function, and goes on to `next`. */
#define RUN_THEN(handler, name, next)                                                              \
    HANDLER(handler) {                                                                             \
        PpcOutcome outcome = try_##name(c, op, limit, sites);                                      \
        if (UNLIKELY(outcome == PPC_DECLINED))                                                     \
            JUMP(step);                                                                            \
        if (UNLIKELY(outcome == PPC_PIPE_IS_FULL))                                                 \
            JUMP(drain);                                                                           \
        op++;                                                                                      \
        JUMP(next);                                                                                \
    }

#define ATTEMPT(name, ...)                                                                         \
    CPU_INLINE PpcOutcome try_##name(PpcCore *c, Op *op, intptr_t limit, uintptr_t sites) {        \
        OPERANDS;                                                                                  \
        uint32_t t;                                                                                \
        (void)c, (void)limit, (void)sites, (void)o, (void)sizeof t;                                \
        __VA_ARGS__;                                                                               \
    }                                                                                              \
    RUN_THEN(run_##name, name, op->run)

CPU_INLINE PpcOutcome record(PpcCore *c, int32_t result) {
    bool less = result < 0, greater = result > 0;
    memcpy(c->cpu.cr, (uint8_t[]){less, greater, result == 0, SO}, 4);
    return PPC_DONE;
}

#define INTEGER(name, kind, encoding, detail, syntax, ...)                                         \
    ATTEMPT(name, __VA_ARGS__; return PPC_DONE)                                                    \
    ATTEMPT(name##_and_record, __VA_ARGS__; return record(c, (int32_t)GPR(o.c)))
PPC_INTEGER_ROWS(INTEGER)

#define ACCESS(name, kind, encoding, detail, ...)                                                  \
    CPU_INLINE PpcOutcome try_##name(PpcCore *c, Op *op, intptr_t limit, uintptr_t sites) {        \
        OPERANDS;                                                                                  \
        uint32_t address = rZ + ((detail) & PPC_INDEXED ? rB : SIMM);                              \
        bool floating = (detail) & PPC_FLOATING || PPC_##kind >= PPC_QUANTISED_LOAD;               \
        void *data = floating ? (void *)FPR(o.d) : &rD;                                            \
        PpcOutcome outcome = ppc_try_##name(c, SITE, data, address, o.c);                          \
        if ((detail) & PPC_UPDATE && outcome != PPC_DECLINED)                                      \
            rA = address;                                                                          \
        return (void)limit, outcome;                                                               \
    }                                                                                              \
    RUN_THEN(run_##name, name, op->run)
PPC_MEMORY_ROWS(ACCESS)

#define FLOAT(name, kind, ...)                                                                     \
    ATTEMPT(name, void *d = PPC_##kind == PPC_COMPARE ? (void *)&LT : FPR(o.d);                    \
            return ppc_try_##name(c, d, FPR(o.a), FPR(o.b), FPR(o.c)))
#define BULK(name, kind, encoding, detail, syntax, ...) ATTEMPT(name, return (__VA_ARGS__))
PPC_FLOAT_ROWS(FLOAT)
PPC_BULK_ROWS(BULK)

/* Branches. `immediate` is the distance in ops, `a` the condition's bit, `b` the value that it must
 * have, and `c` holds these. */
enum {
    COUNTS = 1,
    ON_ZERO = 2,
    TESTS = 4,
    LINKS = 8,
    STOPS = 16,
    IDLES = 32,
    BY_LR = 64,
    BY_CTR = 128
};

CPU_INLINE bool is_taken(PpcCore *c, const Op *op, unsigned how) {
    bool counted = !(how & COUNTS) || (--CTR == 0) == !!(how & ON_ZERO);
    return counted && (!(how & TESTS) || BYTE(op->a) == op->b);
}

#define BRANCH(name, how)                                                                          \
    HANDLER(name) {                                                                                \
        unsigned flags = how;                                                                      \
        uint32_t target = (flags & BY_LR ? LR : CTR) & ~3U;                                        \
        if (flags & LINKS)                                                                         \
            LR = PC + 4;                                                                           \
        if (!is_taken(c, op, flags)) {                                                             \
            SITE->passed++;                                                                        \
            NEXT();                                                                                \
        }                                                                                          \
        SITE->taken++;                                                                             \
        Op *to = op + (int32_t)op->immediate;                                                      \
        if (flags & (BY_LR | BY_CTR)) {                                                            \
            if (flags & STOPS)                                                                     \
                CORE->count_target(c, PC, target);                                                 \
            to = OPS + target / 4;                                                                 \
            if (UNLIKELY(!to->run))                                                                \
                to->run = undecoded;                                                               \
        }                                                                                          \
        limit += (intptr_t)to - (intptr_t)(op + 1);                                                \
        op = to;                                                                                   \
        if (flags & IDLES)                                                                         \
            CORE->idle = true;                                                                     \
        if (UNLIKELY(flags & IDLES || (flags & STOPS ? limit <= (intptr_t)op                       \
                                                     : flags & BY_LR && LEFT < -CPU_OVERDUE)))     \
            JUMP(stop);                                                                            \
        JUMP(op->run);                                                                             \
    }

/* The usual combinations get handlers of their own. */
#define USUAL_BRANCHES(X)                                                                          \
    X(jump, 0)                                                                                     \
    X(jump_back, STOPS)                                                                            \
    X(call, LINKS)                                                                                 \
    X(call_back, LINKS | STOPS)                                                                    \
    X(test, TESTS)                                                                                 \
    X(test_back, TESTS | STOPS)                                                                    \
    X(count_back, COUNTS | STOPS)                                                                  \
    X(go_back, BY_LR)                                                                              \
    X(test_go_back, BY_LR | TESTS)                                                                 \
    X(jump_indirect, BY_CTR | STOPS)                                                               \
    X(call_indirect, BY_CTR | LINKS | STOPS)
USUAL_BRANCHES(BRANCH)
BRANCH(any_branch, op->c)

static Handler *decode_branch(Ppc *ppc, Op *op, const PpcInstruction *in, uint32_t pc) {
    PpcBranch branch = ppc_branch(in, pc);
    op->a = offsetof(PpcCpu, cr) + branch.bit;
    op->b = branch.on_set;
    op->c = branch.counts * COUNTS | (branch.counts && branch.on_zero) * ON_ZERO |
            branch.tests * TESTS | branch.links * LINKS | branch.stops * STOPS |
            cpu_is_idle_loop(&ppc->base, pc) * IDLES | (branch.through == PPC_REG_LR) * BY_LR |
            (branch.through == PPC_REG_CTR) * BY_CTR;
    op->immediate = branch.through ? 0 : branch.target / 4 - pc / 4;
    prepare(op + (int32_t)op->immediate);
#define CHOOSE(name, how)                                                                          \
    case how: return name;
    switch (op->c) {
        USUAL_BRANCHES(CHOOSE)
    default: return any_branch;
    }
}

static uint8_t encode_register(unsigned r) {
    if (r >= PPC_PS0)
        return r % 32 * 2;
    return r < PPC_CR0 ? offsetof(PpcCpu, gpr) + 4 * r : offsetof(PpcCpu, cr) + r - PPC_CR0;
}

/* Puts an operand where its macro above will look, which follows from its place in the word. */
static void encode_operand(Op *op, const Operand *operand, uint32_t word) {
    uint32_t value = ppc_operand_value(operand, word);
    unsigned shift = operand->field >> 8, width = operand->field & 0xFF;
    uint8_t *place = shift >= 21 ? &op->d : shift >= 16 ? &op->a : shift >= 11 ? &op->b : &op->c;
    bool is_register = operand->type <= PPC_OPERAND_PAIR;
    if (operand->type == PPC_OPERAND_SPECIAL || (is_register && !width))
        return;
    if (operand->type == PPC_OPERAND_BASE && !value)
        *place = offsetof(PpcCpu, zero);
    else if (is_register)
        *place = encode_register(operand->scale == 4 ? value & ~3U : value);
    else if (width == 5)
        *place = value;
    else
        op->immediate = value;
}

static void encode_access(Op *op, const PpcInstruction *in) {
    PpcAccess access = ppc_access(in);
    op->immediate = access.displacement;
    op->a = access.has_base ? encode_register(in->a) : offsetof(PpcCpu, zero);
    op->b = encode_register(in->b);
    op->c = access.gqr | access.one << 3;
}

#define RUN(name, ...) [PPC_##name] = run_##name,
#define RECORD(name, ...) [PPC_##name] = run_##name##_and_record,
static Handler *const handlers[PPC_NAMES] = {PPC_INTEGER_ROWS(RUN) PPC_MEMORY_ROWS(RUN)
                                                 PPC_FLOAT_ROWS(RUN) PPC_BULK_ROWS(RUN)};
static Handler *const recording_handlers[] = {PPC_INTEGER_ROWS(RECORD)};

static Handler *decode_plain(Op *op, PpcInstruction in) {
    op->d = encode_register(PPC_PS0 + in.d);
    for (const Operand *const *operand = ppc_uses(in.name)->operands; *operand; operand++)
        encode_operand(op, *operand, in.word);
    if (ppc_is_access(&in))
        encode_access(op, &in);
    if (ppc_recorded(&in) < 0)
        return handlers[in.name];
    op->c = encode_register(ppc_recorded(&in));
    return recording_handlers[in.name];
}

static Handler *decode_one(Ppc *ppc, Op *op, uint32_t pc) {
    uint32_t word = 0;
    cpu_fetch(&ppc->base, pc, &word);
    cpu_site(&ppc->base, pc)->saw |= CPU_SAW_RUN;
    prepare(op + 1);
    PpcInstruction in = ppc_decode(word);
    if (in.kind == PPC_SYSTEM || ppc_load_leaks(ppc, pc, word) || cpu_is_hooked(&ppc->base, pc))
        return step;
    return in.kind == PPC_BRANCH ? decode_branch(ppc, op, &in, pc) : decode_plain(op, in);
}

HANDLER(finished) {
    (void)c, (void)op, (void)limit, (void)sites;
    return (CpuExit){0};
}

void ppc_step_integer(Ppc *ppc, const PpcInstruction *in) {
    Op op[2] = {{0}, {.run = finished}};
    decode_plain(op, *in)(&ppc->core, op, LIMIT(ppc->base.core.left), 0);
}

/* Most of the time goes on the jump from one handler to the next, so common instructions have a
 * handler for each common successor, with no such jump between them. */
// clang-format off
#define FIRSTS(X)                                                                                  \
    X(lwz) X(stw) X(addi) X(addis) X(or) X(add) X(subf) X(rlwinm) X(cmpwi) X(cmplwi) X(cmpw)        \
    X(cmplw) X(lbz) X(lhz) X(lwzx) X(xor) X(lfs) X(stfs) X(fmuls) X(fmadds) X(fcmpu)
#define SECONDS(X, first)                                                                          \
    X(first, run_lwz) X(first, run_stw) X(first, run_addi) X(first, run_or) X(first, run_add)      \
    X(first, run_subf) X(first, run_rlwinm) X(first, run_cmpwi) X(first, run_cmplwi)               \
    X(first, run_cmpw) X(first, run_cmplw) X(first, run_lbz) X(first, run_lwzx) X(first, run_stb)  \
    X(first, run_lfs) X(first, run_stfs) X(first, run_fmuls) X(first, run_fmadds)                  \
    X(first, test) X(first, test_back) X(first, count_back) X(first, jump)
// clang-format on
#define FUSED(first, second) __attribute__((flatten)) RUN_THEN(first##_then_##second, first, second)
#define FUSE_WITH_ALL(first) SECONDS(FUSED, first)
FIRSTS(FUSE_WITH_ALL)

#define SECOND(first, second) second,
#define FUSED_NAME(first, second) first##_then_##second,
#define FUSED_ROW(first) {run_##first, {SECONDS(FUSED_NAME, first)}},
static Handler *const seconds[] = {SECONDS(SECOND, )};
static const struct {
    Handler *first, *with[COUNT_OF(seconds)];
} fusions[] = {FIRSTS(FUSED_ROW)};

static Handler *fuse(Ppc *ppc, Op *op, uint32_t pc, Handler *first) {
    size_t row = 0;
    while (row < COUNT_OF(fusions) && fusions[row].first != first)
        row++;
    if (row == COUNT_OF(fusions) || (pc + 4) % CPU_PAGE == 0 || cpu_site(&ppc->base, pc + 4)->best)
        return first;
    Handler *second = decode_one(ppc, op + 1, pc + 4);
    for (size_t column = 0; column < COUNT_OF(seconds); column++)
        if (seconds[column] == second)
            return fusions[row].with[column];
    return first;
}

static Handler *decode(Cpu *cpu, Op *op, uint32_t pc, bool fuses) {
    Handler *first = decode_one(ppc_of(cpu), op, pc);
    return fuses ? fuse(ppc_of(cpu), op, pc, first) : first;
}

void ppc_forget_decoded(Cpu *cpu, uint32_t pc) {
    forget_decoded(cpu, pc);
}

CpuExit ppc_interpret(void *c, int64_t left, uint32_t pc) {
    return interpret(c, left, pc);
}
