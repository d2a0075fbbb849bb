#include "formats/disc/names.h"

#include "base/stage.h"
#include "base/text.h"
#include "formats/charset.h"

static const char *encoding_of(DiscRegion region) {
    return region == DISC_REGION_JAPAN ? "CP932" : "CP1252";
}

static char *convert(const char *to, const char *from, const char *text) {
    size_t size = strlen(text), ascii = 0;
    while (ascii < size && (uint8_t)text[ascii] < 0x80)
        ascii++;
    if (ascii == size)
        return alloc_printf("%s", text);
    ByteBuffer result = {0};
    if (charset_convert(to, from, (Bytes){(const uint8_t *)text, size + 1}, &result))
        return (char *)result.items;
    free(result.items);
    return NULL;
}

char *disc_text_decode(DiscRegion region, const char *text) {
    char *result = convert("UTF-8", encoding_of(region), text);
    result = result ? result : convert("UTF-8", "ISO-8859-1", text);
    return result ? result : alloc_printf("%s", text);
}

char *disc_text_encode(DiscRegion region, const char *text) {
    char *wide = convert("UTF-16BE", "UTF-8", text);
    if (!wide) /* wit leaves names in the disc's own encoding. */
        return alloc_printf("%s", text);
    free(wide);
    char *result = convert(encoding_of(region), "UTF-8", text);
    return result ? result : convert("ISO-8859-1", "UTF-8", text);
}

char *disc_file_path(const DiscContents *contents, DiscRegion region, size_t index,
                     const char *root, Error *error) {
    if (index == 0)
        return alloc_printf("%s", root);
    const DiscFile *file = &contents->files.items[index];
    char *folder = disc_file_path(contents, region, file->parent, root, error);
    if (!folder)
        return NULL;
    char *name = disc_text_decode(region, file->name), *path = NULL;
    if (stage_is_plain_name(name)) {
        path = alloc_printf("%s/%s", folder, name);
    } else {
        text_blank_controls(name);
        error_format(error, ERROR_DAMAGED,
                     "the file table has the name '%s', which is not that of a file in a folder",
                     name);
    }
    free(name);
    free(folder);
    return path;
}
