/* The VR4300's interpreter. An op's `d`, `a` and `b` are the fields d, s and t of MipsFields.
 *
 * A branch notes its destination and jumps to a second handler of the instruction in its slot,
 * which then goes there. If the slot declines, mips_step does both again. */
#include "cpu/mips/internal.h"

typedef MipsCore OwnCore;
#include "cpu/threaded.h"

/* In the low bits of the core's `destination`. */
enum { STOPS = 1, IDLES = 2, RETURNS = 4, HOW = 7 };

#define FIELDS(op) ((MipsFields){(int32_t)(op)->immediate, (op)->d, (op)->a, (op)->b})

HANDLER(arrive_otherwise) {
    CORE->idle = c->destination & IDLES;
    if (c->destination & (STOPS | IDLES) || LEFT < -CPU_OVERDUE)
        JUMP(stop);
    JUMP(op->run);
}

/* From the slot. */
#define ARRIVE()                                                                                   \
    do {                                                                                           \
        Op *to = (Op *)(c->destination & ~(uintptr_t)HOW); /* NOLINT(performance-no-int-to-ptr) */ \
        limit += (intptr_t)to - (intptr_t)(op + 1);                                                \
        op = to;                                                                                   \
        if (UNLIKELY(c->destination & IDLES || (limit <= (intptr_t)op && c->destination & HOW)))   \
            JUMP(arrive_otherwise);                                                                \
        JUMP(op->run);                                                                             \
    } while (0)

#define QUICK(name, ...)                                                                           \
    HANDLER(run_##name) {                                                                          \
        if (UNLIKELY(!mips_try_##name(c, SITE, FIELDS(op))))                                       \
            JUMP(step);                                                                            \
        NEXT();                                                                                    \
    }                                                                                              \
    HANDLER(slot_##name) {                                                                         \
        if (LIKELY(mips_try_##name(c, SITE, FIELDS(op))))                                          \
            ARRIVE();                                                                              \
        op--;                                                                                      \
        JUMP(step);                                                                                \
    }
MIPS_QUICK_ROWS(QUICK)

#define SLOT(name, ...) [MIPS_##name] = slot_##name,
static Handler *const slot_handlers[] = {MIPS_QUICK_ROWS(SLOT)};

/* `immediate` is the distance in ops, `d` the register to link, and `c` the slot's row. The low
 * bits of `immediate` are those of the destination. */
#define BRANCH(name, kind, encoding, detail, syntax, ...)                                          \
    HANDLER(run_##name) {                                                                          \
        MipsFields f = FIELDS(op);                                                                 \
        Op *to = op + (f.immediate >> 3);                                                          \
        if ((detail) & MIPS_FLOATING && UNLIKELY(CORE->blocked & CPU_BLOCK_ALL))                   \
            JUMP(step);                                                                            \
        if ((detail) & MIPS_INDIRECT) {                                                            \
            if (UNLIKELY(WORD(ws & ~3U) != rs))                                                    \
                JUMP(step);                                                                        \
            if (f.immediate & STOPS)                                                               \
                CORE->count_target(c, PC, ws);                                                     \
            prepare(to = OPS + ws / 4);                                                            \
        }                                                                                          \
        bool taken = __VA_ARGS__;                                                                  \
        if ((detail) & MIPS_LINKS)                                                                 \
            rd = WORD(PC + 8);                                                                     \
        if (taken) {                                                                               \
            SITE->taken++;                                                                         \
            c->destination = (uintptr_t)to | (f.immediate & HOW);                                  \
        } else {                                                                                   \
            SITE->passed++;                                                                        \
            if ((detail) & MIPS_LIKELY) {                                                          \
                op++;                                                                              \
                NEXT();                                                                            \
            }                                                                                      \
            c->destination = (uintptr_t)(op + 2);                                                  \
        }                                                                                          \
        op++;                                                                                      \
        JUMP(slot_handlers[op[-1].c]);                                                             \
    }
MIPS_BRANCH_ROWS(BRANCH)

#define RUN(name, ...) [MIPS_##name] = run_##name,
static Handler *const handlers[MIPS_NAMES] = {MIPS_QUICK_ROWS(RUN) MIPS_BRANCH_ROWS(RUN)};

static MipsInstruction decode_fields(Cpu *cpu, Op *op, uint32_t pc) {
    uint32_t word = 0;
    cpu_fetch(cpu, pc, &word);
    cpu_site(cpu, pc)->saw |= CPU_SAW_RUN;
    prepare(op + 1);
    MipsInstruction in = mips_decode(word);
    MipsFields f = mips_fields(&in);
    *op = (Op){op->run, f.immediate, f.d, f.s, f.t, 0};
    return in;
}

static Handler *decode(Cpu *cpu, Op *op, uint32_t pc, bool fuses) {
    (void)fuses;
    MipsInstruction in = decode_fields(cpu, op, pc);
    if (in.kind == MIPS_SYSTEM || cpu_is_hooked(cpu, pc) ||
        (in.kind == MIPS_BRANCH && mips_branch_is_unusual(cpu, &in, pc)))
        return step;
    if (in.kind != MIPS_BRANCH)
        return handlers[in.name];
    Branch branch = mips_branch(&in, pc);
    int32_t distance = branch.through ? 0 : WORD(branch.target / 4 - pc / 4);
    op->immediate = (uint32_t)distance << 3 | branch.stops * STOPS | branch.returns * RETURNS |
                    cpu_is_idle_loop(cpu, pc) * IDLES;
    op->d = branch.links ? mips_link(&in) : offsetof(MipsCpu, sink) / sizeof(int64_t);
    op->c = decode_fields(cpu, op + 1, pc + 4).name;
    prepare(op + distance);
    return handlers[in.name];
}

void mips_forget_decoded(Cpu *cpu, uint32_t pc) {
    forget_decoded(cpu, pc);
}

CpuExit mips_interpret(void *c, int64_t left, uint32_t pc) {
    return interpret(c, left, pc);
}
