#include "console/wii/bluetooth/speaker.h"

#include "base/alloc.h"
#include "base/sound.h"
#include "console/wii/bluetooth/packet.h"

enum { CONTROL = 1, FORMAT = 2, DIVISOR = 3, VOLUME = 5, PLAY = 8 };
enum { FORMAT_PCM = 0x40, PCM_FULL_VOLUME = 0xFF, ADPCM_FULL_VOLUME = 0x7F };
enum { CLOCK = 12000000, LEAST_STEP = 127, GREATEST_STEP = 24576 };

/* Sound arrives in bursts, so it starts after this much silence, in samples. */
enum { LEAD = 160 };

void wiimote_speaker_write(WiimoteSpeaker *speaker, uint8_t address, uint8_t value) {
    speaker->registers[address] = value;
    if (address == CONTROL || address == PLAY)
        speaker->predictor = speaker->step = 0;
}

/* Yamaha's ADPCM: a sign and three bits. */
static int decode(WiimoteSpeaker *speaker, unsigned nibble) {
    static const int growth[] = {230, 230, 230, 230, 307, 409, 512, 614};
    int step = MAX(speaker->step, LEAST_STEP), magnitude = (int)nibble & 7;
    int change = step * (2 * magnitude + 1) / 8;
    speaker->predictor = sound_saturate(speaker->predictor + (nibble & 8 ? -change : change));
    speaker->step = (int16_t)MIN(step * growth[magnitude] >> 8, GREATEST_STEP);
    return speaker->predictor;
}

static void push(WiimoteSpeaker *speaker, int sample, int full_volume) {
    int volume = speaker->muted ? 0 : MIN(speaker->registers[VOLUME], full_volume);
    if (speaker->count < SPEAKER_QUEUE)
        speaker->queue[(speaker->first + speaker->count++) % SPEAKER_QUEUE] =
            (int16_t)(sample * volume / full_volume);
}

void wiimote_speaker_play(WiimoteSpeaker *speaker, Bytes data) {
    if (!speaker->enabled || !packet_le16(speaker->registers + DIVISOR))
        return;
    for (int lead = speaker->count ? 0 : LEAD; lead > 0; lead--)
        push(speaker, 0, 1);
    for (size_t i = 0; i < data.size; i++) {
        if (speaker->registers[FORMAT] & FORMAT_PCM) {
            push(speaker, (int8_t)data.data[i] * 256, PCM_FULL_VOLUME);
        } else {
            push(speaker, decode(speaker, data.data[i] >> 4), ADPCM_FULL_VOLUME);
            push(speaker, decode(speaker, data.data[i] & 15), ADPCM_FULL_VOLUME);
        }
    }
}

static float queued(const WiimoteSpeaker *speaker, unsigned place) {
    return place < speaker->count ? (float)speaker->queue[(speaker->first + place) % SPEAKER_QUEUE]
                                  : 0;
}

void wiimote_speaker_mix(WiimoteSpeaker *speaker, SoundSample *samples, size_t count, double rate) {
    float stride = (float)(CLOCK / rate / MAX(packet_le16(speaker->registers + DIVISOR), 1));
    for (size_t i = 0; i < count && speaker->count; i++) {
        float from = queued(speaker, 0);
        int level = (int)(from + (queued(speaker, 1) - from) * speaker->phase);
        samples[i] = (SoundSample){sound_saturate(samples[i].left + level),
                                   sound_saturate(samples[i].right + level)};
        speaker->phase += stride;
        while (speaker->phase >= 1 && speaker->count) {
            speaker->phase--;
            speaker->first++;
            speaker->count--;
        }
    }
    if (!speaker->count)
        speaker->phase = 0;
}
