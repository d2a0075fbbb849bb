/* Plays a sound queue on the host's default sound device, as devices come and go. */
#pragma once

#include "present/sound_queue.h"

/* Zero is a speaker that is switched off. */
typedef struct Speaker {
    SoundQueue *queue;
    uint32_t device; /* SDL's; 0 while there is none. */
    double next_try;
} Speaker;

/* Without a device it says so, and the game goes on in silence. */
Speaker speaker_open(SoundQueue *queue);
void speaker_close(Speaker *speaker);

/* Call often, with the time in seconds. It lets go of a device that has gone, and while it has
 * none, tries the default one once a second. */
void speaker_attend(Speaker *speaker, double now);
