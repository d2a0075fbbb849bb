#include "formats/movies/mdec.h"

#include <math.h>
#include <pthread.h>

enum { SIDE = 8, COEFFICIENTS = SIDE * SIDE, BLOCKS = 6, HEADER_SIZE = 8, MARK = 0x3800 };
enum { RUNS = 32, LARGEST_LEVEL = 511, LARGEST_SCALE = 63, END_OF_PICTURE = 0x1FF };

/* ISO 11172-2's codes for a run of zeros and a level, by run and then level. A sign follows each.
 */
static const uint8_t levels_of_run[RUNS] = {40, 18, 5, 4, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2,
                                            2,  1,  1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
static const struct {
    uint8_t bits, length;
} codes[] = {
    {0x03, 2},  {0x04, 4},  {0x05, 5},  {0x06, 7},  {0x26, 8},  {0x21, 8},  {0x0A, 10}, {0x1D, 12},
    {0x18, 12}, {0x13, 12}, {0x10, 12}, {0x1A, 13}, {0x19, 13}, {0x18, 13}, {0x17, 13}, {0x1F, 14},
    {0x1E, 14}, {0x1D, 14}, {0x1C, 14}, {0x1B, 14}, {0x1A, 14}, {0x19, 14}, {0x18, 14}, {0x17, 14},
    {0x16, 14}, {0x15, 14}, {0x14, 14}, {0x13, 14}, {0x12, 14}, {0x11, 14}, {0x10, 14}, {0x18, 15},
    {0x17, 15}, {0x16, 15}, {0x15, 15}, {0x14, 15}, {0x13, 15}, {0x12, 15}, {0x11, 15}, {0x10, 15},
    {0x03, 3},  {0x06, 6},  {0x25, 8},  {0x0C, 10}, {0x1B, 12}, {0x16, 13}, {0x15, 13}, {0x1F, 15},
    {0x1E, 15}, {0x1D, 15}, {0x1C, 15}, {0x1B, 15}, {0x1A, 15}, {0x19, 15}, {0x13, 16}, {0x12, 16},
    {0x11, 16}, {0x10, 16}, {0x05, 4},  {0x04, 7},  {0x0B, 10}, {0x14, 12}, {0x14, 13}, {0x07, 5},
    {0x24, 8},  {0x1C, 12}, {0x13, 13}, {0x06, 5},  {0x0F, 10}, {0x12, 12}, {0x07, 6},  {0x09, 10},
    {0x12, 13}, {0x05, 6},  {0x1E, 12}, {0x14, 16}, {0x04, 6},  {0x15, 12}, {0x07, 7},  {0x11, 12},
    {0x05, 7},  {0x11, 13}, {0x27, 8},  {0x10, 13}, {0x23, 8},  {0x1A, 16}, {0x22, 8},  {0x19, 16},
    {0x20, 8},  {0x18, 16}, {0x0E, 10}, {0x17, 16}, {0x0D, 10}, {0x16, 16}, {0x08, 10}, {0x15, 16},
    {0x1F, 12}, {0x1A, 12}, {0x19, 12}, {0x17, 12}, {0x16, 12}, {0x1F, 13}, {0x1E, 13}, {0x1D, 13},
    {0x1C, 13}, {0x1B, 13}, {0x1F, 16}, {0x1E, 16}, {0x1D, 16}, {0x1C, 16}, {0x1B, 16}};

enum { END_OF_BLOCK = 2, END_OF_BLOCK_LENGTH = 2, ESCAPE = 1, ESCAPE_LENGTH = 6 };

static const uint8_t quantisers[SIDE][SIDE] = {
    {2, 16, 19, 22, 26, 27, 29, 34},  {16, 16, 22, 24, 27, 29, 34, 37},
    {19, 22, 26, 27, 29, 34, 34, 38}, {22, 22, 26, 27, 29, 34, 37, 40},
    {22, 26, 27, 29, 32, 35, 40, 48}, {26, 27, 29, 32, 35, 40, 48, 58},
    {26, 27, 29, 34, 38, 46, 56, 69}, {27, 29, 35, 38, 46, 56, 69, 83}};

typedef float Row __attribute__((vector_size(SIDE * sizeof(float))));

/* The next bits lead to one of these. Codes that start with seven zeros have a table of their own.
 */
typedef struct Step {
    int16_t level;
    uint8_t advance, length;
} Step;

enum { SHORT_BITS = 11, LONG_ZEROS = 7, LONG_BITS = 17, ENDS = 128, ESCAPES, INVALID };

static struct {
    Row cosines[SIDE], turned[SIDE]; /* By frequency, and by place. */
    Row waves[COEFFICIENTS]; /* What one level of each coefficient adds to its row, at scale 1. */
    uint8_t rows[COEFFICIENTS], columns[COEFFICIENTS];
    Step short_steps[1 << SHORT_BITS], long_steps[1 << (LONG_BITS - LONG_ZEROS)];
    uint8_t first_code[RUNS];
} tables;

static void add_step(unsigned bits, unsigned length, int level, unsigned advance) {
    unsigned spare = (length > SHORT_BITS ? LONG_BITS : SHORT_BITS) - length;
    Step *steps = length > SHORT_BITS ? tables.long_steps : tables.short_steps;
    for (unsigned i = 0; i < 1U << spare; i++)
        steps[bits << spare | i] = (Step){(int16_t)level, advance, length};
}

static void make_steps(void) {
    for (size_t i = 0; i < COUNT_OF(tables.long_steps); i++)
        tables.long_steps[i].advance = INVALID;
    add_step(END_OF_BLOCK, END_OF_BLOCK_LENGTH, 0, ENDS);
    add_step(ESCAPE, ESCAPE_LENGTH, 0, ESCAPES);
    for (unsigned run = 0, code = 0; run < RUNS; run++) {
        tables.first_code[run] = code;
        for (int level = 1; level <= levels_of_run[run]; level++, code++)
            for (unsigned sign = 0; sign < 2; sign++)
                add_step(codes[code].bits << 1 | sign, codes[code].length + 1,
                         sign ? -level : level, run + 1);
    }
}

static void make_tables(void) {
    make_steps();
    for (unsigned u = 0; u < SIDE; u++)
        for (unsigned x = 0; x < SIDE; x++)
            tables.cosines[u][x] = tables.turned[x][u] =
                (float)(cos((2 * x + 1) * u * M_PI / 16) * (u ? 0.5 : M_SQRT1_2 / 2));
    unsigned index = 0;
    for (unsigned diagonal = 0; diagonal < 2 * SIDE - 1; diagonal++)
        for (unsigned i = 0; i <= diagonal; i++) {
            unsigned row = diagonal % 2 ? i : diagonal - i, column = diagonal - row;
            if (row >= SIDE || column >= SIDE)
                continue;
            tables.rows[index] = row, tables.columns[index] = column;
            tables.waves[index++] = tables.cosines[column] * ((float)quantisers[row][column] / 8);
        }
}

static void need_tables(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_tables);
}

