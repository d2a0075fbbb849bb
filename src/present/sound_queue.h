/* Carries sound from the console's clock to the sound device's. The two drift, so the resampling
 * ratio leans by up to half a percent, too little to hear, to keep the queue at one length.
 * One thread may push while another pulls. */
#pragma once

#include "base/sound.h"

enum { SOUND_QUEUE_RATE = 48000 }; /* Of what is pulled. */

typedef struct SoundQueue SoundQueue;

/* `volume` is from 0 to 1. */
SoundQueue *sound_queue_create(float volume);
void sound_queue_destroy(SoundQueue *queue);

/* Never waits: when the queue is full, its oldest sound is dropped. */
void sound_queue_push(SoundQueue *queue, const SoundSample *samples, size_t count, double rate);

/* Always fills `samples`: when the queue is dry, with a fade to silence. */
void sound_queue_pull(SoundQueue *queue, SoundSample *samples, size_t count);
