/* The tracker against ffmpeg's libopenmpt: a sine under each effect, tick by tick. */
#include "base/file.h"
#include "kit/fake.h"
#include "mixer/mixer.h"
#include "support/testing.h"

#include <math.h>

enum { RATE = 48000, TICK = RATE / 50, PATTERNS = 1084, PATTERN_SIZE = 1024, PATTERN_COUNT = 3 };
enum { CYCLE = 8, SAMPLE_SIZE = 2048, C = 428, E = 339, G = 285, MOST_TICKS = 1200 };

typedef struct Row {
    int period, instrument, effect;
} Row;

/* Instrument 1 loops, 2 has a finetune of +3 and half the volume, and 3 fades and does not loop. */
/* clang-format off */
static const Row rows[64 * PATTERN_COUNT] = {
    {C, 1, 0},     {0, 0, 0x047}, {0, 0, 0x105}, {0, 0, 0x209}, {G, 0, 0x310}, {0, 0, 0x300},
    {C, 0, 0x504}, {0, 0, 0x530}, {E, 1, 0x468}, {0, 0, 0x400}, {0, 0, 0x602}, {0, 0, 0x4a0},
    {C, 2, 0},     {0, 0, 0x786}, {0, 0, 0x700}, {0, 0, 0xa30}, {0, 0, 0xa05}, {0, 0, 0xc30},
    {0, 0, 0xe18}, {0, 0, 0xe2f}, {0, 0, 0xea6}, {0, 0, 0xebc}, {0, 0, 0xec3}, {G, 1, 0},
    {C, 0, 0xed2}, {C, 1, 0xe5c}, {0, 0, 0xe42}, {E, 1, 0x488}, {0, 0, 0xe41}, {E, 1, 0x488},
    {G, 3, 0},     {0, 0, 0},     {G, 3, 0x904}, {G, 3, 0x900}, {G, 3, 0xe92}, {0, 0, 0},
    {C, 1, 0xe60}, {0, 0, 0x102}, {0, 0, 0xe62}, {0, 0, 0xee2}, {120, 1, 0x104}, {808, 1, 0x220},
    {C, 1, 0xf03}, {E, 2, 0},     {0, 1, 0},     {G, 1, 0xd12},
    [64 + 12] = {C, 1, 0xf06},    {0, 0, 0xe31}, {G, 0, 0x318}, {0, 0, 0xb02},
    [128] = {E, 1, 0xc20},        {0, 0, 0xf96}, [128 + 8] = {0, 0, 0xb00},
};
/* clang-format on */

static Bytes make_song(void) {
    static uint8_t file[PATTERNS + PATTERN_COUNT * PATTERN_SIZE + 3 * SAMPLE_SIZE];
    for (size_t i = 0; i < 3; i++) {
        uint8_t *header = file + 42 + 30 * i;
        store_be16(header, SAMPLE_SIZE / 2);
        header[2] = i == 1 ? 3 : 0, header[3] = i == 1 ? 32 : 64;
        store_be16(header + 6, i < 2 ? SAMPLE_SIZE / 2 : 1);
        for (size_t k = 0; k < SAMPLE_SIZE; k++)
            file[sizeof file - (3 - i) * SAMPLE_SIZE + k] =
                (uint8_t)lround(sin(2 * M_PI * (double)k / CYCLE) *
                                (i < 2 ? 120 : 120 - 100.0 * (double)k / SAMPLE_SIZE));
    }
    memcpy(file + 950, (uint8_t[]){PATTERN_COUNT, 127, 0, 1, 2}, 5);
    memcpy(file + PATTERNS - 4, (uint8_t[]){'M', '.', 'K', '.'}, 4);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        store_be32(file + PATTERNS + 16 * i,
                   rows[i].period << 16 | rows[i].instrument << 12 | rows[i].effect);
    return (Bytes){file, sizeof file};
}

typedef struct Tone {
    double hertz, sizes[2];
} Tone;

