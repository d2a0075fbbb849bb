#include "parity/image.h"

#include "base/file.h"
#include "formats/format.h"
#include "formats/png.h"

#include <ctype.h>

enum { BLOCK = 8, TOLERANCE = 24, DARKEST_LUMA = 8, GAP = 4, LARGEST_FILE = 256 << 20 };

static uint32_t read_header_number(Reader *reader) {
    uint32_t number = 0;
    int byte = reader_u8(reader);
    while (isspace(byte))
        byte = reader_u8(reader);
    for (; isdigit(byte) && number <= PICTURE_LARGEST_SIDE; byte = reader_u8(reader))
        number = 10 * number + (byte - '0');
    return number;
}

/* A frame's alpha is not seen on a screen. */
static bool decode_png(Bytes file, Picture *picture, Error *error) {
    if (format_identify(file) != FORMAT_PNG)
        return error_set(error, ERROR_FOREIGN, "neither a PNG nor a binary PPM picture");
    if (!png_decode(file, picture, error))
        return false;
    picture_make_opaque(picture);
    return true;
}

bool parity_image_decode(Bytes file, Picture *picture, Error *error) {
    Reader reader = {.bytes = file};
    if (reader_be16(&reader) != ('P' << 8 | '6'))
        return decode_png(file, picture, error);
    uint32_t width = read_header_number(&reader), height = read_header_number(&reader);
    bool has_bytes = read_header_number(&reader) == UINT8_MAX;
    if (!picture_check_size(width, height, error))
        return false;
    Bytes rgb = reader_bytes(&reader, 3ULL * width * height);
    if (!has_bytes || reader.overrun)
        return error_set(error, ERROR_DAMAGED, "the PPM is cut short, or has not 255 levels");
    *picture = picture_black(width, height);
    for (size_t i = 0; i < rgb.size / 3; i++)
        memcpy(picture->pixels + 4 * i, rgb.data + 3 * i, 3);
    return true;
}

bool parity_image_read(const char *path, Picture *picture, Error *error) {
    Bytes file = {0};
    Format format;
    bool done = (format_identify_path(path, &format) ||
                 error_set(error, ERROR_SYSTEM, "%s: there is no such picture", path)) &&
                file_read(path, LARGEST_FILE, &file, error) &&
                (parity_image_decode(file, picture, error) || error_prefix(error, path));
    file_free(&file);
    return done;
}

static Picture crop(const Picture *picture, const uint32_t area[4]) {
    Picture part = picture_black(area[2], area[3]);
    for (uint32_t y = 0; y < part.height; y++)
        memcpy(picture_pixel(&part, 0, y), picture_pixel(picture, area[0], area[1] + y),
               4 * part.width);
    return part;
}

/* Blocks at the right and the bottom may be smaller. */
static bool block_agrees(const ImageScore *score, uint32_t left, uint32_t top) {
    int sums[3] = {0}, pixels = 0;
    for (uint32_t y = top; y < MIN(top + BLOCK, score->port.height); y++)
        for (uint32_t x = left; x < MIN(left + BLOCK, score->port.width); x++, pixels++)
            for (unsigned i = 0; i < 3; i++)
                sums[i] +=
                    picture_pixel(&score->original, x, y)[i] - picture_pixel(&score->port, x, y)[i];
    return MAX(MAX(abs(sums[0]), abs(sums[1])), abs(sums[2])) <= TOLERANCE * pixels;
}

static void measure(ImageScore *score) {
    static const unsigned thousandths[3] = {299, 587, 114};
    uint64_t luma = 0, error = 0, blocks = 0, agreeing = 0, pixels = score->port.size / 4;
    for (size_t at = 0; at < score->port.size; at += 4)
        for (unsigned i = 0; i < 3; i++) {
            luma += thousandths[i] * score->original.pixels[at + i];
            error += abs(score->original.pixels[at + i] - score->port.pixels[at + i]);
        }
    for (uint32_t y = 0; y < score->port.height; y += BLOCK)
        for (uint32_t x = 0; x < score->port.width; x += BLOCK, blocks++)
            agreeing += block_agrees(score, x, y);
    score->error = (double)error / (3 * (double)pixels);
    if (luma < 1000 * DARKEST_LUMA * pixels)
        score->reason = "the original's frame is too dark to tell";
    else
        score->score = (double)agreeing / (double)blocks;
}

ImageScore parity_image_score(const Channel *channel, const Picture *original,
                              const Picture *port) {
    const uint32_t *wanted = channel->rectangle, *screen = channel->screen;
    Picture filtered = picture_scale(port, screen[0] ? screen[0] : original->width,
                                     screen[1] ? screen[1] : original->height);
    uint32_t right = MIN(original->width, filtered.width);
    uint32_t bottom = MIN(original->height, filtered.height);
    if (wanted[2]) {
        right = MIN(right, wanted[0] + wanted[2]);
        bottom = MIN(bottom, wanted[1] + wanted[3]);
    }
    ImageScore score = {.score = NAN};
    if (right > wanted[0] && bottom > wanted[1]) {
        uint32_t area[4] = {wanted[0], wanted[1], right - wanted[0], bottom - wanted[1]};
        score.original = crop(original, area);
        score.port = crop(&filtered, area);
        measure(&score);
    } else {
        score.reason = "the rectangle lies outside the frame";
    }
    free(filtered.pixels);
    return score;
}

void parity_image_free(ImageScore *score) {
    free(score->original.pixels);
    free(score->port.pixels);
    *score = (ImageScore){.score = NAN};
}

bool parity_image_keep(ImageScore *kept, ImageScore other, bool the_better) {
    double gain =
        other.score != kept->score ? other.score - kept->score : kept->error - other.error;
    bool replaces = isnan(kept->score) || (the_better ? gain > 0 : gain < 0);
    parity_image_free(replaces ? kept : &other);
    if (replaces)
        *kept = other;
    return replaces;
}

bool parity_image_write(const ImageScore *score, const char *path, Error *error) {
    uint32_t width = score->port.width, step = width + GAP;
    Picture sheet = picture_black(2 * step + width, score->port.height);
    for (uint32_t y = 0; y < sheet.height; y++)
        for (uint32_t x = 0; x < width; x++) {
            const uint8_t *a = picture_pixel(&score->original, x, y),
                          *b = picture_pixel(&score->port, x, y);
            uint8_t *to = picture_pixel(&sheet, 2 * step + x, y);
            memcpy(picture_pixel(&sheet, x, y), a, 3);
            memcpy(picture_pixel(&sheet, step + x, y), b, 3);
            for (unsigned i = 0; i < 3; i++)
                to[i] = abs(a[i] - b[i]);
        }
    for (uint32_t top = 0; top < sheet.height; top += BLOCK)
        for (uint32_t left = 0; left < width; left += BLOCK) {
            bool agrees = block_agrees(score, left, top);
            for (uint32_t y = top; !agrees && y < MIN(top + BLOCK, sheet.height); y++)
                for (uint32_t x = left; x < MIN(left + BLOCK, width); x++)
                    picture_pixel(&sheet, 2 * step + x, y)[0] |= 0xC0;
        }
    bool done = png_write(path, sheet.pixels, sheet.width, sheet.height, error);
    free(sheet.pixels);
    return done;
}
