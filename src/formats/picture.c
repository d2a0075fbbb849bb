#include "formats/picture.h"

#include "base/file.h"
#include "formats/dds.h"
#include "formats/format.h"
#include "formats/png.h"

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
