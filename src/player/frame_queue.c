#include "player/frame_queue.h"

#include "base/seconds.h"

enum { MOST_BYTES = 256 << 20 };

static bool is_full(const FrameQueue *queue) {
    return queue->waiting.count >=
           (queue->is_long && queue->size < MOST_BYTES ? FRAME_QUEUE_LONG : FRAME_QUEUE_SHORT);
}

void frame_queue_push(FrameQueue *queue, Frame *frame) {
    pthread_mutex_lock(&queue->lock);
    while (is_full(queue))
        pthread_cond_wait(&queue->changed, &queue->lock);
    queue->waiting.frames[queue->waiting.count++] = frame;
    queue->size +=
        frame->vertices.count + frame->indices.count * sizeof(uint32_t) + frame->parameters.count;
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
}

void frame_queue_close(FrameQueue *queue) {
    pthread_mutex_lock(&queue->lock);
    queue->waiting.last = true;
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
}

FrameBatch frame_queue_take(FrameQueue *queue, double seconds) {
    struct timespec until = seconds_to_timespec(seconds_now() + seconds);
    pthread_mutex_lock(&queue->lock);
    while (!queue->waiting.count && !queue->waiting.last &&
           pthread_cond_clockwait(&queue->changed, &queue->lock, CLOCK_MONOTONIC, &until) == 0) {
    }
    FrameBatch batch = queue->waiting;
    queue->waiting.count = queue->size = 0;
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    return batch;
}
