#include "base/cores.h"

#include "base/alloc.h"

#include <pthread.h>

void cores_run(size_t count, void *(*work)(void *context), void *context) {
    pthread_t *threads = alloc_zeroed(count, sizeof *threads);
    size_t started = 0;
    while (started + 1 < count && pthread_create(&threads[started], NULL, work, context) == 0)
        started++;
    work(context);
    while (started)
        pthread_join(threads[--started], NULL);
    free(threads);
}
