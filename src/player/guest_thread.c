#include "player/guest_thread.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

enum { STACK_SIZE = 1 << 30, GUARD_SIZE = 1 << 20 };

static bool refused(Error *error, int cause) {
    return error_set(error, ERROR_SYSTEM,
                     "cannot start the game's thread with 1 GiB of address space: %s",
                     strerror(cause));
}

bool guest_thread_start(GuestThread *thread, void *(*run)(void *), void *context, Error *error) {
    thread->stack = mmap(NULL, STACK_SIZE, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (thread->stack == MAP_FAILED)
        return refused(error, errno);
    mprotect(thread->stack, GUARD_SIZE, PROT_NONE);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, (char *)thread->stack + GUARD_SIZE, STACK_SIZE - GUARD_SIZE);
    int failure = pthread_create(&thread->handle, &attributes, run, context);
    pthread_attr_destroy(&attributes);
    if (failure) {
        munmap(thread->stack, STACK_SIZE);
        return refused(error, failure);
    }
    return true;
}

void guest_thread_join(GuestThread *thread) {
    pthread_join(thread->handle, NULL);
    munmap(thread->stack, STACK_SIZE);
}
