#include "capture/capture.h"

#include "capture/splice.h"

/* The scan-out comes last, in one draw for each of a few layers. */
enum { MOST_LAYERS = 16 };

static bool is_shown_copy(const SpliceDraws *draws, const SpliceDraw *copy) {
    for (size_t i = draws->count - MIN(draws->count, (size_t)MOST_LAYERS); i < draws->count; i++)
        if (draws->items[i].draw->role == FRAME_ROLE_SCAN_OUT &&
            splice_reads(draws->items[i].draw, copy->pass->color))
            return true;
    return false;
}

static bool leads_to_tv(const SpliceDraws *draws, const SpliceDraw *draw) {
    return draw->draw->role == FRAME_ROLE_SCAN_OUT ||
           (draw->draw->role == FRAME_ROLE_COPY && is_shown_copy(draws, draw));
}

Frame *capture_frame(const Capture *capture, size_t last) {
    SpliceDraws all = {0}, kept = {0};
    splice_list(&all, capture->frame);
    FrameImage *target = last < all.count ? all.items[last].pass->color : NULL;
    bool reaches_tv = !target;
    for (size_t i = 0; i < all.count; i++) {
        if (i > last && !leads_to_tv(&all, &all.items[i]))
            continue;
        reaches_tv |= i > last && splice_reads(all.items[i].draw, target);
        array_push(&kept, all.items[i]);
    }
    Map targets = {0};
    Frame *frame = reaches_tv ? splice(kept.items, kept.count, &targets, capture->frame->picture)
                              : splice(kept.items, last + 1, &targets, target);
    splice_targets_clear(&targets);
    free(all.items);
    free(kept.items);
    return frame;
}

/* Numbers are kept one higher, since a map holds no NULL. */
static bool is_new(CaptureParts *parts, const void *part, uintptr_t number) {
    if (!part || map_get(&parts->numbers, (uintptr_t)part))
        return false;
    map_put(&parts->numbers, (uintptr_t)part, (void *)(number + 1)); /* NOLINT(performance-*) */
    return true;
}

uint32_t capture_number(const CaptureParts *parts, const void *part) {
    return (uintptr_t)map_get(&parts->numbers, (uintptr_t)part) - 1;
}

static void add_image(CaptureParts *parts, FrameImage *image) {
    if (is_new(parts, image, parts->images.count))
        array_push(&parts->images, image);
}

CaptureParts capture_parts(const Frame *frame) {
    CaptureParts parts = {0};
    array_each(pass, &frame->passes) {
        add_image(&parts, pass->color);
        add_image(&parts, pass->depth);
        for (uint32_t i = 0; i < pass->draw_count; i++) {
            const FrameMaterial *material = &frame->draws.items[pass->first_draw + i].material;
            if (is_new(&parts, material->shader, parts.shaders.count))
                array_push(&parts.shaders, material->shader);
            for (unsigned slot = 0; slot < FRAME_TEXTURES; slot++)
                add_image(&parts, material->textures[slot]);
        }
    }
    add_image(&parts, frame->picture);
    return parts;
}

void capture_parts_free(CaptureParts *parts) {
    free((void *)parts->images.items);
    free((void *)parts->shaders.items);
    map_clear(&parts->numbers, NULL);
}
