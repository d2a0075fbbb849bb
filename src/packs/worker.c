#include "packs/worker.h"

#include "base/alloc.h"
#include "base/cores.h"

#include <pthread.h>
#include <sys/queue.h>

enum { MOST_THREADS = 4, CORES_LEFT_FREE = 2 }; /* For the game, and for drawing it. */

typedef struct Item {
    PackJob *job;
    void *context;
    STAILQ_ENTRY(Item) link;
} Item;

struct PackWorker {
    pthread_t threads[MOST_THREADS];
    int started;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    STAILQ_HEAD(, Item) queue;
    size_t unfinished;
    bool closed;
};

static void *work(void *context) {
    PackWorker *worker = context;
    pthread_mutex_lock(&worker->lock);
    while (worker->unfinished || !worker->closed) {
        Item *item = STAILQ_FIRST(&worker->queue);
        if (!item) {
            pthread_cond_wait(&worker->changed, &worker->lock);
            continue;
        }
        STAILQ_REMOVE_HEAD(&worker->queue, link);
        pthread_mutex_unlock(&worker->lock);
        item->job(item->context);
        free(item);
        pthread_mutex_lock(&worker->lock);
        worker->unfinished--;
        pthread_cond_broadcast(&worker->changed);
    }
    pthread_mutex_unlock(&worker->lock);
    return NULL;
}

PackWorker *pack_worker_create(void) {
    PackWorker *worker = alloc_zeroed(1, sizeof *worker);
    *worker = (PackWorker){.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    STAILQ_INIT(&worker->queue);
    int wanted = MIN(MAX((int)cores_available() - CORES_LEFT_FREE, 1), MOST_THREADS);
    while (worker->started < wanted &&
           pthread_create(&worker->threads[worker->started], NULL, work, worker) == 0)
        worker->started++;
    return worker;
}

void pack_worker_destroy(PackWorker *worker) {
    pthread_mutex_lock(&worker->lock);
    worker->closed = true;
    pthread_cond_broadcast(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
    for (int i = 0; i < worker->started; i++)
        pthread_join(worker->threads[i], NULL);
    free(worker);
}

void pack_worker_add(PackWorker *worker, PackJob *job, void *context) {
    if (!worker->started) {
        job(context);
        return;
    }
    Item *item = alloc_zeroed(1, sizeof *item);
    *item = (Item){job, .context = context};
    pthread_mutex_lock(&worker->lock);
    STAILQ_INSERT_TAIL(&worker->queue, item, link);
    worker->unfinished++;
    pthread_cond_broadcast(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
}

void pack_worker_wait(PackWorker *worker, size_t most) {
    pthread_mutex_lock(&worker->lock);
    while (worker->unfinished > most)
        pthread_cond_wait(&worker->changed, &worker->lock);
    pthread_mutex_unlock(&worker->lock);
}
