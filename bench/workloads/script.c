/* A stack machine with one big switch runs the scripts of a level's objects. */
#include "workload.h"

enum { OBJECTS = 64, VARIABLES = 8, FLAGS = 256, STACK = 16 };

const unsigned workload_passes = 768;

typedef enum Op {
    PUSH,
    LOAD,
    STORE,
    COPY,
    SWAP,
    DROP,
    ADD,
    SUBTRACT,
    MULTIPLY,
    MODULO,
    AND,
    XOR,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    LESS,
    EQUAL,
    NOT,
    JUMP,
    JUMP_IF,
    CALL,
    RETURN,
    RANDOM,
    TEST_FLAG,
    FLIP_FLAG,
    LABEL,
    YIELD,
} Op;

typedef struct Instruction {
    uint8_t op, operand;
} Instruction;

enum { MAIN, LOOP, SKIP, MIX, EVEN, LABELS };
enum { COUNTER, HEAT, TOTAL, ROLL };

/* clang-format off */
static Instruction program[] = {
    {LABEL, MAIN}, {PUSH, 0}, {STORE, COUNTER},
    {LABEL, LOOP}, {RANDOM, 200}, {COPY, 0}, {STORE, ROLL}, {TEST_FLAG, 0}, {NOT, 0},
    {JUMP_IF, SKIP},
    {LOAD, HEAT}, {LOAD, ROLL}, {CALL, MIX}, {STORE, HEAT},
    {LABEL, SKIP}, {LOAD, TOTAL}, {PUSH, 31}, {MULTIPLY, 0}, {LOAD, HEAT}, {ADD, 0}, {STORE, TOTAL},
    {LOAD, TOTAL}, {PUSH, 251}, {MODULO, 0}, {FLIP_FLAG, 0},
    {LOAD, COUNTER}, {PUSH, 1}, {ADD, 0}, {COPY, 0}, {STORE, COUNTER}, {PUSH, 40}, {LESS, 0},
    {JUMP_IF, LOOP},
    {YIELD, 0}, {JUMP, MAIN},
    {LABEL, MIX}, {COPY, 0}, {PUSH, 3}, {AND, 0}, {PUSH, 0}, {EQUAL, 0}, {JUMP_IF, EVEN},
    {SWAP, 0}, {SHIFT_LEFT, 3}, {XOR, 0}, {LOAD, COUNTER}, {SUBTRACT, 0}, {RETURN, 0},
    {LABEL, EVEN}, {DROP, 0}, {SHIFT_RIGHT, 2}, {RETURN, 0},
};
/* clang-format on */

typedef struct Thread {
    const Instruction *next, *caller;
    uint32_t variables[VARIABLES], stack[STACK];
} Thread;

static Thread threads[OBJECTS];
static const Instruction *labels[LABELS];
static bool flags[FLAGS];

static void run(Thread *thread) {
    const Instruction *next = thread->next;
    uint32_t *below = thread->stack, top = 0;
    for (;;) {
        unsigned op = next->op, operand = next->operand;
        next++;
        /* clang-format off */
        switch (op) {
        case PUSH: *below++ = top; top = operand; break;
        case LOAD: *below++ = top; top = thread->variables[operand]; break;
        case STORE: thread->variables[operand] = top; top = *--below; break;
        case COPY: *below++ = top; break;
        case SWAP: operand = below[-1]; below[-1] = top; top = operand; break;
        case DROP: top = *--below; break;
        case ADD: top += *--below; break;
        case SUBTRACT: top = *--below - top; break;
        case MULTIPLY: top *= *--below; break;
        case MODULO: below--; top = top ? *below % top : 0; break;
        case AND: top &= *--below; break;
        case XOR: top ^= *--below; break;
        case SHIFT_LEFT: top <<= operand; break;
        case SHIFT_RIGHT: top >>= operand; break;
        case LESS: top = *--below < top; break;
        case EQUAL: top = *--below == top; break;
        case NOT: top = !top; break;
        case JUMP: next = labels[operand]; break;
        case JUMP_IF: next = top ? labels[operand] : next; top = *--below; break;
        case CALL: thread->caller = next; next = labels[operand]; break;
        case RETURN: next = thread->caller; break;
        case RANDOM: *below++ = top; top = random_below(operand); break;
        case TEST_FLAG: top = flags[top % FLAGS]; break;
        case FLIP_FLAG: flags[top % FLAGS] ^= 1; top = *--below; break;
        case YIELD: thread->next = next; return;
        }
        /* clang-format on */
    }
}

void workload_prepare(void) {
    for (unsigned i = 0; i < COUNT(program); i++)
        if (program[i].op == LABEL)
            labels[program[i].operand] = &program[i + 1];
    for (unsigned i = 0; i < OBJECTS; i++) {
        threads[i].next = labels[MAIN];
        threads[i].variables[TOTAL] = random_next();
    }
}

uint32_t workload_pass(void) {
    uint32_t sum = 0;
    for (unsigned i = 0; i < OBJECTS; i++) {
        run(&threads[i]);
        sum = digest(sum, threads[i].variables[TOTAL]);
    }
    return sum;
}
