/* Picture files at the size at which a menu shows them. The latest are kept. */
#pragma once

#include "formats/picture.h"

enum { THUMBNAILS_MOST_BYTES = 32 << 20 };

typedef struct Thumbnails Thumbnails;

Thumbnails *thumbnails_create(void);
/* NULL is allowed. */
void thumbnails_destroy(Thumbnails *thumbnails);

/* As large as fits in so many pixels; NULL if the file is no picture. It lasts until the next call.
 * A file is read again when its size or date has changed. */
const Picture *thumbnails_get(Thumbnails *thumbnails, const char *path, uint32_t width,
                              uint32_t height);
