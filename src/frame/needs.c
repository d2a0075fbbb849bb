#include "frame/needs.h"

#include "frame/region.h"

#include <math.h>

typedef struct Needed {
    FrameRegion values, alphas; /* The values are colours or depths. */
} Needed;

static void need_all(Needed *needed, const FrameImage *target) {
    needed->values = needed->alphas =
        (FrameRegion){{{0, 0, (int32_t)target->width, (int32_t)target->height}}, 1};
}

static Needed *needed_of(FrameNeeds *needs, const FrameImage *target) {
    Needed *needed = map_get(&needs->targets, target->id);
    if (!needed) {
        needed = alloc_zeroed(1, sizeof *needed);
        map_put(&needs->targets, target->id, needed);
        if (!needs->in_use || needs->in_use(needs->context, target))
            need_all(needed, target);
    }
    return needed;
}

static FrameRect reach_of(const FrameView *view) {
    int32_t x = (int32_t)floorf(view->x), y = (int32_t)floorf(view->y);
    FrameRect viewport = {x, y, (int32_t)ceilf(view->x + view->width) - x,
                          (int32_t)ceilf(view->y + view->height) - y};
    return frame_rect_common(viewport, view->scissor);
}

static bool reads_alpha(const FrameState *state) {
    return MAX(state->source_factor, state->target_factor) >= FRAME_FACTOR_TARGET_ALPHA;
}

bool frame_needs_visit(FrameNeeds *needs, const FramePass *pass, const FrameDraw *draw,
                       bool needed) {
    Needed *color = needed_of(needs, pass->color);
    Needed *depth = pass->depth ? needed_of(needs, pass->depth) : NULL;
    const FrameState *state = &draw->material.state;
    FrameRect reach = reach_of(&draw->view);
    FrameRegion *const written[] = {state->keep_color ? NULL : &color->values,
                                    state->keep_alpha ? NULL : &color->alphas,
                                    state->depth_write && depth ? &depth->values : NULL};
    bool tests = depth && state->depth_compare != FRAME_COMPARE_ALWAYS;
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        needed |= written[i] && frame_region_meets(written[i], reach);
        if (written[i] && draw->covers && !tests && state->blend == FRAME_BLEND_NONE)
            frame_region_remove(written[i], reach);
    }
    if (!needed)
        return false;
    if (tests)
        frame_region_add(&depth->values, reach);
    if (reads_alpha(state))
        frame_region_add(&color->alphas, reach);
    for (unsigned slot = 0; slot < FRAME_TEXTURES; slot++) {
        const FrameImage *texture = draw->material.textures[slot];
        if (texture && texture->kind != FRAME_IMAGE_PIXELS)
            frame_needs_add(needs, texture);
    }
    return true;
}

void frame_needs_add(FrameNeeds *needs, const FrameImage *target) {
    need_all(needed_of(needs, target), target);
}

void frame_needs_release(FrameNeeds *needs) {
    map_clear(&needs->targets, free);
}
