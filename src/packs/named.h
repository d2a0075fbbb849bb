/* The textures that a pack can know. */
#pragma once

#include "frame/frame.h"

typedef void PackVisitor(void *context, FrameImage *texture);

/* Visits each of the frame's textures that has a name, at least once. */
static inline void pack_each_named(const Frame *frame, PackVisitor *visit, void *context) {
    for (size_t i = 0; i < frame->draws.count; i++) {
        for (unsigned slot = 0; slot < FRAME_TEXTURES; slot++) {
            FrameImage *texture = frame->draws.items[i].material.textures[slot];
            bool repeats = i && texture == frame->draws.items[i - 1].material.textures[slot];
            if (texture && *texture->name && !repeats)
                visit(context, texture);
        }
    }
}
