#include "support/heard.h"

#include <stdio.h>
#include <string.h>

Heard heard;

void hear_text(void *context, const char *line) {
    (void)context;
    size_t used = strlen(heard.text);
    snprintf(heard.text + used, sizeof heard.text - used, "%s|", line);
}

void hear_sound(void *context, const SoundSample *samples, size_t count, double rate) {
    (void)context;
    for (size_t i = 0; i < count; i++)
        array_push(&heard.sound, samples[i]);
    heard.rate = rate;
}

void heard_forget(void) {
    free(heard.sound.items);
    heard = (Heard){0};
}
