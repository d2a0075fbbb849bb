#include "base/parallel.h"

#include "base/alloc.h"
#include "base/cores.h"

#include <pthread.h>
#include <stdatomic.h>

#define USUAL_LIMIT 16U

enum { SLOTS_A_THREAD = 8 };

static atomic_uint limit;
static atomic_int helping; /* The helpers, less the threads that only wait for others. */

typedef struct Loop {
    ParallelStep *step, *finish;
    void *context;
    ParallelBudget budget;
    size_t slots;
    pthread_mutex_t lock; /* For the rest. */
    pthread_cond_t has_room;
    uint64_t held;     /* By the steps that are running. */
    size_t next, turn; /* The next step, and the next finish. */
    size_t end;        /* It moves down to a round that fails. */
    bool is_stepped[PARALLEL_SLOTS], is_finishing;
    Error *error;
} Loop;

void parallel_set_limit(unsigned threads) {
    limit = threads;
}

/* These five are called with the lock. */

static void run_part(Loop *loop, ParallelStep *part, size_t index) {
    Error error;
    pthread_mutex_unlock(&loop->lock);
    bool done = part(loop->context, index, index % loop->slots, &error);
    pthread_mutex_lock(&loop->lock);
    if (!done && index < loop->end) {
        loop->end = index;
        *loop->error = error;
        pthread_cond_broadcast(&loop->has_room);
    }
}

static uint64_t step_bytes(const Loop *loop, size_t index) {
    return loop->budget.step_bytes ? loop->budget.step_bytes(loop->context, index) : 0;
}

static bool has_room(const Loop *loop) {
    return (!loop->finish || loop->next < loop->turn + loop->slots) &&
           (!loop->held || loop->held + step_bytes(loop, loop->next) <= loop->budget.bytes);
}

static void await_room(Loop *loop) {
    while (loop->next < loop->end && !has_room(loop)) {
        helping--;
        pthread_cond_wait(&loop->has_room, &loop->lock);
        helping++;
    }
}

/* No thread waits for its turn: one finishes all the rounds that are ready. */
static void finish_ready(Loop *loop) {
    loop->is_finishing = true;
    while (loop->turn < loop->end && loop->is_stepped[loop->turn % loop->slots]) {
        run_part(loop, loop->finish, loop->turn);
        loop->is_stepped[loop->turn++ % loop->slots] = false;
        if (loop->next - loop->turn <= loop->slots / 2)
            pthread_cond_broadcast(&loop->has_room);
    }
    loop->is_finishing = false;
}

/* False if no round is left. */
static bool run_round(Loop *loop) {
    pthread_mutex_lock(&loop->lock);
    await_room(loop);
    size_t index = loop->next;
    bool is_due = index < loop->end;
    if (is_due) {
        uint64_t bytes = step_bytes(loop, loop->next++);
        loop->held += bytes;
        run_part(loop, loop->step, index);
        loop->held -= bytes;
        if (bytes)
            pthread_cond_broadcast(&loop->has_room);
        loop->is_stepped[index % loop->slots] = true;
        if (loop->finish && !loop->is_finishing)
            finish_ready(loop);
    }
    pthread_mutex_unlock(&loop->lock);
    return is_due;
}

static void *help(void *loop) {
    while (run_round(loop)) {
    }
    helping--;
    return NULL;
}

static bool hire(Loop *loop, size_t threads, pthread_t *helper) {
    if (++helping < (int)threads && pthread_create(helper, NULL, help, loop) == 0)
        return true;
    helping--;
    return false;
}

bool parallel_each_within(ParallelBudget budget, size_t count, ParallelStep *step,
                          ParallelStep *finish, void *context, Error *error) {
    size_t threads = count < 2 ? 1 : limit ? limit : MIN(cores_available(), USUAL_LIMIT);
    size_t slots = MIN(SLOTS_A_THREAD * (threads - 1) + 1, (size_t)PARALLEL_SLOTS);
    if (budget.slot_bytes)
        slots = MIN(slots, MAX(budget.bytes / budget.slot_bytes, 1U));
    Loop loop = {.step = step,
                 .finish = finish,
                 .context = context,
                 .budget = budget,
                 .slots = slots,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .has_room = PTHREAD_COND_INITIALIZER,
                 .end = count,
                 .error = error};
    size_t crew = finish ? MIN(threads, slots) : threads;
    pthread_t *helpers = alloc_zeroed(crew, sizeof *helpers);
    size_t hired = 0, begun = 0;
    do { /* Cores may come free at any time. */
        begun++;
        while (begun + hired < count && hired + 1 < crew && hire(&loop, threads, &helpers[hired]))
            hired++;
    } while (run_round(&loop));
    if (hired) {
        helping--;
        while (hired)
            pthread_join(helpers[--hired], NULL);
        helping++;
    }
    free(helpers);
    return loop.end == count;
}

bool parallel_each(size_t count, ParallelStep *step, ParallelStep *finish, void *context,
                   Error *error) {
    return parallel_each_within((ParallelBudget){0}, count, step, finish, context, error);
}
