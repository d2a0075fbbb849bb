/* Carries sound from the console to the sound device, and the device's clock back: the queue's
 * length says how fast the game is to run. One thread may push while another pulls. */
#pragma once

#include "base/sound.h"

enum { SOUND_QUEUE_RATE = 48000 }; /* Of what is pulled. */

typedef struct SoundQueue SoundQueue;

/* `volume` is from 0 to 1. */
SoundQueue *sound_queue_create(float volume);
void sound_queue_destroy(SoundQueue *queue);
void sound_queue_set_volume(SoundQueue *queue, float volume);

/* Never waits: when the queue is full, its oldest sound is dropped. */
void sound_queue_push(SoundQueue *queue, const SoundSample *samples, size_t count, double rate);

/* For the pusher: what it pushes next does not follow on from what is queued, which is dropped. */
void sound_queue_cut(SoundQueue *queue);

/* The game's speed that brings the queue to its length, from 0.9 to 1.1. It is 1 while sound does
 * not flow, for want of either samples or a device. */
double sound_queue_speed(SoundQueue *queue);

/* Before a device's first pull: it is to start from silence, and with no backlog. */
void sound_queue_connect(SoundQueue *queue);

/* Always fills `samples`: when the queue is dry, with a fade to silence. */
void sound_queue_pull(SoundQueue *queue, SoundSample *samples, size_t count);
