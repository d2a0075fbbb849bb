/* Lets a display pace the guest: it is granted retraces as they fall due, and each frame that it
 * makes is held until the next is due, so that all are shown for equally long however long they
 * took. */
#pragma once

#include "frame/frame.h"
#include "vr/pacing.h"

#include <pthread.h>

typedef struct Turns {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    unsigned granted; /* Under the lock. The rest is the display's thread's own. */
    unsigned awaited; /* Frames that were granted and have not come. */
    unsigned ripe;    /* How many of the next frames are due to be shown. */
    ARRAY(Frame *) held;
    VrPacing pacing;
    uint64_t late; /* Frames that had not come when they were due. */
} Turns;

#define TURNS_NONE ((Turns){.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER})

void turns_free(Turns *turns);

/* For the guest's thread: whether it may run a retrace. It waits no more than a few milliseconds.
 */
bool turns_await(Turns *turns);

/* At each refresh while the game runs. Returns how many retraces fell due. */
unsigned turns_advance(Turns *turns, double seconds, double refresh_rate, double retrace_rate);
/* Makes all that was granted so far due, and grants more. */
void turns_grant(Turns *turns, unsigned count);

/* It retains the frame. */
void turns_receive(Turns *turns, const Frame *frame);
/* The next frame that is due, for the caller to destroy; or NULL. */
Frame *turns_take(Turns *turns);
