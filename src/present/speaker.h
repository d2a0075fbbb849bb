/* Plays a sound queue on the host's default sound device. */
#pragma once

#include "present/sound_queue.h"

/* 0 is a speaker that is not open. */
typedef uint32_t Speaker;

/* Without a device it says so, and the game goes on in silence. */
Speaker speaker_open(SoundQueue *queue);
void speaker_close(Speaker speaker);
