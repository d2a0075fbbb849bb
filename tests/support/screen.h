/* What the rigs that draw share. */
#pragma once

#include "render/render.h"
#include "support/testing.h"

/* Replays a frame into `picture`, and destroys it. The renderer is made at its first use. */
static inline void show_frame(Renderer **renderer, Frame *frame, RenderPicture *picture) {
    Error error;
    if (!*renderer)
        *renderer = render_create(NULL, &error);
    free(picture->pixels);
    picture->pixels = NULL;
    bool shown = *renderer && render_replay(*renderer, frame, &error) &&
                 render_read_picture(*renderer, picture, &error);
    frame_destroy(frame);
    if (!shown)
        fail_msg("%s", error.message);
}
