#include "present/wav.h"

#include "base/file.h"
#include "base/log.h"
#include "present/resampler.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "WAV is written in the host's order");

typedef struct WavHeader {
    char riff[4];
    uint32_t riff_size;
    char wave[4], format[4];
    uint32_t format_size;
    uint16_t encoding, channels;
    uint32_t rate, bytes_per_second;
    uint16_t bytes_per_sample, bits;
    char data[4];
    uint32_t data_size;
} WavHeader;

enum {
    ENCODING_PCM = 1,
    RATE_IF_EMPTY = 48000,
    MOST_SAMPLES = (UINT32_MAX - sizeof(WavHeader)) / sizeof(SoundSample),
};

struct Wav {
    FILE *spool; /* The file to be, with no name yet. */
    bool started;
    double rate;
    double silent_seconds; /* Before the start. */
    size_t count;
    Resampler resampler;
};

Wav *wav_create(Error *error) {
    FILE *spool = tmpfile();
    if (!spool) {
        error_format(error, ERROR_SYSTEM, "no temporary file for the sound: %s", strerror(errno));
        return NULL;
    }
    Wav *wav = alloc_zeroed(1, sizeof *wav);
    *wav = (Wav){.spool = spool, .rate = RATE_IF_EMPTY};
    return wav;
}

void wav_destroy(Wav *wav) {
    if (!wav)
        return;
    fclose(wav->spool);
    resampler_free(&wav->resampler);
    free(wav);
}

static size_t file_size(const Wav *wav) {
    return sizeof(WavHeader) + wav->count * sizeof(SoundSample);
}

/* The silence so far becomes a hole in the file. */
static void start(Wav *wav) {
    wav->started = true;
    wav->count = (size_t)fmin(round(wav->silent_seconds * wav->rate), MOST_SAMPLES);
    fseeko(wav->spool, (off_t)file_size(wav), SEEK_SET);
}

static bool is_silent(const SoundSample *samples, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (samples[i].left || samples[i].right)
            return false;
    return true;
}

void wav_append(Wav *wav, const SoundSample *samples, size_t count, double rate) {
    if (!wav->started) {
        wav->rate = rate;
        if (is_silent(samples, count)) {
            wav->silent_seconds += (double)count / rate;
            return;
        }
        start(wav);
    }
    if (rate != wav->rate) {
        resampler_run(&wav->resampler, samples, count, wav->rate / rate);
        samples = wav->resampler.output.items;
        count = wav->resampler.output.count;
    }
    if (count > MOST_SAMPLES - wav->count) {
        log_once(LOG_NOTICE, "a WAV file ends at 4 GiB, so the sound from here on is not recorded");
        count = MOST_SAMPLES - wav->count;
    }
    wav->count += fwrite(samples, sizeof *samples, count, wav->spool);
}

static WavHeader make_header(const Wav *wav) {
    uint32_t rate = (uint32_t)lround(wav->rate);
    return (WavHeader){
        .riff = "RIFF",
        .riff_size = file_size(wav) - offsetof(WavHeader, wave),
        .wave = "WAVE",
        .format = "fmt ",
        .format_size = offsetof(WavHeader, data) - offsetof(WavHeader, encoding),
        .encoding = ENCODING_PCM,
        .channels = 2,
        .rate = rate,
        .bytes_per_second = rate * sizeof(SoundSample),
        .bytes_per_sample = sizeof(SoundSample),
        .bits = 16,
        .data = "data",
        .data_size = wav->count * sizeof(SoundSample),
    };
}

bool wav_save(Wav *wav, const char *path, Error *error) {
    if (!wav->started)
        start(wav);
    WavHeader header = make_header(wav);
    int spool = fileno(wav->spool);
    size_t size = file_size(wav);
    void *bytes = MAP_FAILED;
    if (fflush(wav->spool) == 0 && !ferror(wav->spool) && ftruncate(spool, (off_t)size) == 0 &&
        pwrite(spool, &header, sizeof header, 0) == sizeof header)
        bytes = mmap(NULL, size, PROT_READ, MAP_SHARED, spool, 0);
    if (bytes == MAP_FAILED)
        return error_set(error, ERROR_SYSTEM, "%s: the sound could not be kept in " P_tmpdir, path);
    bool done = file_write(path, (Bytes){bytes, size}, error);
    munmap(bytes, size);
    return done;
}
