#include "formats/movies/movie.h"

#include <math.h>

enum { LONGEST_LINE = 1024 };

bool movie_check(const MovieInfo *info, Error *error) {
    return (info->width - 1 < MOVIE_LARGEST_SIDE && info->height - 1 < MOVIE_LARGEST_SIDE &&
            info->rate >= 0.1 && info->rate <= 1000) ||
           error_set(
               error, ERROR_UNSUPPORTED,
               "it is %u by %u at %g frames a second, where up to %d a side at 0.1 to 1000 will do",
               info->width, info->height, info->rate, MOVIE_LARGEST_SIDE);
}

bool movie_blame(size_t frame, Error *error) {
    char place[32];
    snprintf(place, sizeof place, "frame %zu", frame);
    return error_prefix(error, place);
}

static size_t luma_size(const MovieInfo *info) {
    return round_up(info->width, MOVIE_MACROBLOCK) * round_up(info->height, MOVIE_MACROBLOCK);
}

static ParallelBudget planes_budget(const MovieInfo *info) {
    enum { MOST_BYTES = 128 << 20 };
    return (ParallelBudget){MOST_BYTES, .slot_bytes = luma_size(info) / 2 * 3};
}

static MoviePlanes make_planes(const MovieInfo *info) {
    int stride = (int)round_up(info->width, MOVIE_MACROBLOCK);
    size_t size = luma_size(info);
    uint8_t *all = alloc_zeroed(size / 2, 3);
    return (MoviePlanes){{all, all + size, all + size + size / 4},
                         {stride, stride / 2, stride / 2}};
}

static size_t side_of(size_t side, unsigned plane) {
    return plane ? (side + 1) / 2 : side;
}

/* From television's range, in 65,536ths. */
static inline uint8_t widen(int value, bool is_chroma) {
    int wide = is_chroma ? (value - 128) * 74606 + (128 << 16) : (value - 16) * 76309;
    return MIN(MAX((wide + (1 << 15)) >> 16, 0), 255);
}

/* The last row and column are repeated up to whole macroblocks. */
static void get_frame(const Movie *movie, size_t index, const MoviePlanes *planes) {
    const uint8_t *from = movie->frames.items[index];
    for (unsigned plane = 0; plane < 3; plane++) {
        size_t width = side_of(movie->info.width, plane),
               height = side_of(movie->info.height, plane), stride = planes->strides[plane];
        size_t rows = side_of(round_up(movie->info.height, MOVIE_MACROBLOCK), plane);
        uint8_t *to = planes->planes[plane];
        for (size_t y = 0; y < rows; y++) {
            uint8_t *end = mempcpy(to + y * stride, from + MIN(y, height - 1) * width, width);
            memset(end, end[-1], stride - width);
        }
        for (size_t i = 0, count = movie->is_limited ? rows * stride : 0; i < count; i++)
            to[i] = widen(to[i], plane);
        from += width * height;
    }
}

/* Television's rates are a thousand and first below whole numbers. */
void movie_put_y4m_header(const MovieInfo *info, FILE *stream) {
    bool is_whole = info->rate == round(info->rate);
    bool is_television = fabs(info->rate * 1.001 - round(info->rate * 1.001)) < 0.001;
    int divisor = is_whole ? 1 : is_television ? 1001 : 1000;
    fprintf(stream, "YUV4MPEG2 W%u H%u F%ld:%d Ip A1:1 C420jpeg XCOLORRANGE=FULL\n", info->width,
            info->height, lround(info->rate * divisor), divisor);
}

static void put_frame(const MovieSink *sink, const MoviePlanes *planes) {
    fputs("FRAME\n", sink->pictures);
    for (unsigned plane = 0; plane < 3; plane++) {
        size_t width = side_of(sink->info.width, plane), height = side_of(sink->info.height, plane);
        size_t stride = planes->strides[plane], rows = width == stride ? height : 1;
        for (size_t y = 0; y < height; y += rows)
            fwrite(planes->planes[plane] + y * stride, width, rows, sink->pictures);
    }
}

static const MoviePlanes *need_planes(MoviePlanes *planes, const MovieInfo *info) {
    if (!planes->planes[0])
        *planes = make_planes(info);
    return planes;
}

static bool decode_picture(void *context, size_t index, unsigned slot, Error *error) {
    MovieQueue *queue = context;
    const MovieInfo *info = &queue->sink->info;
    return queue->decode(&queue->pictures[index], info, need_planes(&queue->planes[slot], info),
                         error) ||
           movie_blame(queue->passed + index, error);
}

static bool put_picture(void *context, size_t index, unsigned slot, Error *error) {
    (void)index, (void)error;
    const MovieQueue *queue = context;
    put_frame(queue->sink, &queue->planes[slot]);
    return true;
}

static bool empty_queue(MovieQueue *queue, bool decodes, Error *error) {
    bool done = decodes && parallel_each_within(planes_budget(&queue->sink->info), queue->count,
                                                decode_picture, put_picture, queue, error);
    queue->passed += queue->count;
    while (queue->count)
        free(queue->pictures[--queue->count].items);
    queue->size = 0;
    return done;
}

