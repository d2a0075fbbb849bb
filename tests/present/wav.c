/* SDL's reader checks the files. */
#include "present/wav.h"

#include "support/testing.h"

#include <SDL.h>

typedef struct Recording {
    int rate;
    SoundSample *samples; /* Release with SDL_free. */
    size_t count;
} Recording;

static Wav *create(void) {
    Error error;
    Wav *wav = wav_create(&error);
    assert_non_null(wav);
    return wav;
}

static void append_level(Wav *wav, int16_t level, size_t count, double rate) {
    for (size_t i = 0; i < count; i++)
        wav_append(wav, &(SoundSample){level, (int16_t)-level}, 1, rate);
}

static Recording save_and_read(Wav *wav) {
    Error error;
    assert_true(wav_save(wav, "test.wav", &error));
    wav_destroy(wav);
    SDL_AudioSpec format;
    Uint8 *data;
    Uint32 size;
    assert_non_null(SDL_LoadWAV("test.wav", &format, &data, &size));
    assert_true(format.channels == 2 && format.format == AUDIO_S16LSB);
    return (Recording){format.freq, (SoundSample *)data, size / sizeof(SoundSample)};
}

TEST(the_first_sound_sets_the_rate_and_is_kept_exactly) {
    Wav *wav = create();
    SoundSample sound[] = {{1, -2}, {INT16_MAX, INT16_MIN}, {0, 0}};
    append_level(wav, 0, 3200, 32000);
    wav_append(wav, sound, COUNT_OF(sound), 48000);
    Recording recording = save_and_read(wav);
    assert_int_equal(recording.rate, 48000);
    assert_int_equal(recording.count, 4800 + COUNT_OF(sound));
    assert_int_equal(recording.samples[4799].left, 0);
    assert_memory_equal(recording.samples + 4800, sound, sizeof sound);
    SDL_free(recording.samples);
}

TEST(a_change_of_rate_keeps_time) {
    Wav *wav = create();
    append_level(wav, 1000, 4800, 48000);
    append_level(wav, 2000, 3200, 32000);
    Recording recording = save_and_read(wav);
    assert_in_range(recording.count, 9600 - 48, 9600);
    assert_in_range(recording.samples[7000].left, 1995, 2005);
    SDL_free(recording.samples);
}

TEST(silence_has_its_length) {
    Wav *wav = create();
    append_level(wav, 0, 1234, 32000);
    Recording recording = save_and_read(wav);
    assert_true(recording.rate == 32000 && recording.count == 1234);
    SDL_free(recording.samples);
}

int main(void) {
    return RUN_TESTS();
}
