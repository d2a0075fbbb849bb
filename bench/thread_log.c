/* Preloaded into a program that is being timed. For each thread that it starts, a line goes to the
 * file that FERRY_THREAD_LOG names: the thread's number, and the library that it starts in. */
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct Start {
    void *(*routine)(void *argument);
    void *argument;
} Start;

static void *log_and_run(void *context) {
    Start start = *(Start *)context;
    free(context);
    Dl_info place;
    const char *path = getenv("FERRY_THREAD_LOG");
    FILE *log = path && dladdr((void *)start.routine, &place) ? fopen(path, "ae") : NULL;
    if (log) {
        fprintf(log, "%d %s\n", gettid(), place.dli_fname);
        fclose(log);
    }
    return start.routine(start.argument);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attr, void *(*routine)(void *),
                   void *arg) {
    __typeof__(pthread_create) *create = (__typeof__(create))dlsym(RTLD_NEXT, "pthread_create");
    Start *start = malloc(sizeof *start);
    if (!start)
        return EAGAIN;
    *start = (Start){routine, arg};
    int failure = create(thread, attr, log_and_run, start);
    if (failure)
        free(start);
    return failure;
}
