#include "render/reader.h"

#include "render/render.h"

typedef struct LazyReader {
    FrameReader reader;
    Renderer *renderer;
} LazyReader;

static bool start(LazyReader *lazy, Error *error) {
    if (!lazy->renderer)
        lazy->renderer = render_create(NULL, error);
    return lazy->renderer;
}

static bool replay(void *context, const Frame *frame, Error *error) {
    LazyReader *lazy = context;
    return start(lazy, error) && render_replay(lazy->renderer, frame, error);
}

static bool read_target(void *context, FrameImage *target, uint8_t *pixels, Error *error) {
    LazyReader *lazy = context;
    return start(lazy, error) && render_read_image(lazy->renderer, target, pixels, error);
}

FrameReader *render_reader_create(void) {
    LazyReader *lazy = alloc_zeroed(1, sizeof *lazy);
    lazy->reader = (FrameReader){replay, read_target, lazy};
    return &lazy->reader;
}

void render_reader_destroy(FrameReader *reader) {
    if (!reader)
        return;
    LazyReader *lazy = reader->context;
    render_destroy(lazy->renderer);
    free(lazy);
}
