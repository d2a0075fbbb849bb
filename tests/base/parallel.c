#include "base/parallel.h"
#include "base/alloc.h"
#include "support/testing.h"

#include <sched.h>
#include <stdatomic.h>

enum { THREADS = 5, ROUNDS = 300, INNER_ROUNDS = 7 };

typedef struct Record {
    size_t failing_step, failing_finish; /* And every round after it. */
    atomic_uint steps[ROUNDS], present;
    atomic_size_t held[PARALLEL_SLOTS];
    atomic_uint_least64_t bytes;
    size_t finished;
} Record;

static bool step(void *context, size_t index, unsigned slot, Error *error) {
    Record *record = context;
    record->steps[index]++;
    record->held[slot] = index;
    if (index % 3 == 0)
        sched_yield();
    return index < record->failing_step || error_set(error, ERROR_DAMAGED, "step %zu", index);
}

static bool finish(void *context, size_t index, unsigned slot, Error *error) {
    Record *record = context;
    if (record->held[slot] != index || record->finished != index)
        return error_set(error, ERROR_DAMAGED, "round %zu is out of turn", index);
    record->finished++;
    return index < record->failing_finish || error_set(error, ERROR_DAMAGED, "finish %zu", index);
}

TEST(each_round_runs_once_and_finishes_in_order) {
    for (size_t count = 0; count <= ROUNDS; count = 2 * count + 1) {
        Record record = {ROUNDS, .failing_finish = ROUNDS};
        Error error;
        assert_true(parallel_each(count, step, finish, &record, &error));
        assert_int_equal(record.finished, count);
        for (size_t i = 0; i < ROUNDS; i++)
            assert_int_equal(record.steps[i], i < count);
    }
}

TEST(the_error_is_that_of_a_plain_loop) {
    for (unsigned attempt = 0; attempt < 20; attempt++) {
        Error error;
        assert_false(parallel_each(ROUNDS, step, NULL, &(Record){.failing_step = 99}, &error));
        assert_string_equal(error.message, "step 99");
        Record record = {41, .failing_finish = 40};
        assert_false(parallel_each(ROUNDS, step, finish, &record, &error));
        assert_string_equal(error.message, "finish 40");
        assert_int_equal(record.finished, 41);
        assert_int_equal(record.steps[ROUNDS - 1], 0);
    }
}

static bool nest(void *context, size_t index, unsigned slot, Error *error) {
    (void)slot;
    Record inner = {ROUNDS, .failing_finish = ROUNDS};
    bool done = parallel_each(INNER_ROUNDS, step, finish, &inner, error);
    ((Record *)context)->steps[index] = inner.finished;
    return done;
}

/* It ends only if all the rounds run at once. */
static bool meet(void *context, size_t index, unsigned slot, Error *error) {
    (void)index, (void)slot, (void)error;
    Record *record = context;
    for (record->present++; record->present < THREADS;)
        sched_yield();
    return true;
}

TEST(loops_nest_and_give_their_threads_back) {
    Record record = {0};
    Error error;
    assert_true(parallel_each(ROUNDS, nest, NULL, &record, &error));
    for (size_t i = 0; i < ROUNDS; i++)
        assert_int_equal(record.steps[i], INNER_ROUNDS);
    assert_true(parallel_each(THREADS, meet, NULL, &record, NULL));
}

enum { BUDGET = 10 };

static uint64_t weigh(void *context, size_t index) {
    (void)context;
    return index % (BUDGET + 3);
}

static bool hold(void *context, size_t index, unsigned slot, Error *error) {
    Record *record = context;
    uint64_t own = weigh(context, index), all = record->bytes += own;
    bool done = step(context, index, slot, error);
    record->bytes -= own;
    return done && (!own || all <= MAX(own, BUDGET) || error_set(error, ERROR_DAMAGED, "too much"));
}

TEST(steps_and_slots_keep_within_a_budget) {
    Error error;
    assert_true(parallel_each_within((ParallelBudget){BUDGET, .step_bytes = weigh}, ROUNDS, hold,
                                     NULL, &(Record){.failing_step = ROUNDS}, &error));
    for (uint64_t bytes = 3; bytes < 2 * BUDGET; bytes *= 2) {
        Record record = {ROUNDS, .failing_finish = ROUNDS};
        assert_true(parallel_each_within((ParallelBudget){BUDGET, .slot_bytes = bytes}, ROUNDS,
                                         step, finish, &record, &error));
        assert_int_equal(record.finished, ROUNDS);
        assert_int_equal(record.held[MAX(BUDGET / bytes, 1U)], 0);
    }
}

int main(void) {
    parallel_set_limit(THREADS);
    return RUN_TESTS();
}
