#include "present/sound_queue.h"

#include "present/resampler.h"

#include <math.h>
#include <pthread.h>
#include <stdbool.h>

/* In samples. A frame's sound arrives at once, so the length swings by a frame about the target. */
enum { TARGET = SOUND_QUEUE_RATE * 32 / 1000, CAPACITY = 4 * TARGET };

static const double most_lean = 0.005;
static const double length_smoothing = 1.0 / SOUND_QUEUE_RATE * 4; /* A quarter of a second. */
static const float step_decay = 0.99F;                             /* About 2 ms. */

typedef struct Level {
    float left, right;
} Level;

struct SoundQueue {
    Resampler resampler; /* The pusher's own; the lock guards the rest. */
    pthread_mutex_t lock;
    SoundSample ring[CAPACITY];
    size_t first, length;
    double usual_length;
    bool flowing; /* After running dry, the queue fills to its target first. */
    /* Where the stream breaks, the step is taken out and fed back slowly, or it would click. */
    bool broken;
    Level last, step;
    float volume;
};

SoundQueue *sound_queue_create(float volume) {
    SoundQueue *queue = alloc_zeroed(1, sizeof *queue);
    pthread_mutex_init(&queue->lock, NULL);
    queue->usual_length = TARGET;
    queue->volume = volume;
    return queue;
}

void sound_queue_destroy(SoundQueue *queue) {
    resampler_free(&queue->resampler);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
}

static void drop(SoundQueue *queue, size_t count) {
    queue->first = (queue->first + count) % CAPACITY;
    queue->length -= count;
}

void sound_queue_push(SoundQueue *queue, const SoundSample *samples, size_t count, double rate) {
    pthread_mutex_lock(&queue->lock);
    double shortfall = 1 - queue->usual_length / TARGET;
    pthread_mutex_unlock(&queue->lock);
    double lean = most_lean * fmax(-1, fmin(1, 4 * shortfall));
    resampler_run(&queue->resampler, samples, count, SOUND_QUEUE_RATE / rate * (1 + lean));

    pthread_mutex_lock(&queue->lock);
    array_each(sample, &queue->resampler.output) {
        if (queue->length == CAPACITY) {
            drop(queue, CAPACITY - TARGET);
            queue->broken = true;
        }
        queue->ring[(queue->first + queue->length++) % CAPACITY] = *sample;
    }
    pthread_mutex_unlock(&queue->lock);
}

static Level take(SoundQueue *queue) {
    bool flowing = queue->flowing ? queue->length > 0 : queue->length >= TARGET;
    queue->broken |= flowing != queue->flowing;
    queue->flowing = flowing;
    if (!flowing)
        return (Level){0, 0};
    queue->usual_length += ((double)queue->length - queue->usual_length) * length_smoothing;
    SoundSample sample = queue->ring[queue->first];
    drop(queue, 1);
    return (Level){sample.left * queue->volume, sample.right * queue->volume};
}

static float decay(float step) {
    return fabsf(step) < 0.5F ? 0 : step * step_decay;
}

static int16_t quantise(float level) {
    return (int16_t)lrintf(fmaxf(INT16_MIN, fminf(INT16_MAX, level)));
}

void sound_queue_pull(SoundQueue *queue, SoundSample *samples, size_t count) {
    pthread_mutex_lock(&queue->lock);
    for (size_t i = 0; i < count; i++) {
        Level level = take(queue);
        if (queue->broken)
            queue->step = (Level){queue->last.left - level.left, queue->last.right - level.right};
        queue->broken = false;
        queue->step = (Level){decay(queue->step.left), decay(queue->step.right)};
        queue->last = (Level){level.left + queue->step.left, level.right + queue->step.right};
        samples[i] = (SoundSample){quantise(queue->last.left), quantise(queue->last.right)};
    }
    pthread_mutex_unlock(&queue->lock);
}