bool movie_queue_add(MovieQueue *queue, ByteBuffer *picture, Error *error) {
    enum { MOST_BYTES = 2 << 20 };
    queue->pictures[queue->count++] = *picture;
    queue->size += picture->count;
    *picture = (ByteBuffer){0};
    return (queue->count < MOVIE_QUEUE_LENGTH && queue->size < MOST_BYTES) ||
           empty_queue(queue, true, error);
}

bool movie_queue_end(MovieQueue *queue, bool done, Error *error) {
    done = empty_queue(queue, done, error);
    for (size_t i = 0; i < PARALLEL_SLOTS; i++)
        free(queue->planes[i].planes[0]);
    return done;
}

typedef struct Encoder {
    const Movie *movie;
    MovieEncode *encode;
    MovieStore *store;
    void *context;
    MoviePlanes planes[PARALLEL_SLOTS];
    ByteBuffer pictures[PARALLEL_SLOTS];
} Encoder;

static bool encode_picture(void *context, size_t index, unsigned slot, Error *error) {
    Encoder *encoder = context;
    const MoviePlanes *planes = need_planes(&encoder->planes[slot], &encoder->movie->info);
    get_frame(encoder->movie, index, planes);
    encoder->pictures[slot].count = 0;
    return encoder->encode(encoder->context, index, planes, &encoder->pictures[slot], error);
}

static bool store_picture(void *context, size_t index, unsigned slot, Error *error) {
    Encoder *encoder = context;
    return encoder->store(encoder->context, index, &encoder->pictures[slot], error);
}

bool movie_encode(const Movie *movie, MovieEncode *encode, MovieStore *store, void *context,
                  Error *error) {
    Encoder encoder = {movie, encode, store, .context = context};
    bool done = parallel_each_within(planes_budget(&movie->info), movie->info.frames,
                                     encode_picture, store_picture, &encoder, error);
    for (size_t i = 0; i < PARALLEL_SLOTS; i++) {
        free(encoder.planes[i].planes[0]);
        free(encoder.pictures[i].items);
    }
    return done;
}

bool movie_read_sound(const Asset *asset, Clip *clip, Error *error) {
    Bytes samples;
    MovieSink sink = {.sound = asset_memory_stream(&samples)};
    bool done = asset->format->read_movie(asset, &sink, error);
    fclose(sink.sound);
    *clip = sink.info.sound;
    clip->samples = (int16_t *)samples.data;
    return done && (clip->channels ? clip_check(clip, clip->count, error)
                                   : error_set(error, ERROR_FOREIGN, "it has no sound"));
}

static bool read_line(Reader *reader, char line[LONGEST_LINE]) {
    for (size_t i = 0; i < LONGEST_LINE && !reader->overrun; i++) {
        line[i] = (char)reader_u8(reader);
        if (line[i] == '\n') {
            line[i] = 0;
            return true;
        }
    }
    return false;
}

static bool parse_header(char *line, Movie *movie, Error *error) {
    movie->is_limited = true;
    for (char *word, *end; (word = strsep(&line, " "));) {
        uint32_t number = *word ? strtoul(word + 1, &end, 10) : 0;
        if (*word == 'W' || *word == 'H')
            *(*word == 'W' ? &movie->info.width : &movie->info.height) = number;
        else if (*word == 'F' && *end == ':')
            movie->info.rate = number / fmax(strtod(end + 1, NULL), 1);
        else if (*word == 'C' && (number != 420 || strpbrk(end, "019")))
            return error_set(
                error, ERROR_UNSUPPORTED,
                "its pixels are not 8-bit 4:2:0; make it with ffmpeg's -pix_fmt yuv420p");
        movie->is_limited &= strcmp(word, "XCOLORRANGE=FULL") != 0;
    }
    return movie_check(&movie->info, error);
}

bool movie_parse_y4m(Bytes file, Movie *movie, Error *error) {
    *movie = (Movie){0};
    Reader reader = {.bytes = file};
    char line[LONGEST_LINE];
    if (!read_line(&reader, line))
        return error_set(error, ERROR_DAMAGED, "its header has no end");
    if (!parse_header(line, movie, error))
        return false;
    const MovieInfo *info = &movie->info;
    size_t size =
        (size_t)info->width * info->height + 2 * side_of(info->width, 1) * side_of(info->height, 1);
    while (reader.position < file.size || !info->frames) {
        bool is_frame = read_line(&reader, line) && strncmp(line, "FRAME", 5) == 0;
        array_push(&movie->frames, reader_bytes(&reader, size).data);
        if (!is_frame || reader.overrun)
            return error_set(error, ERROR_DAMAGED, "frame %zu is cut off or damaged", info->frames);
        movie->info.frames++;
    }
    return true;
}

static bool read_y4m(const Asset *asset, MovieSink *sink, Error *error) {
    Movie movie;
    bool done = movie_parse_y4m(asset->bytes, &movie, error);
    sink->info = movie.info;
    if (done && sink->pictures) {
        MoviePlanes planes = make_planes(&movie.info);
        for (size_t i = 0; i < movie.frames.count; i++) {
            get_frame(&movie, i, &planes);
            put_frame(sink, &planes);
        }
        free(planes.planes[0]);
    }
    free(movie.frames.items);
    return done;
}

const AssetFormat asset_y4m = {"y4m",  "a Y4M movie",       ".y4m",
                               "YUV4", .is_ordinary = true, .read_movie = read_y4m};
