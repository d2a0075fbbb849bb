/* A thread that can run guest code. Guest calls are host calls in native code, so its stack is a
 * reservation deeper than any that fits in a console's memory; only what is used is ever backed. */
#pragma once

#include "base/error.h"

#include <pthread.h>

typedef struct GuestThread {
    pthread_t handle;
    void *stack;
} GuestThread;

bool guest_thread_start(GuestThread *thread, void *(*run)(void *), void *context, Error *error);
void guest_thread_join(GuestThread *thread);
