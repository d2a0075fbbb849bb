#include "present/turns.h"

#include "base/seconds.h"

#include <string.h>

/* A guest that is further behind than this loses the time. */
enum { MOST_AWAITED = 4 };

void turns_free(Turns *turns) {
    array_each(frame, &turns->held) {
        frame_destroy(*frame);
    }
    free(turns->held.items);
}

bool turns_await(Turns *turns) {
    const double patience = 0.05; /* How long the end of the run may go unnoticed. */
    struct timespec until = seconds_to_timespec(seconds_now() + patience);
    pthread_mutex_lock(&turns->lock);
    if (!turns->granted)
        pthread_cond_clockwait(&turns->changed, &turns->lock, CLOCK_MONOTONIC, &until);
    bool granted = turns->granted;
    turns->granted -= granted;
    pthread_mutex_unlock(&turns->lock);
    return granted;
}

void turns_grant(Turns *turns, unsigned count) {
    count = MIN(count, MOST_AWAITED - turns->awaited);
    turns->ripe = turns->awaited + (unsigned)turns->held.count;
    turns->awaited += count;
    pthread_mutex_lock(&turns->lock);
    turns->granted += count;
    pthread_cond_signal(&turns->changed);
    pthread_mutex_unlock(&turns->lock);
}

unsigned turns_advance(Turns *turns, double seconds, double refresh_rate, double retrace_rate) {
    unsigned due = vr_pacing_advance(&turns->pacing, seconds, refresh_rate, retrace_rate);
    if (due)
        turns_grant(turns, due);
    return due;
}

/* A loaded state brings a frame that nobody granted. */
void turns_receive(Turns *turns, const Frame *frame) {
    turns->late += turns->ripe > turns->held.count;
    array_push(&turns->held, frame_retain(frame));
    if (turns->awaited)
        turns->awaited--;
    else
        turns->ripe++;
}

Frame *turns_take(Turns *turns) {
    if (!turns->ripe || !turns->held.count)
        return NULL;
    Frame *frame = turns->held.items[0];
    turns->ripe--;
    memmove(turns->held.items, turns->held.items + 1, --turns->held.count * sizeof(Frame *));
    return frame;
}
