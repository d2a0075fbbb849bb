#include "cli/signals.h"

#include "base/alloc.h"
#include "base/scratch.h"
#include "base/seconds.h"

#include <pthread.h>
#include <signal.h>

static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
static atomic_bool caught;
static _Atomic double first_caught;

/* Signals close together are one request: `timeout` sends one to ferry and one to its group. */
static void handle(int number) {
    if (first_caught == 0) {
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

/* Children inherit a signal's being ignored, but not a handler. */
static void do_nothing(int number) {
    (void)number;
}

static void note(int number) {
    (void)number;
    caught = true;
}

void signals_catch_broken_pipe(bool ends) {
    signal(SIGPIPE, ends ? note : do_nothing);
}

void signals_survive_size_limit(void) {
    signal(SIGXFSZ, do_nothing);
}

static sigset_t awaited;

static void *await_signal(void *unused) {
    (void)unused;
    int number;
    sigwait(&awaited, &number);
    scratch_abandon();
    pthread_sigmask(SIG_UNBLOCK, &awaited, NULL);
    raise(number);
    return NULL;
}

void signals_clean_up_first(void) {
    sigemptyset(&awaited);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction before;
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaddset(&awaited, numbers[i]);
    }
    pthread_t thread;
    pthread_sigmask(SIG_BLOCK, &awaited, NULL);
    if (pthread_create(&thread, NULL, await_signal, NULL) == 0)
        pthread_detach(thread);
    else
        pthread_sigmask(SIG_UNBLOCK, &awaited, NULL);
}
