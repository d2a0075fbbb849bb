#include "console/save_alerts.h"

#include "base/alert.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

void save_alert_outcome(bool *is_failing, const Error *failure) {
    if (failure)
        alert_raise("the save could not be kept", *is_failing ? NULL : failure->message);
    else if (*is_failing)
        alert_raise("the save is kept after all", "its file can be written again");
    *is_failing = failure;
}

void save_alert_conflict(const char *format, ...) {
    char message[3 * PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    alert_raise("the save has two versions", message);
}
