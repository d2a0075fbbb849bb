#include "frame/target_state.h"

#include "frame/images.h"

#include <string.h>

static void save(State *state, const char *name, FrameHistory *history, FrameImage *target,
                 size_t size) {
    uint8_t *pixels = frame_history_read(history, target);
    if (!pixels) /* The GPU has gone. A game draws its pictures again, but not the rest. */
        pixels = alloc_zeroed(size, 1);
    state_memory(state, name, pixels, size);
    free(pixels);
}

static bool are_depths(Bytes bytes) {
    for (size_t at = 0; at < bytes.size; at += sizeof(float)) {
        float depth;
        memcpy(&depth, bytes.data + at, sizeof depth);
        if (!(depth >= 0 && depth <= 1))
            return false;
    }
    return true;
}

void frame_target_state(State *state, const char *name, FrameHistory *history, FrameImageKind kind,
                        uint32_t width, uint32_t height, FrameImage **target) {
    size_t size = (size_t)4 * width * height;
    if (state_pass(state) == STATE_SAVING) {
        save(state, name, history, *target, size);
        return;
    }
    Bytes pixels = state_bytes(state, name, (Bytes){0}, size);
    state_require(state, name,
                  pixels.size == size && (kind != FRAME_IMAGE_DEPTH || are_depths(pixels)));
    if (state_pass(state) != STATE_LOADING)
        return;
    frame_image_release(*target);
    *target = frame_target_with_pixels(kind, width, height);
    memcpy((*target)->pixels, pixels.data, size);
}
