/* Hands frames from the guest's thread to the one that draws. It is short, and when it is full the
 * guest waits: no frame is lost, and a slow renderer costs only time that the guest cannot see. */
#pragma once

#include "frame/frame.h"

#include <pthread.h>

enum { FRAME_QUEUE_LENGTH = 3 };

typedef struct FrameBatch {
    Frame *frames[FRAME_QUEUE_LENGTH];
    size_t count;
    bool last; /* The queue is closed, and no more will come. */
} FrameBatch;

typedef struct FrameQueue {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    FrameBatch waiting;
} FrameQueue;

#define FRAME_QUEUE_EMPTY                                                                          \
    ((FrameQueue){.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER})

void frame_queue_push(FrameQueue *queue, Frame *frame);
void frame_queue_close(FrameQueue *queue);

/* Every waiting frame, for the caller to destroy. If there is none, it waits for one, but for no
 * longer than `seconds`. */
FrameBatch frame_queue_take(FrameQueue *queue, double seconds);
