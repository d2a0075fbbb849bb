#include "base/alert.h"

#include "base/log.h"

#include <stddef.h>

static _Atomic(const char *) latest;

void alert_raise(const char *words, const char *cause) {
    if (cause)
        log_notice("%s: %s", words, cause);
    latest = words;
}

const char *alert_take(void) {
    return atomic_exchange(&latest, NULL);
}
