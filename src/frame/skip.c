#include "frame/skip.h"

#include "frame/needs.h"

#include <string.h>

static Frame *borrow(const Frame *frame) {
    Frame *part = alloc_zeroed(1, sizeof *part);
    *part = (Frame){.lender = frame_retain(frame),
                    .vertices = frame->vertices,
                    .indices = frame->indices,
                    .parameters = frame->parameters,
                    .matrices = frame->matrices,
                    .expected = frame->expected,
                    .notes = frame->notes,
                    .facts = frame->facts,
                    .picture = frame->picture};
    array_reserve(&part->draws, frame->draws.count);
    array_each(draw, &frame->draws) {
        array_push(&part->draws, *draw);
    }
    return part;
}

/* Draws keep their numbers, and one that is left out has no indices. */
static Frame *thin(const Frame *frame, FrameNeeds *needs, FrameSkip skip) {
    Frame *part = borrow(frame);
    array_reserve(&part->passes, frame->passes.count);
    FramePass *end = part->passes.items + frame->passes.count, *kept = end;
    for (size_t p = frame->passes.count; p--;) {
        const FramePass *pass = &frame->passes.items[p];
        bool any = false;
        for (size_t i = pass->draw_count; i--;) {
            FrameDraw *draw = &part->draws.items[pass->first_draw + i];
            if ((skip == FRAME_SKIP_DRAWS || draw->role == FRAME_ROLE_SCAN_OUT) &&
                !frame_needs_visit(needs, pass, draw, false))
                draw->index_count = 0;
            any |= draw->index_count != 0;
        }
        if (any)
            *--kept = *pass;
    }
    part->passes.count = end - kept;
    memmove(part->passes.items, kept, part->passes.count * sizeof *kept);
    if (!part->passes.count)
        part->draws.count = part->matrices.count = part->vertices.count = part->indices.count = 0;
    return part;
}

void frame_skip(Frame *const *frames, size_t count, FrameSkip skip, Frame **fewer) {
    FrameNeeds needs = {0};
    for (size_t i = count; i--;) {
        if (i == 0 && skip == FRAME_SKIP_DRAWS && frames[i]->picture)
            frame_needs_add(&needs, frames[i]->picture);
        fewer[i] = thin(frames[i], &needs, skip);
    }
    frame_needs_release(&needs);
}
