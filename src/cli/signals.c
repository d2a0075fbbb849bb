#include "cli/signals.h"

#include "base/alloc.h"
#include "base/seconds.h"

#include <signal.h>
#include <stdbool.h>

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
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = handle, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction before;
        sigaction(numbers[i], &action, &before);
        if (numbers[i] == SIGHUP && before.sa_handler == SIG_IGN) /* As `nohup` leaves it. */
            sigaction(SIGHUP, &before, NULL);
    }
    return &caught;
}
