/* Decodes voices of 4-bit ADPCM, resamples them and mixes them to stereo. */
#include "workload.h"

enum { VOICES = 16, BLOCKS = 128, BLOCK_SAMPLES = 14, SAMPLES = BLOCKS * BLOCK_SAMPLES };
enum { OUTPUT = 1024, PREDICTORS = 4 };

const unsigned workload_passes = 1280;

typedef struct Block {
    uint8_t header, nibbles[BLOCK_SAMPLES / 2];
} Block;

typedef struct Voice {
    Block blocks[BLOCKS];
    int16_t history[2], volume[2];
    uint32_t pitch; /* 16.16 */
} Voice;

static const int16_t predictors[PREDICTORS][2] = {{0, 0}, {1920, 0}, {3680, -1664}, {3136, -1760}};
static Voice voices[VOICES];
static int16_t decoded[SAMPLES];
static int32_t bus[OUTPUT][2];

static int saturate(int sample) {
    return sample > INT16_MAX ? INT16_MAX : sample < INT16_MIN ? INT16_MIN : sample;
}

static void decode(const Block *block, int16_t *history, int16_t *out) {
    const int16_t *predictor = predictors[block->header >> 4];
    int scale = 1 << (block->header & 15), last = history[0], older = history[1];
    for (int i = 0; i < BLOCK_SAMPLES; i++) {
        int byte = block->nibbles[i / 2];
        int nibble = ((i & 1 ? byte & 15 : byte >> 4) ^ 8) - 8;
        int sample = nibble * scale * 2048 + 1024 + predictor[0] * last + predictor[1] * older;
        older = last;
        out[i] = last = saturate(sample >> 11);
    }
    history[0] = last;
    history[1] = older;
}

static void mix(const Voice *voice) {
    uint32_t position = 0;
    for (int i = 0; i < OUTPUT; i++, position += voice->pitch) {
        const int16_t *at = &decoded[position >> 16];
        int sample = at[0] + ((at[1] - at[0]) * (int)(position >> 4 & 0xFFF) >> 12);
        bus[i][0] += sample * voice->volume[0] >> 15;
        bus[i][1] += sample * voice->volume[1] >> 15;
    }
}

void workload_prepare(void) {
    for (Voice *voice = voices; voice < voices + VOICES; voice++) {
        for (Block *block = voice->blocks; block < voice->blocks + BLOCKS; block++) {
            block->header = random_below(PREDICTORS) << 4;
            block->header |= random_below(11);
            for (unsigned i = 0; i < COUNT(block->nibbles); i++)
                block->nibbles[i] = random_below(256);
        }
        voice->volume[0] = random_below(16384);
        voice->volume[1] = 16384 - voice->volume[0];
    }
}

uint32_t workload_pass(void) {
    for (Voice *voice = voices; voice < voices + VOICES; voice++) {
        voice->pitch = 0xA000 + random_below(0x10000);
        for (int i = 0; i < BLOCKS; i++)
            decode(&voice->blocks[i], voice->history, &decoded[i * BLOCK_SAMPLES]);
        mix(voice);
    }
    uint32_t sum = 0;
    for (int i = 0; i < OUTPUT; i++) {
        sum = digest(digest(sum, saturate(bus[i][0])), saturate(bus[i][1]));
        bus[i][0] = bus[i][1] = 0;
    }
    return sum;
}
