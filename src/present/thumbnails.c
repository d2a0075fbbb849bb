#include "present/thumbnails.h"

#include "base/alloc.h"
#include "base/file_stamp.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_THUMBNAILS = 256 };

typedef struct Key {
    uint64_t device, stamp, width, height;
} Key;

typedef struct Thumbnail {
    Key key;
    Picture picture; /* It has no pixels if the file is no picture. */
    uint64_t last_use;
} Thumbnail;

struct Thumbnails {
    Thumbnail all[MOST_THUMBNAILS];
    size_t count, bytes;
    uint64_t uses;
};

Thumbnails *thumbnails_create(void) {
    return alloc_zeroed(1, sizeof(Thumbnails));
}

void thumbnails_destroy(Thumbnails *thumbnails) {
    for (size_t i = 0; thumbnails && i < thumbnails->count; i++)
        free(thumbnails->all[i].picture.pixels);
    free(thumbnails);
}

static Picture read_to_fit(const char *path, uint32_t width, uint32_t height) {
    Picture whole = {0};
    if (!picture_read(path, &whole, &(Error){0}))
        return (Picture){0};
    double zoom = fmin((double)width / whole.width, (double)height / whole.height);
    Picture scaled = picture_scale(&whole, MAX(lrint(zoom * whole.width), 1),
                                   MAX(lrint(zoom * whole.height), 1));
    free(whole.pixels);
    return scaled;
}

static void drop_oldest(Thumbnails *thumbnails) {
    Thumbnail *oldest = thumbnails->all;
    for (size_t i = 1; i < thumbnails->count; i++)
        if (thumbnails->all[i].last_use < oldest->last_use)
            oldest = &thumbnails->all[i];
    thumbnails->bytes -= oldest->picture.size;
    free(oldest->picture.pixels);
    *oldest = thumbnails->all[--thumbnails->count];
}

static Thumbnail *find_or_read(Thumbnails *thumbnails, const Key *key, const char *path) {
    for (size_t i = 0; i < thumbnails->count; i++)
        if (!memcmp(&thumbnails->all[i].key, key, sizeof *key))
            return &thumbnails->all[i];
    Picture picture = read_to_fit(path, key->width, key->height);
    thumbnails->bytes += picture.size;
    while (thumbnails->count == MOST_THUMBNAILS ||
           (thumbnails->count && thumbnails->bytes > THUMBNAILS_MOST_BYTES))
        drop_oldest(thumbnails);
    thumbnails->all[thumbnails->count] = (Thumbnail){*key, .picture = picture};
    return &thumbnails->all[thumbnails->count++];
}

const Picture *thumbnails_get(Thumbnails *thumbnails, const char *path, uint32_t width,
                              uint32_t height) {
    struct stat file;
    if (stat(path, &file) != 0)
        return NULL;
    Key key = {file.st_dev, file_stamp(&file), width, height};
    Thumbnail *thumbnail = find_or_read(thumbnails, &key, path);
    thumbnail->last_use = ++thumbnails->uses;
    return thumbnail->picture.pixels ? &thumbnail->picture : NULL;
}
