#include "present/sound_queue.h"

#include "present/resampler.h"

#include <math.h>
#include <pthread.h>
#include <stdbool.h>

/* In samples. A frame's sound arrives at once, so the length swings by a frame about the target. */
enum { TARGET = SOUND_QUEUE_RATE * 32 / 1000, CAPACITY = 4 * TARGET };
enum { FADE = SOUND_QUEUE_RATE * 5 / 1000, SMOOTHING = SOUND_QUEUE_RATE / 10 };

/* With SMOOTHING, this settles the length in about a second and hardly overshoots. */
static const double most_lean = 0.1;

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
    /* Where the stream breaks, its last level is held and faded into what follows. */
    Level last, held;
    unsigned fade_left;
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

void sound_queue_set_volume(SoundQueue *queue, float volume) {
    pthread_mutex_lock(&queue->lock);
    queue->volume = volume;
    pthread_mutex_unlock(&queue->lock);
}

static void drop(SoundQueue *queue, size_t count) {
    queue->first = (queue->first + count) % CAPACITY;
    queue->length -= count;
}

static void break_stream(SoundQueue *queue) {
    queue->held = queue->last;
    queue->fade_left = FADE;
    queue->usual_length = TARGET;
}

static void keep_newest(SoundQueue *queue, size_t count) {
    drop(queue, queue->length - MIN(count, queue->length));
    break_stream(queue);
}

void sound_queue_push(SoundQueue *queue, const SoundSample *samples, size_t count, double rate) {
    resampler_run(&queue->resampler, samples, count, SOUND_QUEUE_RATE / rate);
    pthread_mutex_lock(&queue->lock);
    array_each(sample, &queue->resampler.output) {
        if (queue->length == CAPACITY)
            keep_newest(queue, TARGET);
        queue->ring[(queue->first + queue->length++) % CAPACITY] = *sample;
    }
    pthread_mutex_unlock(&queue->lock);
}

void sound_queue_cut(SoundQueue *queue) {
    resampler_free(&queue->resampler);
    pthread_mutex_lock(&queue->lock);
    keep_newest(queue, 0);
    queue->flowing = false;
    pthread_mutex_unlock(&queue->lock);
}

double sound_queue_speed(SoundQueue *queue) {
    pthread_mutex_lock(&queue->lock);
    double shortfall = 1 - queue->usual_length / TARGET;
    pthread_mutex_unlock(&queue->lock);
    return 1 + most_lean * fmax(-1, shortfall);
}

void sound_queue_connect(SoundQueue *queue) {
    pthread_mutex_lock(&queue->lock);
    queue->last = (Level){0, 0};
    keep_newest(queue, TARGET);
    pthread_mutex_unlock(&queue->lock);
}

static Level take(SoundQueue *queue) {
    bool flowing = queue->flowing ? queue->length > 0 : queue->length >= TARGET;
    if (flowing != queue->flowing)
        break_stream(queue);
    queue->flowing = flowing;
    if (!flowing)
        return (Level){0, 0};
    queue->usual_length += ((double)queue->length - queue->usual_length) / SMOOTHING;
    SoundSample sample = queue->ring[queue->first];
    drop(queue, 1);
    return (Level){sample.left * queue->volume, sample.right * queue->volume};
}

static Level fade(SoundQueue *queue, Level level) {
    if (!queue->fade_left)
        return level;
    float left = (float)--queue->fade_left / FADE, share = left * left * (3 - 2 * left);
    return (Level){level.left + (queue->held.left - level.left) * share,
                   level.right + (queue->held.right - level.right) * share};
}

static int16_t quantise(float level) {
    return (int16_t)lrintf(fmaxf(INT16_MIN, fminf(INT16_MAX, level)));
}

void sound_queue_pull(SoundQueue *queue, SoundSample *samples, size_t count) {
    pthread_mutex_lock(&queue->lock);
    for (size_t i = 0; i < count; i++) {
        queue->last = fade(queue, take(queue));
        samples[i] = (SoundSample){quantise(queue->last.left), quantise(queue->last.right)};
    }
    pthread_mutex_unlock(&queue->lock);
}
