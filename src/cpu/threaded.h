/* The frame of an interpreter, for any instruction set. Each instruction is decoded once into a
 * handler and its operands, and each handler jumps to the next. Handlers count branches as they go,
 * for the recompiler. The one file that includes this first names its own core `OwnCore`.
 *
 * Time is free in straight-line code: `limit` is the address of the op at which the deadline would
 * be reached if no branch were taken. */
#pragma once

#include "cpu/cpu.h"

typedef struct Op Op;
typedef CpuExit Handler(OwnCore *c, Op *op, intptr_t limit, uintptr_t sites);

struct Op {
    Handler *run;
    uint32_t immediate;
    uint8_t d, a, b, c;
};

#if __has_attribute(musttail)
#define JUMP(handler) __attribute__((musttail)) return (handler)(c, op, limit, sites)
#else
#define JUMP(handler) return (handler)(c, op, limit, sites)
#endif

#define HANDLER(name) static CpuExit name(OwnCore *c, Op *op, intptr_t limit, uintptr_t sites)
#define NEXT()                                                                                     \
    do {                                                                                           \
        op++;                                                                                      \
        JUMP(op->run);                                                                             \
    } while (0)

/* `sites` is biased so that an op's own address finds its site. */
// NOLINTNEXTLINE(performance-no-int-to-ptr)
#define SITE ((CpuSite *)(sites + (uintptr_t)op * (sizeof(CpuSite) / sizeof(Op))))
#define OPS ((Op *)cpu_of(c)->ops)
#define PC ((uint32_t)(op - OPS) * 4)
#define LEFT ((limit - (intptr_t)op) >> 4)
#define LIMIT(left) ((intptr_t)op + (left) * (intptr_t)sizeof(Op))
_Static_assert(sizeof(Op) == 1 << 4 && sizeof(CpuSite) % sizeof(Op) == 0, "see LEFT");

/* Fills in the op's operands and returns its handler, for an instruction that can be fetched. With
 * `fuses`, the handler may do the next instruction too. */
static Handler *decode(Cpu *cpu, Op *op, uint32_t pc, bool fuses);

HANDLER(stop) {
    (void)sites;
    return (CpuExit){LEFT, PC | CPU_EXIT_STOP};
}

__attribute__((noinline)) HANDLER(step) {
    uint32_t pc = PC;
    CpuExit exit = CORE->step(c, LEFT, pc);
    if (exit.pc != pc + 4)
        return exit;
    op++;
    limit = LIMIT(exit.left);
    JUMP(op->run);
}

/* An op stays undecoded while its site has native code, so handing over costs nothing elsewhere. */
HANDLER(undecoded) {
    Cpu *cpu = cpu_of(c);
    if (SITE->best || op == OPS + (1 << 30))
        return (CpuExit){LEFT, PC};
    *cpu->pc = PC;
    CORE->left = LEFT;
    if (!cpu->model->prepare_fetch(cpu))
        return (CpuExit){CORE->left, *cpu->pc | CPU_EXIT_STOP};
    if (*cpu->pc != PC || CORE->left != LEFT) /* It was code that cannot be kept, and has run. */
        return (CpuExit){CORE->left, *cpu->pc};
    cpu->bus.code_wanted(cpu->bus.context, PC);
    if (SITE->best)
        return (CpuExit){LEFT, PC};
    op->run = decode(cpu, op, PC, true);
    JUMP(op->run);
}

static inline void prepare(Op *op) {
    if (!op->run)
        op->run = undecoded;
}

/* An op may rest on the two instructions after it. */
static void forget_decoded(Cpu *cpu, uint32_t pc) {
    Op *last = (Op *)cpu->ops + pc / 4;
    for (Op *op = last - MIN(pc / 4, 2); op <= last; op++)
        if (op->run)
            op->run = undecoded;
}

static CpuExit interpret(void *c, int64_t left, uint32_t pc) {
    Op *op = &OPS[pc / 4];
    uintptr_t sites = (uintptr_t)CORE->sites - (uintptr_t)OPS * (sizeof(CpuSite) / sizeof(Op));
    prepare(op);
    Handler *first = SITE->best ? decode(cpu_of(c), op, pc, false) : op->run;
    return first(c, op, LIMIT(left), sites);
}
