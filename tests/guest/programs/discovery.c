/* Switches, odd calls and returns, long jumps and deep recursion. With an argument, it also calls
 * a function that nothing in the image points at. */
#include "check.h"

typedef struct JumpBuffer {
    u32 words[22];
} JumpBuffer;

u32 absolute_switch(u32 index, u32 value);
u32 relative_switch(u32 index, u32 value);
u32 writable_switch(u32 index, u32 value);
u32 inline_argument(u32 value);
u32 private_convention(u32 a, u32 b);
u32 changed_on_the_stack(u32 value);
u32 is_even(u32 value);
u32 is_even_or(u32 value, u32 answer_for_zero);
u32 jump_set(JumpBuffer *buffer) __attribute__((returns_twice));
void jump_back(const JumpBuffer *buffer, u32 value) __attribute__((noreturn));
u32 redirected_return(bool redirect);
u32 with_small_data(const u32 *base);
void before_hidden(void);
extern u32 writable_table[3];

static void switches(u32 round) {
    const u32 answers[] = {round + 10, round * 2, round, -1};
    CHECK_EQUAL(absolute_switch(round % 4, round), answers[round % 4]);
    CHECK_EQUAL(relative_switch(round % 4, round), answers[round % 4]);
}

static void rewritten_table(u32 round) {
    enum { LATE = 15000 };
    if (round == LATE)
        writable_table[1] = writable_table[2];
    CHECK_EQUAL(writable_switch(round, round) - round, round % 2 == 0 ? 1 : round < LATE ? 2 : 10);
}

static void odd_calls(u32 round) {
    u32 a = round % 5, b = round % 3;
    CHECK_EQUAL(inline_argument(round), round + 1000);
    CHECK_EQUAL(private_convention(a, b), a - 1 + (a != 0) + b + (a == b ? 0x100 : 0));
    CHECK_EQUAL(changed_on_the_stack(round), round);
    CHECK_EQUAL(is_even(round % 16), round % 2 == 0);
    CHECK_EQUAL(is_even_or(a, 7), a ? a % 2 == 0 : 7);
}

/* Each breaks a habit only once it is hot. */
static void late_surprises(u32 round) {
    static const u32 small_data[] = {0, 11, 22};
    bool late = round >= 15000 && round % 2;
    CHECK_EQUAL(redirected_return(late), 1 + late);
    CHECK_EQUAL(with_small_data(small_data + late), late ? 22 : 11);
}

static JumpBuffer *escape;
static volatile u32 returns;

/* Every level calls from the same address, so only the stack tells their returns apart. */
__attribute__((noinline)) static u32 descend(u32 depth, u32 catcher) {
    JumpBuffer buffer;
    if (depth == catcher) {
        escape = &buffer;
        u32 thrown = jump_set(&buffer);
        if (thrown)
            return thrown;
    }
    if (depth == 0)
        jump_back(escape, 1000);
    u32 below = descend(depth - 1, catcher);
    returns++;
    return below + depth;
}

static void long_jumps(u32 round) {
    u32 depth = 8, catcher = round % depth;
    returns = 0;
    CHECK_EQUAL(descend(depth, catcher),
                1000 + (depth * (depth + 1) - catcher * (catcher + 1)) / 2);
    CHECK_EQUAL(returns, depth - catcher);
}

/* Far deeper than a host thread's stack could follow. */
static void deep_recursion(u32 round) {
    check_recursion(600000 + round, (u32)OSGetArenaHi());
}

static void computed_call(u32 round) {
    static volatile u32 distance = 8;
    u32 (*target)(u32) = (u32(*)(u32))((u32)before_hidden + distance * ARGUMENT);
    CHECK_EQUAL(target(round), round + (2 * round + 1) * ARGUMENT);
}

int main(void) {
    RUN(switches, 20000);
    RUN(rewritten_table, 20000);
    RUN(odd_calls, 20000);
    RUN(late_surprises, 20000);
    RUN(long_jumps, 4000);
    RUN(deep_recursion, 2);
    RUN(computed_call, 40000);
    return check_finish();
}
