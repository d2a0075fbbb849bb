#include "packs/load.h"

#include "formats/picture.h"
#include "frame/images.h"

static bool append_level(Picture *picture, const char *path, Error *error) {
    uint32_t width = frame_level_size(picture->width, picture->levels);
    uint32_t height = frame_level_size(picture->height, picture->levels);
    Picture level;
    if (!picture_read(path, &level, error))
        return false;
    bool fits = (level.width == width && level.height == height) ||
                error_set(error, ERROR_DAMAGED, "%s: this mipmap should be %u by %u, not %u by %u",
                          path, width, height, level.width, level.height);
    if (fits) {
        size_t size = (size_t)4 * width * height;
        picture->pixels = alloc_resize(picture->pixels, picture->size + size, 1);
        memcpy(picture->pixels + picture->size, level.pixels, size);
        picture->size += size;
        picture->levels++;
    }
    free(level.pixels);
    return fits;
}

/* Writes the next level after this one, and returns it. */
static uint8_t *halve(uint8_t *level, size_t width, size_t height) {
    uint8_t *next = level + 4 * width * height, *out = next;
    size_t right = width > 1 ? 4 : 0, down = height > 1 ? 4 * width : 0;
    for (size_t y = 0; y < frame_level_size(height, 1); y++)
        for (size_t x = 0; x < frame_level_size(width, 1); x++)
            for (unsigned channel = 0; channel < 4; channel++) {
                const uint8_t *in = level + 8 * (y * width + x) + channel;
                *out++ = (in[0] + in[right] + in[down] + in[down + right] + 2) / 4;
            }
    return next;
}

FrameImage *pack_load(const PackIndex *index, const PackFile *file, bool needs_levels,
                      Error *error) {
    Picture picture;
    if (!picture_read(file->path, &picture, error))
        return NULL;
    uint32_t most = frame_most_levels(picture.width, picture.height);
    while (picture.levels < most) {
        const PackFile *level = pack_index_level(index, file, picture.levels);
        if (!level || !append_level(&picture, level->path, error))
            break;
    }
    bool computes = needs_levels && picture.levels == 1;
    FrameImage *image = frame_image_create(FRAME_IMAGE_PIXELS, picture.width, picture.height,
                                           computes ? most : picture.levels);
    uint8_t *level = memcpy(image->pixels, picture.pixels, picture.size);
    free(picture.pixels);
    for (uint32_t i = 0; computes && i + 1 < image->levels; i++)
        level = halve(level, frame_level_size(image->width, i), frame_level_size(image->height, i));
    return image;
}
