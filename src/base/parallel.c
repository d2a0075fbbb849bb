#include "base/parallel.h"

#include "base/alloc.h"
#include "base/cores.h"

#include <pthread.h>
#include <stdatomic.h>

#define USUAL_LIMIT 16U /* Each thread may hold a large file. */

static atomic_uint limit;
static atomic_int helping; /* The helpers, less the threads that only wait for others. */

typedef struct Loop {
    ParallelStep *step, *finish;
    void *context;
    pthread_mutex_t lock; /* For the rest. */
    pthread_cond_t turned;
    size_t next, turn, end; /* The end moves down to a round that fails. */
    unsigned workers;
    Error *error;
} Loop;

void parallel_set_limit(unsigned threads) {
    limit = threads;
}

static bool await_turn(Loop *loop, size_t index) {
    pthread_mutex_lock(&loop->lock);
    helping--;
    while (loop->turn != index && index < loop->end)
        pthread_cond_wait(&loop->turned, &loop->lock);
    helping++;
    bool has_come = index < loop->end;
    pthread_mutex_unlock(&loop->lock);
    return has_come;
}

/* False if no round is left. */
static bool run_round(Loop *loop, unsigned worker) {
    pthread_mutex_lock(&loop->lock);
    size_t index = loop->next++;
    bool is_due = index < loop->end;
    pthread_mutex_unlock(&loop->lock);
    if (!is_due)
        return false;
    Error error;
    bool done = loop->step(loop->context, index, worker, &error) &&
                (!loop->finish || !await_turn(loop, index) ||
                 loop->finish(loop->context, index, worker, &error));
    pthread_mutex_lock(&loop->lock);
    if (!done && index < loop->end) {
        loop->end = index;
        *loop->error = error;
    }
    loop->turn += loop->turn == index;
    pthread_cond_broadcast(&loop->turned);
    pthread_mutex_unlock(&loop->lock);
    return true;
}

static void *help(void *context) {
    Loop *loop = context;
    pthread_mutex_lock(&loop->lock);
    unsigned worker = ++loop->workers;
    pthread_mutex_unlock(&loop->lock);
    while (run_round(loop, worker)) {
    }
    helping--;
    return NULL;
}

static bool hire(Loop *loop, int threads, pthread_t *helper) {
    if (++helping < threads && pthread_create(helper, NULL, help, loop) == 0)
        return true;
    helping--;
    return false;
}

bool parallel_each(size_t count, ParallelStep *step, ParallelStep *finish, void *context,
                   Error *error) {
    Loop loop = {
        step,         finish,        context, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
        .end = count, .error = error};
    int threads = (int)(count < 2 ? 1 : limit ? limit : MIN(cores_available(), USUAL_LIMIT));
    pthread_t helpers[PARALLEL_WORKERS - 1];
    size_t hired = 0, begun = 0;
    do { /* Cores may come free at any time. */
        begun++;
        while (begun + hired < count && hired + 1 < PARALLEL_WORKERS &&
               hire(&loop, threads, &helpers[hired]))
            hired++;
    } while (run_round(&loop, 0));
    if (hired) {
        helping--;
        while (hired)
            pthread_join(helpers[--hired], NULL);
        helping++;
    }
    return loop.end == count;
}
