#include "formats/picture.h"

#include "base/alloc.h"
#include "base/file.h"
#include "formats/dds.h"
#include "formats/format.h"
#include "formats/png.h"

Picture picture_clear(uint32_t width, uint32_t height) {
    size_t size = (size_t)4 * width * height;
    return (Picture){width, height, 1, size, alloc_zeroed(size, 1)};
}

void picture_make_opaque(const Picture *picture) {
    for (size_t i = 3; i < picture->size; i += 4)
        picture->pixels[i] = UINT8_MAX;
}

Picture picture_black(uint32_t width, uint32_t height) {
    Picture picture = picture_clear(width, height);
    picture_make_opaque(&picture);
    return picture;
}

/* How much of an old pixel a new one covers, where the two sides have `from` and `to` pixels. */
static uint64_t overlap(uint64_t old, uint64_t made, uint64_t from, uint64_t to) {
    return MIN((old + 1) * to, (made + 1) * from) - MAX(old * to, made * from);
}

static void scale_pixel(const Picture *from, const Picture *to, size_t x, size_t y) {
    uint64_t sums[4] = {0}, area = (uint64_t)from->width * from->height;
    for (size_t v = y * from->height / to->height; v * to->height < (y + 1) * from->height; v++)
        for (size_t u = x * from->width / to->width; u * to->width < (x + 1) * from->width; u++) {
            const uint8_t *old = picture_pixel(from, u, v);
            uint64_t weight = overlap(u, x, from->width, to->width) *
                              overlap(v, y, from->height, to->height) * old[3];
            for (size_t i = 0; i < 4; i++)
                sums[i] += weight * (i < 3 ? old[i] : 1);
        }
    for (size_t i = 0; sums[3] && area && i < 4; i++) {
        uint64_t divisor = i < 3 ? sums[3] : area;
        picture_pixel(to, x, y)[i] = (sums[i] + divisor / 2) / divisor;
    }
}

Picture picture_scale(const Picture *picture, uint32_t width, uint32_t height) {
    Picture scaled = picture_clear(width, height);
    if (width == picture->width && height == picture->height)
        memcpy(scaled.pixels, picture->pixels, scaled.size);
    else
        for (size_t y = 0; y < height; y++)
            for (size_t x = 0; x < width; x++)
                scale_pixel(picture, &scaled, x, y);
    return scaled;
}

bool picture_check_size(uint32_t width, uint32_t height, Error *error) {
    if (!width || !height)
        return error_set(error, ERROR_DAMAGED, "the picture has no pixels");
    if (width > PICTURE_LARGEST_SIDE || height > PICTURE_LARGEST_SIDE ||
        width * height > PICTURE_MOST_PIXELS)
        return error_set(error, ERROR_UNSUPPORTED,
                         "a picture of %u by %u is past the limit of %d a side and %d pixels",
                         width, height, PICTURE_LARGEST_SIDE, PICTURE_MOST_PIXELS);
    return true;
}

bool picture_decode(Bytes file, Picture *picture, Error *error) {
    Format format = format_identify(file);
    if (format == FORMAT_PNG)
        return png_decode(file, picture, error);
    if (format == FORMAT_DDS)
        return dds_decode(file, picture, error);
    return error_set(error, ERROR_FOREIGN, "not a PNG or DDS picture: the file is %s",
                     format_description(format));
}

bool picture_read(const char *path, Picture *picture, Error *error) {
    Bytes file;
    if (!file_read(path, (size_t)8 * PICTURE_MOST_PIXELS, &file, error))
        return false;
    bool done = picture_decode(file, picture, error) || error_prefix(error, path);
    file_free(&file);
    return done;
}