/* The bits come in little-endian words. */
static void swap_words(uint8_t *data, size_t size) {
    for (size_t at = 0; at + 1 < size; at += 2) {
        uint16_t word = load_be16(data + at);
        memcpy(data + at, &word, sizeof word);
    }
}

/* A macroblock is Cr, Cb and four blocks of Y. */
static uint8_t *block_at(const MoviePlanes *planes, size_t x, size_t y, unsigned block,
                         size_t *stride) {
    unsigned plane = block < 2 ? 2 - block : 0;
    *stride = planes->strides[plane];
    return planes->planes[plane] +
           (plane ? y / 2 * *stride + x / 2
                  : (y + (block - 2) / 2 * SIDE) * *stride + x + block % 2 * SIDE);
}

typedef struct Bits {
    const uint8_t *next;
    uint64_t held; /* From the top. */
    unsigned count;
} Bits;

static inline void refill(Bits *bits) {
    bits->held |= load_be64(bits->next) >> bits->count;
    bits->next += (63 - bits->count) / 8;
    bits->count |= 56;
}

static inline uint32_t take(Bits *bits, unsigned count) {
    uint32_t value = bits->held >> 1 >> (63 - count);
    bits->held <<= count, bits->count -= count;
    return value;
}

static inline int ten_bits(uint32_t bits) {
    return (int32_t)(bits << 22) >> 22;
}

/* Version 3 codes the change since the last such block, in fours, as MPEG-1 does. */
static inline int take_difference(Bits *bits, bool is_luma) {
    unsigned ones = __builtin_clzll(~bits->held | UINT64_C(1) << 55), size;
    if (!ones)
        size = take(bits, 2) + is_luma;
    else if (is_luma && ones == 1)
        size = take(bits, 3) & 1 ? 3 : 0;
    else
        size = ones + 1 + is_luma, take(bits, ones + 1);
    int value = (int)take(bits, size);
    return 4 * (!size || value >> (size - 1) ? value : value + 1 - (1 << size));
}

