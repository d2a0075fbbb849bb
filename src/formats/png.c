#include "formats/png.h"

#include "base/alloc.h"
#include "base/file.h"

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

static int encode(spng_ctx *encoder, const uint8_t *rgba, uint32_t width, uint32_t height) {
    struct spng_ihdr header = {.width = width,
                               .height = height,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    int status = spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
    if (status == SPNG_OK)
        status = spng_set_ihdr(encoder, &header);
    if (status == SPNG_OK)
        status = spng_encode_image(encoder, rgba, (size_t)width * height * 4, SPNG_FMT_PNG,
                                   SPNG_ENCODE_FINALIZE);
    return status;
}

bool png_encode(const uint8_t *rgba, uint32_t width, uint32_t height, Bytes *file, Error *error) {
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    int status = encoder ? encode(encoder, rgba, width, height) : SPNG_EMEM;
    *file = (Bytes){0};
    if (status == SPNG_OK)
        file->data = spng_get_png_buffer(encoder, &file->size, &status);
    spng_ctx_free(encoder);
    return file->data ||
           error_set(error, ERROR_UNSUPPORTED, "cannot encode a picture of %u by %u: %s", width,
                     height, spng_strerror(status));
}

bool png_write(const char *path, const uint8_t *rgba, uint32_t width, uint32_t height,
               Error *error) {
    Bytes file;
    bool written = png_encode(rgba, width, height, &file, error) ? file_write(path, file, error)
                                                                 : error_prefix(error, path);
    file_free(&file);
    return written;
}
