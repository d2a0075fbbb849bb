#include "present/speaker.h"

#include "base/log.h"

#include <SDL.h>
#include <alsa/asoundlib.h>
#include <stdbool.h>

/* Left alone, ALSA takes eight lines to say that there is no sound card. */
static void note_alsa_error(const char *file, int line, const char *function, int cause,
                            const char *format, ...) {
    (void)format;
    log_debug("ALSA failed in %s (%s:%d) with error %d", function, file, line, cause);
}

static void fill(void *queue, Uint8 *buffer, int size) {
    sound_queue_pull(queue, (SoundSample *)buffer, size / sizeof(SoundSample));
}

static bool open_device(Speaker *speaker) {
    SDL_AudioSpec wanted = {
        .freq = SOUND_QUEUE_RATE,
        .format = AUDIO_S16SYS,
        .channels = 2,
        .samples = 512,
        .callback = fill,
        .userdata = speaker->queue,
    };
    speaker->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (!speaker->device)
        return false;
    sound_queue_connect(speaker->queue);
    SDL_PauseAudioDevice(speaker->device, 0);
    return true;
}

Speaker speaker_open(SoundQueue *queue) {
    snd_lib_error_set_handler(note_alsa_error);
    Speaker speaker = {.queue = queue};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0 || !open_device(&speaker))
        log_notice("there will be no sound: %s", SDL_GetError());
    return speaker;
}

void speaker_close(Speaker *speaker) {
    if (speaker->device)
        SDL_CloseAudioDevice(speaker->device);
    speaker->device = 0;
}

void speaker_attend(Speaker *speaker, double now) {
    if (speaker->device && SDL_GetAudioDeviceStatus(speaker->device) == SDL_AUDIO_STOPPED) {
        log_notice("the sound device has gone; sound goes on when there is another");
        speaker_close(speaker);
    }
    if (speaker->queue && !speaker->device && now >= speaker->next_try &&
        SDL_GetNumAudioDevices(0) > 0) {
        speaker->next_try = now + 1;
        open_device(speaker);
    }
}