/* Each coefficient adds its wave to one row, which leaves only the transform down the columns. */
static inline bool take_coefficients(Bits *bits, Row rows[SIDE]) {
    for (unsigned index = 0;;) {
        refill(bits);
        Step step = bits->held >> (64 - LONG_ZEROS)
                        ? tables.short_steps[bits->held >> (64 - SHORT_BITS)]
                        : tables.long_steps[bits->held >> (64 - LONG_BITS)];
        take(bits, step.length);
        if (index + step.advance >= COEFFICIENTS) {
            if (step.advance != ESCAPES)
                return step.advance == ENDS;
            step.advance = take(bits, 6) + 1;
            step.level = (int16_t)ten_bits(take(bits, 10));
            if (index + step.advance >= COEFFICIENTS)
                return false;
        }
        index += step.advance;
        rows[tables.rows[index]] += tables.waves[index] * (float)step.level;
    }
}

static inline void put_block(const Row rows[SIDE], float scale, float mean, uint8_t *to,
                             size_t stride) {
    Row out[SIDE];
    for (unsigned y = 0; y < SIDE / 2; y++) {
        Row even = rows[0] * tables.cosines[0][y], odd = rows[1] * tables.cosines[1][y];
        for (unsigned v = 2; v < SIDE; v += 2) {
            even += rows[v] * tables.cosines[v][y];
            odd += rows[v + 1] * tables.cosines[v + 1][y];
        }
        out[y] = (even + odd) * scale + mean;
        out[SIDE - 1 - y] = (even - odd) * scale + mean;
    }
    float values[COEFFICIENTS];
    uint8_t pixels[COEFFICIENTS];
    memcpy(values, out, sizeof values);
    for (unsigned i = 0; i < COEFFICIENTS; i++)
        pixels[i] = MAX(0, MIN((int)values[i], 255));
    for (unsigned y = 0; y < SIDE; y++)
        memcpy(to + y * stride, pixels + y * SIDE, SIDE);
}

bool mdec_decode(ByteBuffer *picture, const MovieInfo *info, const MoviePlanes *planes,
                 Error *error) {
    enum { SLACK = 256 }; /* A block may read this far past a damaged picture's end. */
    size_t size = picture->count;
    uint8_t *data = buffer_extend(picture, SLACK) - size;
    need_tables();
    swap_words(data, size);
    Reader header = reader_at((Bytes){data, size}, 2);
    unsigned mark = reader_be16(&header), scale = reader_be16(&header),
             version = reader_be16(&header);
    if (mark != MARK || version < 1 || version > 3 || scale > LARGEST_SCALE)
        return error_set(error, ERROR_UNSUPPORTED,
                         "its pictures are in an encoding of the game's own");
    Bits bits = {.next = data + HEADER_SIZE};
    int means[3] = {0};
    for (size_t x = 0; x < info->width; x += MOVIE_MACROBLOCK)
        for (size_t y = 0; y < info->height; y += MOVIE_MACROBLOCK)
            for (unsigned block = 0; block < BLOCKS; block++) {
                int *mean = &means[MIN(block, 2)];
                refill(&bits);
                *mean =
                    ten_bits(version == 3 ? (uint32_t)(*mean + take_difference(&bits, block >= 2))
                                          : take(&bits, 10));
                Row rows[SIDE] = {0};
                if (!take_coefficients(&bits, rows) || bits.next > data + size + sizeof bits.held)
                    return error_set(error, ERROR_DAMAGED, "its picture is damaged at %zu, %zu", x,
                                     y);
                size_t stride;
                uint8_t *to = block_at(planes, x, y, block, &stride);
                put_block(rows, (float)scale, (float)*mean / 4 + 128.5F, to, stride);
            }
    return true;
}

/* In the order of coding, and in levels at scale 1. */
static void transform(const uint8_t *pixels, size_t stride, float *coefficients) {
    Row rows[SIDE] = {0};
    for (unsigned y = 0; y < SIDE; y++) {
        Row line;
        for (unsigned x = 0; x < SIDE; x++)
            line[x] = (float)pixels[y * stride + x] - 128;
        for (unsigned v = 0; v < SIDE; v++)
            rows[v] += line * tables.cosines[v][y];
    }
    float square[SIDE][SIDE];
    for (unsigned v = 0; v < SIDE; v++) {
        Row sum = {0}, divisors;
        for (unsigned x = 0; x < SIDE; x++) {
            sum += rows[v][x] * tables.turned[x];
            divisors[x] = quantisers[v][x];
        }
        sum = sum * 8 / divisors;
        memcpy(square[v], &sum, sizeof sum);
    }
    for (unsigned i = 0; i < COEFFICIENTS; i++)
        coefficients[i] = square[tables.rows[i]][tables.columns[i]];
    coefficients[0] /= 8;
}

typedef struct Writer {
    uint8_t *next;
    uint64_t held;
    unsigned count;
    size_t words; /* That the console makes of it for its decoder. */
} Writer;

