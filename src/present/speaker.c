#include "present/speaker.h"

#include "base/log.h"

#include <SDL.h>
#include <alsa/asoundlib.h>

/* Left alone, ALSA takes eight lines to say that there is no sound card. */
static void note_alsa_error(const char *file, int line, const char *function, int cause,
                            const char *format, ...) {
    (void)format;
    log_debug("ALSA failed in %s (%s:%d) with error %d", function, file, line, cause);
}

static void fill(void *queue, Uint8 *buffer, int size) {
    sound_queue_pull(queue, (SoundSample *)buffer, size / sizeof(SoundSample));
}

Speaker speaker_open(SoundQueue *queue) {
    SDL_AudioSpec wanted = {
        .freq = SOUND_QUEUE_RATE,
        .format = AUDIO_S16SYS,
        .channels = 2,
        .samples = 512,
        .callback = fill,
        .userdata = queue,
    };
    snd_lib_error_set_handler(note_alsa_error);
    Speaker speaker = 0;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        speaker = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (speaker)
        SDL_PauseAudioDevice(speaker, 0);
    else
        log_notice("there will be no sound: %s", SDL_GetError());
    return speaker;
}

void speaker_close(Speaker speaker) {
    if (speaker)
        SDL_CloseAudioDevice(speaker);
}
