#include "cli/signals.h"

#include "base/alloc.h"
#include "base/file.h"
#include "base/seconds.h"

#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>

static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
static atomic_bool caught;
static _Atomic double first_caught;

/* Signals close together are one request: `timeout` sends one to ferry and one to its group. */
static void handle(int number) {
    if (!caught) {
        first_caught = seconds_now();
        caught = true;
    } else if (seconds_now() - first_caught > 1) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

const atomic_bool *signals_catch(void) {
    struct sigaction action = {.sa_handler = handle, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction before;
        sigaction(numbers[i], &action, &before);
        if (numbers[i] == SIGHUP && before.sa_handler == SIG_IGN) /* As `nohup` leaves it. */
            sigaction(SIGHUP, &before, NULL);
    }
    return &caught;
}

static sigset_t awaited;

static void *await_signal(void *folder) {
    int number;
    sigwait(&awaited, &number);
    file_remove_tree(folder);
    pthread_sigmask(SIG_UNBLOCK, &awaited, NULL);
    raise(number);
    return NULL;
}

void signals_remove_first(const char *folder) {
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", folder);
    sigemptyset(&awaited);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction before;
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaddset(&awaited, numbers[i]);
    }
    pthread_t thread;
    pthread_sigmask(SIG_BLOCK, &awaited, NULL);
    if (pthread_create(&thread, NULL, await_signal, path) == 0)
        pthread_detach(thread);
    else
        pthread_sigmask(SIG_UNBLOCK, &awaited, NULL);
}