/* It writes eight bytes, of which it keeps the whole ones. */
static inline void put(Writer *writer, uint32_t bits, unsigned length) {
    writer->held = writer->held << length | (bits & ((1U << length) - 1));
    writer->count += length;
    store_be64(writer->next, writer->held << (64 - writer->count));
    writer->next += writer->count / 8;
    writer->count %= 8;
}

static int level_of(float value) {
    return MAX(-LARGEST_LEVEL, MIN((int)(value + copysignf(0.45F, value)), LARGEST_LEVEL));
}

static inline void put_coefficients(Writer *writer, const float *coefficients, unsigned scale) {
    put(writer, level_of(coefficients[0]), 10);
    float share = 1 / (float)scale;
    int levels[COEFFICIENTS];
    uint32_t halves[2] = {0};
    for (unsigned i = 0; i < COEFFICIENTS; i++)
        levels[i] = level_of(coefficients[i] * share);
    for (unsigned i = 0; i < 32; i++) {
        halves[0] |= (uint32_t)(levels[i] != 0) << i;
        halves[1] |= (uint32_t)(levels[32 + i] != 0) << i;
    }
    uint64_t present = ((uint64_t)halves[1] << 32 | halves[0]) & ~UINT64_C(1);
    writer->words += __builtin_popcountll(present) + 2;
    for (unsigned last = 0; present; present &= present - 1) {
        unsigned i = __builtin_ctzll(present), run = i - last - 1;
        int level = levels[last = i];
        if (run < RUNS && abs(level) <= levels_of_run[run]) {
            unsigned code = tables.first_code[run] + abs(level) - 1;
            put(writer, codes[code].bits << 1 | (level < 0), codes[code].length + 1);
        } else {
            put(writer, ESCAPE << 16 | run << 10 | (level & 0x3FF), ESCAPE_LENGTH + 16);
        }
    }
    put(writer, END_OF_BLOCK, END_OF_BLOCK_LENGTH);
}

typedef ARRAY(float) Coefficients;

/* Of every block, or as a sample of one in each `step`. Returns the size that all would have. */
static size_t put_picture(const Coefficients *coefficients, size_t step, unsigned scale,
                          ByteBuffer *data) {
    data->count = 0;
    array_reserve(data, 3 * coefficients->count + 2 * HEADER_SIZE); /* No code has 24 bits. */
    Writer writer = {.next = data->items};
    put(&writer, 0, 16), put(&writer, MARK, 16), put(&writer, scale, 16), put(&writer, 2, 16);
    for (size_t at = 0; at < coefficients->count; at += step * COEFFICIENTS)
        put_coefficients(&writer, coefficients->items + at, scale);
    put(&writer, END_OF_PICTURE << 7, 10 + 7);
    data->count = writer.next - data->items;
    buffer_align(data, 4);
    store_be16(data->items, round_up(writer.words, 64) / 2);
    return data->count * step;
}

/* A sample suggests the scale, so that the whole picture is seldom coded more than twice. */
static void put_finest(const Coefficients *coefficients, size_t room, ByteBuffer *data) {
    enum { SAMPLE_STEP = 17 };
    unsigned scale = 1;
    for (unsigned high = LARGEST_SCALE; scale < high;) {
        unsigned middle = (scale + high) / 2;
        if (put_picture(coefficients, SAMPLE_STEP, middle, data) <= room)
            high = middle;
        else
            scale = middle + 1;
    }
    while (scale > 1 && put_picture(coefficients, 1, scale - 1, data) <= room)
        scale--;
    while (put_picture(coefficients, 1, scale, data) > room && scale < LARGEST_SCALE)
        scale++;
}

bool mdec_encode(const MovieInfo *info, const MoviePlanes *planes, size_t room, ByteBuffer *data,
                 Error *error) {
    need_tables();
    Coefficients coefficients = {0};
    for (size_t x = 0; x < info->width; x += MOVIE_MACROBLOCK)
        for (size_t y = 0; y < info->height; y += MOVIE_MACROBLOCK)
            for (unsigned block = 0; block < BLOCKS; block++, coefficients.count += COEFFICIENTS) {
                size_t stride;
                const uint8_t *pixels = block_at(planes, x, y, block, &stride);
                array_reserve(&coefficients, COEFFICIENTS);
                transform(pixels, stride, coefficients.items + coefficients.count);
            }
    put_finest(&coefficients, room, data);
    free(coefficients.items);
    swap_words(data->items, data->count);
    return data->count <= room ||
           error_set(error, ERROR_UNSUPPORTED,
                     "a picture does not fit the %zu bytes that the drive reads in its time; make "
                     "the movie smaller or slower",
                     room);
}
