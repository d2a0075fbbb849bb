#include "kit/checks.h"

#include "base/file.h"
#include "kit/guest/sums.h"

#include <complex.h>
#include <math.h>

enum { COLUMNS = 40, ROWS = 30, TOLERANCE = 24, LEFT = 0, RIGHT };

void assert_trial_log(const char *log, int run) {
    Bytes noise = bytes_in(FERRY_FOLDER "/tests/kit/content/noise.bin");
    uint32_t hash = 0;
    for (size_t i = 0; i < noise.size; i++)
        hash = hash * 31 + noise.data[i];
    char *lines[] = {
        alloc_printf("sums: %08x", sums_hash()),
        alloc_printf("file: %zu bytes, hash %08x", noise.size, hash),
        alloc_printf("save: %s, then no failure, run %d", run > 1 ? "no failure" : "missing", run)};
    file_free(&noise);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        assert_contains(log, lines[i]);
        free(lines[i]);
    }
    assert_contains(log, "sound: 22050 Hz");
    assert_contains(log, "kit: absent.png: missing");
    assert_contains(log, "too much: refused, 0 bytes lost");
    assert_contains(log, "card: no failure");
    assert_contains(log, "shown");
}

static void block_means(const char *png, double means[ROWS][COLUMNS][3]) {
    uint32_t width, height;
    uint8_t(*pixels)[4] = pixels_in(png, &width, &height);
    int counts[ROWS][COLUMNS] = {0};
    for (size_t i = 0; i < (size_t)width * height; i++) {
        size_t row = i / width * ROWS / height, column = i % width * COLUMNS / width;
        int count = ++counts[row][column];
        for (int k = 0; k < 3; k++)
            means[row][column][k] += (pixels[i][k] - means[row][column][k]) / count;
    }
    free(pixels);
}

void assert_pictures_match(const char *png, const char *wanted_png) {
    double found[ROWS][COLUMNS][3] = {0}, wanted[ROWS][COLUMNS][3] = {0};
    block_means(png, found);
    block_means(wanted_png, wanted);
    int wrong = 0;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            double most = 0;
            for (int k = 0; k < 3; k++)
                most = fmax(most, fabs(found[row][column][k] - wanted[row][column][k]));
            if (most > TOLERANCE)
                print_error("the block at (%d, %d) is off by %.0f\n", 8 * column, 8 * row, most);
            wrong += most > TOLERANCE;
        }
    assert_int_equal(wrong, 0);
}

void assert_card_matches(const char *png) {
    assert_pictures_match(png, SOURCE_FOLDER "/tests/kit/card.png");
}

typedef struct Recording {
    Bytes file;
    const uint8_t *samples;
    double rate;
    size_t count;
} Recording;

static uint32_t word_at(const uint8_t *at) {
    return at[0] | at[1] << 8;
}

static Recording open_recording(const char *path) {
    Recording sound = {0};
    Error error;
    assert_true(file_read(path, SIZE_MAX, &sound.file, &error));
    const uint8_t *format = memmem(sound.file.data, sound.file.size, "fmt ", 4);
    const uint8_t *data = memmem(sound.file.data, sound.file.size, "data", 4);
    if (!format || !data)
        fail_msg("%s is not a WAV file", path);
    else {
        sound.rate = word_at(format + 12) | word_at(format + 14) << 16;
        sound.samples = data + 8;
        sound.count = (size_t)(sound.file.data + sound.file.size - sound.samples) / 4;
    }
    return sound;
}

static double sample_at(const Recording *sound, size_t index, size_t side) {
    return index < sound->count ? (int16_t)word_at(sound->samples + 4 * index + 2 * side) : 0;
}

/* The size of one frequency in the 40 ms about a time. A miss by 25 Hz halves it. */
static double level(const Recording *sound, double time, double hertz, int side) {
    size_t count = (size_t)(0.04 * sound->rate), first = (size_t)((time - 0.02) * sound->rate);
    double complex sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += sample_at(sound, first + i, side) * (1 - cos(2 * M_PI * (double)i / (double)count)) *
               cexp(2 * M_PI * I * hertz * (double)i / sound->rate);
    return 2 * cabs(sum) / (double)count;
}

/* When a tone first reaches half of `size`. */
static double onset(const Recording *sound, double from, double hertz, double size) {
    for (int step = 4; from + step * 0.005 < (double)sound->count / sound->rate; step++)
        if (level(sound, from + step * 0.005, hertz, LEFT) > size / 2)
            return from + step * 0.005;
    fail_msg("no tone of %.0f Hz follows %.2f s", hertz, from);
    return 0;
}

static void assert_tone(const Recording *sound, double time, double hertz, int side, double size) {
    double found = level(sound, time, hertz, side);
    if (found < size)
        fail_msg("at %.2f s, %.0f Hz has a size of %.0f, under %.0f", time, hertz, found, size);
}

/* The sources' size is 16,000, which full volume halves; a mono stream halves it again. */
void assert_loading_sound(const char *wav) {
    static const double notes[] = {517.9, 777.8, 1035.9};
    Recording sound = open_recording(wav);
    size_t first = 0;
    while (first < sound.count && fabs(sample_at(&sound, first, LEFT)) < 1000)
        first++;
    double start = (double)first / sound.rate;
    for (int step = 2; step < 72; step++) {
        double time = step * 0.025;
        assert_tone(&sound, start + time, 400 + 400 * time, LEFT, 3000);
        assert_tone(&sound, start + time, 2400 + 400 * time, RIGHT, 2500);
    }
    start = onset(&sound, start + 1.8, notes[0], 9000);
    for (int step = 0; step < 8; step++)
        assert_tone(&sound, start + 0.06 + 0.12 * step, notes[step / 2 % 3], LEFT, 7000);
    start = onset(&sound, start + 0.9, 2000, 8000);
    assert_tone(&sound, start + 0.06, 2000, LEFT, 6000);
    assert_true(level(&sound, start + 0.06, 2000, RIGHT) < 100);
    file_free(&sound.file);
}
