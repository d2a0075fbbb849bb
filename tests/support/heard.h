/* Sinks for a console's options, which keep what it prints and plays. */
#pragma once

#include "base/alloc.h"
#include "base/sound.h"

typedef struct Heard {
    char text[8192]; /* Each line, followed by a bar. */
    ARRAY(SoundSample) sound;
    double rate;
} Heard;

extern Heard heard;

void hear_text(void *context, const char *line);
void hear_sound(void *context, const SoundSample *samples, size_t count, double rate);
void heard_forget(void);
