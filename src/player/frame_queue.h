/* Hands frames from the guest's thread to the one that draws. When it is full the guest waits: no
 * frame is lost, and a slow renderer costs only time that the guest cannot see. */
#pragma once

#include "frame/frame.h"

#include <pthread.h>

enum { FRAME_QUEUE_SHORT = 3, FRAME_QUEUE_LONG = 32 };

typedef struct FrameBatch {
    Frame *frames[FRAME_QUEUE_LONG + 1];
    size_t count;
    bool last; /* The queue is closed, and no more will come. */
} FrameBatch;

typedef struct FrameQueue {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool is_long; /* It takes more than FRAME_QUEUE_SHORT frames, unless they are huge. */
    size_t size;
    FrameBatch waiting;
} FrameQueue;

#define FRAME_QUEUE_EMPTY                                                                          \
    ((FrameQueue){.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER})

void frame_queue_push(FrameQueue *queue, Frame *frame);
void frame_queue_close(FrameQueue *queue);

/* Every waiting frame, for the caller to destroy. If there is none, it waits for one, but for no
 * longer than `seconds`. */
FrameBatch frame_queue_take(FrameQueue *queue, double seconds);
