/* The scissor box, and a microcode's projection and viewport as a FrameView. */
#include "console/n64/rdp/recorder.h"
#include "frame/region.h"

#include <math.h>

enum { X, Y, Z, W };

/* Every Vulkan driver takes a viewport within this. */
enum { VIEWPORT_LIMIT = 2048 };

FrameRect rdp_scissor(const Rdp *rdp) {
    uint64_t box = rdp->registers.set[RDP_SCISSOR];
    int32_t width = rdp_field(rdp->registers.set[RDP_COLOR_IMAGE], PICTURE_WIDTH) + 1;
    int32_t left = (rdp_field(box, BOX_X0) + 3) / 4, right = (rdp_field(box, BOX_X1) + 3) / 4;
    int32_t top = (rdp_field(box, BOX_Y0) + 3) / 4, bottom = (rdp_field(box, BOX_Y1) + 3) / 4;
    return (FrameRect){left, top, MIN(right, width) - left, bottom - top};
}

FrameRect rdp_lens_reach(const Rdp *rdp, const RdpLens *lens) {
    int32_t from[2], to[2];
    for (unsigned i = X; i <= Y; i++) {
        float half = fminf(fabsf(lens->scale[i]) * lens->clip_ratio, 1 << 20);
        from[i] = (int32_t)floorf(lens->center[i] - half);
        to[i] = half ? (int32_t)ceilf(lens->center[i] + half) : from[i];
    }
    return frame_rect_common(rdp_scissor(rdp),
                             (FrameRect){from[X], from[Y], to[X] - from[X], to[Y] - from[Y]});
}

/* The microcode clips well outside its viewport, and leaves the rest to the scissor box. So the
 * frame's viewport takes in the part of the box that is reached, and the row makes up for that. */
static void fit_axis(const RdpLens *lens, unsigned axis, int32_t start, int32_t size,
                     FrameView *view) {
    float scale = lens->scale[axis], center = lens->center[axis];
    float from = fminf(center - fabsf(scale), (float)start);
    float to = fmaxf(center + fabsf(scale), (float)(start + size));
    if (from < -VIEWPORT_LIMIT || to > VIEWPORT_LIMIT) {
        from = (float)start;
        to = (float)(start + size);
    }
    float half = (to - from) / 2, shift = center - from - half;
    for (unsigned i = 0; i < 4; i++)
        view->projection[axis][i] = (lens->rows[axis][i] * scale + lens->rows[W][i] * shift) / half;
    *(axis == X ? &view->x : &view->y) = from;
    *(axis == X ? &view->width : &view->height) = to - from;
}

static float unit(float value) {
    return fminf(fmaxf(value, 0), 1);
}

/* With no near plane, clip space is stretched so that the GPU's lies much closer to the eye. */
static void fit_depth(const RdpLens *lens, FrameView *view) {
    float stretch = lens->no_near_plane ? RDP_DEPTH_ROOM / 2.0F : 1;
    float far = rdp_stored_depth(lens->center[Z] + lens->scale[Z]);
    float near = rdp_stored_depth(lens->center[Z] - lens->scale[Z]);
    for (unsigned i = 0; i < 4; i++) {
        view->projection[Z][i] = (lens->rows[W][i] - lens->rows[Z][i]) / (2 * stretch);
        view->projection[W][i] = lens->rows[W][i];
    }
    view->far_depth = unit(far);
    view->near_depth = unit(far + (near - far) * stretch);
}

FrameRole rdp_lens_view(const Rdp *rdp, const RdpLens *lens, FrameView *view) {
    FrameRect reach = rdp_lens_reach(rdp, lens);
    fit_axis(lens, X, reach.x, reach.width, view);
    fit_axis(lens, Y, reach.y, reach.height, view);
    fit_depth(lens, view);
    view->scissor = reach;
    const float *w = lens->rows[W];
    return w[X] || w[Y] || w[Z] ? FRAME_ROLE_PERSPECTIVE : FRAME_ROLE_ORTHOGRAPHIC;
}

/* A triangle's own w is scaled for it alone, so its distance for stereo comes from its depth. The
 * near plane is taken to be at 1, and the far one at the inverse of this. */
#define FAR_INVERSE 0.001F

const float rdp_made_up_lens[4][4] = {
    {1}, {0, -1}, {0, 0, FAR_INVERSE / RDP_DEPTH_ROOM, 1.0F / RDP_DEPTH_ROOM}, {0, 0, -1}};

void rdp_unproject(const FrameImage *target, float position[3]) {
    float distance = 1 / (position[Z] * RDP_DEPTH_ROOM + FAR_INVERSE);
    position[X] = (2 * position[X] / (float)target->width - 1) * distance;
    position[Y] = (1 - 2 * position[Y] / (float)target->height) * distance;
    position[Z] = -distance;
}