/* From the first rise through zero to the last, clear of libopenmpt's ramps at the tick's start. */
static Tone measure(const int16_t (*tick)[2]) {
    double first = 0, last = 0, squares[2] = {0}, at_last[2] = {0};
    int cycles = -1;
    for (int i = TICK / 4; i < TICK - 8; i++) {
        if (tick[i][0] < 0 && tick[i + 1][0] >= 0) {
            last = i + (double)tick[i][0] / (tick[i][0] - tick[i + 1][0]);
            first = ++cycles ? first : last;
            memcpy(at_last, squares, sizeof squares);
        }
        for (int side = 0; cycles >= 0 && side < 2; side++)
            squares[side] += (double)tick[i][side] * tick[i][side];
    }
    if (cycles < 1 || at_last[0] < 1e5)
        return (Tone){0};
    return (Tone){RATE * cycles / (last - first),
                  {sqrt(at_last[0] / (last - first)), sqrt(at_last[1] / (last - first))}};
}

TEST(each_effect_sounds_as_in_libopenmpt) {
    static int16_t ours[MOST_TICKS * TICK][2], theirs[MOST_TICKS * TICK][2];
    Bytes song = make_song();
    Error error;
    put_file("effects.mod", song);
    assert_int_equal(
        system("ffmpeg -nostdin -y -v error -f libopenmpt -i effects.mod -f s16le effects.raw"), 0);
    Bytes peer;
    assert_true(file_read("effects.raw", sizeof theirs, &peer, &error));
    size_t length = peer.size / sizeof *theirs, count = 0;
    memcpy(theirs, peer.data, peer.size);
    file_free(&peer);
    for (kit_song_play(kit_song_make(song.data, song.size), false);
         kit_music_is_playing() && count < COUNT_OF(ours); count += 16)
        kit_mixer_render(ours[count], 16, RATE, NULL);
    /* It adds a tenth of a second, to fade. */
    assert_in_range(length - count + 16, RATE / 10 - TICK / 4, RATE / 10 + TICK / 4);
    const double gain = measure(theirs + TICK).sizes[0] / measure(ours + TICK).sizes[0];
    const double full = measure(theirs + TICK).sizes[0];
    int wrong = 0;
    Tone before = {0};
    for (size_t at = 0; at + TICK < count; at += TICK) {
        Tone found = measure(ours + at), wanted = measure(theirs + at);
        bool is_wrong = fabs(found.hertz - wanted.hertz) > 0.005 * wanted.hertz;
        /* It spreads some changes of volume over the whole tick, of which the end is measured. */
        for (int side = 0; side < 2; side++) {
            double ramped = (3 * before.sizes[side] + 5 * found.sizes[side]) / 8;
            is_wrong |= fmin(fabs(gain * found.sizes[side] - wanted.sizes[side]),
                             fabs(gain * ramped - wanted.sizes[side])) > 0.02 * full;
        }
        before = found;
        if (is_wrong)
            print_error("tick %zu: %.1f Hz at %.0f, not %.1f Hz at %.0f\n", at / TICK, found.hertz,
                        gain * found.sizes[0], wanted.hertz, wanted.sizes[0]);
        wrong += is_wrong;
    }
    assert_int_equal(wrong, 0);
}

TEST(damaged_songs_are_survived) {
    unsigned seed = 1;
    for (int trial = 0; trial < 300; trial++) {
        Bytes song = make_song();
        song.size -= trial % 4 ? 0 : rand_r(&seed) % song.size;
        song.data = memcpy(alloc_zeroed(song.size, 1), song.data, song.size);
        for (int edits = 1 << trial % 11; edits; edits--)
            ((uint8_t *)song.data)[rand_r(&seed) % MIN(song.size, 2000)] = (uint8_t)rand_r(&seed);
        fake_parse(song);
        file_free(&song);
    }
}

int main(void) {
    kit_init();
    return RUN_TESTS();
}
