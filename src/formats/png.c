#include "formats/png.h"

#include "base/buffer.h"
#include "base/file.h"

#include <libdeflate.h>
#include <spng.h>

static bool check(int status, Error *error) {
    return status == SPNG_OK ||
           error_set(error, ERROR_DAMAGED, "the PNG picture is damaged: %s", spng_strerror(status));
}

static bool decode(spng_ctx *decoder, Bytes file, Picture *picture, Error *error) {
    enum { LARGEST_CHUNKS = 64 << 20 }; /* Of text and profiles, which may be compressed. */
    struct spng_ihdr header;
    if (!check(spng_set_chunk_limits(decoder, LARGEST_CHUNKS, LARGEST_CHUNKS), error) ||
        !check(spng_set_png_buffer(decoder, file.data, file.size), error) ||
        !check(spng_get_ihdr(decoder, &header), error) ||
        !picture_check_size(header.width, header.height, error))
        return false;
    *picture = picture_clear(header.width, header.height);
    return check(spng_decode_image(decoder, picture->pixels, picture->size, SPNG_FMT_RGBA8,
                                   SPNG_DECODE_TRNS),
                 error);
}

bool png_decode(Bytes file, Picture *picture, Error *error) {
    *picture = (Picture){0};
    spng_ctx *decoder = spng_ctx_new(0);
    bool done = decode(decoder, file, picture, error);
    spng_ctx_free(decoder);
    if (!done)
        free(picture->pixels);
    return done;
}

/* Writing is not left to libspng, which takes several times as long with zlib as this does with
 * libdeflate. */

enum { PIXEL = 4, LEVEL = 4, LONGEST_CHUNK = INT32_MAX };
enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH, FILTERS };

static inline uint8_t predict(unsigned filter, uint8_t left, uint8_t up, uint8_t corner) {
    int16_t from_left = (int16_t)abs(up - corner), from_up = (int16_t)abs(left - corner),
            from_corner = (int16_t)abs(left + up - 2 * corner);
    uint8_t other = from_up <= from_corner ? up : corner;
    uint8_t nearest = from_left <= MIN(from_up, from_corner) ? left : other;
    return (uint8_t[FILTERS]){0, left, up, (left + up) / 2, nearest}[filter];
}

/* Returns the sum of the differences' sizes, by which the standard advises choosing a filter. */
static inline uint32_t apply_filter(unsigned filter, const uint8_t *row, const uint8_t *above,
                                    size_t size, uint8_t *restrict out) {
    for (size_t i = 0; i < PIXEL; i++)
        out[i] = row[i] - predict(filter, 0, above[i], 0);
    for (size_t i = PIXEL; i < size; i++)
        out[i] = row[i] - predict(filter, row[i - PIXEL], above[i], above[i - PIXEL]);
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += MIN(out[i], (uint8_t)-out[i]);
    return sum;
}

static Bytes filter_rows(const uint8_t *rgba, size_t size, size_t height) {
    uint8_t *rows = alloc_zeroed(height, 1 + size), *trials = alloc_zeroed(FILTERS + 1, size);
    const uint8_t *above = trials + FILTERS * size;
    for (size_t y = 0; y < height; y++, above = rgba, rgba += size) {
        uint8_t *out = rows + y * (1 + size);
        uint32_t least = UINT32_MAX;
#pragma GCC unroll FILTERS
        for (unsigned filter = 0; filter < FILTERS; filter++) {
            uint32_t sum = apply_filter(filter, rgba, above, size, trials + filter * size);
            if (sum < least)
                least = sum, *out = filter;
        }
        memcpy(out + 1, trials + *out * size, size);
    }
    free(trials);
    return (Bytes){rows, height * (1 + size)};
}

static void append_chunk(ByteBuffer *file, const char *kind, Bytes data) {
    store_be32(buffer_extend(file, 4), data.size);
    size_t start = file->count;
    buffer_append(file, kind, 4);
    buffer_append(file, data.data, data.size);
    uint32_t crc = libdeflate_crc32(0, file->items + start, file->count - start);
    store_be32(buffer_extend(file, 4), crc);
}

bool png_encode(const uint8_t *rgba, uint32_t width, uint32_t height, Bytes *file, Error *error) {
    *file = (Bytes){0};
    bool fits = width && height && (uint64_t)width * height < LONGEST_CHUNK / (PIXEL + 2);
    struct libdeflate_compressor *compressor = fits ? libdeflate_alloc_compressor(LEVEL) : NULL;
    if (!compressor)
        return error_set(error, ERROR_UNSUPPORTED, "cannot encode a picture of %u by %u", width,
                         height);
    Bytes rows = filter_rows(rgba, (size_t)PIXEL * width, height);
    size_t room = libdeflate_zlib_compress_bound(compressor, rows.size);
    uint8_t *packed = alloc_resize(NULL, room, 1);
    size_t size = libdeflate_zlib_compress(compressor, rows.data, rows.size, packed, room);
    libdeflate_free_compressor(compressor);
    file_free(&rows);
    uint8_t header[13] = {[8] = 8, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    store_be32(header, width);
    store_be32(header + 4, height);
    ByteBuffer whole = {0};
    buffer_append(&whole, "\x89PNG\r\n\x1A\n", 8);
    append_chunk(&whole, "IHDR", (Bytes){header, sizeof header});
    append_chunk(&whole, "IDAT", (Bytes){packed, size});
    append_chunk(&whole, "IEND", (Bytes){0});
    free(packed);
    *file = buffer_bytes(&whole);
    return true;
}

bool png_write(const char *path, const uint8_t *rgba, uint32_t width, uint32_t height,
               Error *error) {
    Bytes file;
    bool written = png_encode(rgba, width, height, &file, error) ? file_write(path, file, error)
                                                                 : error_prefix(error, path);
    file_free(&file);
    return written;
}
