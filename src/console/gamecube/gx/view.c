/* The projection, viewport and scissor box as a FrameView. */
#include "console/gamecube/gx/recorder.h"

#include <float.h>
#include <math.h>

/* Pixels land in the EFB modulo this, and every Vulkan driver takes a viewport within the other. */
enum { SCREEN_WRAP = 1024, VIEWPORT_LIMIT = 2048 };

typedef struct Axis {
    int32_t start, size; /* Of the scissor box, in the EFB. */
    int32_t offset;      /* From the EFB's coordinates to the rasteriser's. */
} Axis;

/* Of the places at which the wrapped box meets the EFB, the widest. */
static Axis scissor_axis(const Gx *gx, unsigned field, unsigned offset_field, int32_t limit) {
    int32_t first = gx_bp(gx, BP_SCISSOR_FIRST, field), end = gx_bp(gx, BP_SCISSOR_LAST, field) + 1;
    int32_t offset = 2 * gx_bp(gx, BP_SCISSOR_OFFSET, offset_field) - SCREEN_WRAP;
    Axis best = {0};
    for (; offset < end; offset += SCREEN_WRAP) {
        int32_t start = MAX(first - offset, 0), size = MIN(end - offset, limit) - start;
        if (size > best.size)
            best = (Axis){start, size, offset};
    }
    return best;
}

/* Sets one axis of the viewport, moving a mirror, or what a driver cannot take, into `row`. With
 * clipping off, only the scissor box bounds a triangle. */
static void fit_axis(const Gx *gx, float scale, float center, Axis box, float *row,
                     const float *w_row, float *start, float *size) {
    float half = fabsf(scale), middle = center;
    bool spills =
        field_get(gx->registers.xf[XF_CLIPPING], CLIPPING_OFF) &&
        (center - half > (float)box.start || center + half < (float)(box.start + box.size));
    if (spills || fabsf(center) + half > VIEWPORT_LIMIT) {
        half = (float)box.size / 2;
        middle = (float)box.start + half;
    }
    for (unsigned i = 0; i < 4; i++)
        row[i] = row[i] * (scale / half) + w_row[i] * ((center - middle) / half);
    *start = middle - half;
    *size = 2 * half;
}

/* GX's clip space has z from -w at the near plane to 0 at the far one. */
static void set_projection(const uint32_t *xf, float rows[4][4]) {
    bool orthographic = xf[XF_ORTHOGRAPHIC] & 1;
    for (unsigned row = 0; row < 3; row++) {
        rows[row][row] = gx_float(xf[XF_PROJECTION + 2 * row]);
        rows[row][orthographic || row == 2 ? 3 : 2] = gx_float(xf[XF_PROJECTION + 2 * row + 1]);
    }
    rows[3][orthographic ? 3 : 2] = orthographic ? 1 : -1;
    /* Rounding must not push what lies on the near plane in front of it. */
    float depth_scale = orthographic ? -1 : FLT_EPSILON - 1;
    rows[2][2] *= depth_scale;
    rows[2][3] *= depth_scale;
}

/* The usual ranges come out as powers of two, so that a driver maps a depth to the same value
 * whether or not it has clipped the triangle: flat sprites at one depth must not fight. */
static float unit_depth(float depth) {
    return fminf(fmaxf(depth / (GX_DEPTH_RANGE - 1), 0), 1);
}

bool gx_view(const Gx *gx, FrameView *view) {
    const uint32_t *xf = gx->registers.xf;
    Axis x = scissor_axis(gx, SCISSOR_X, OFFSET_X, GX_EFB_WIDTH);
    Axis y = scissor_axis(gx, SCISSOR_Y, OFFSET_Y, GX_EFB_HEIGHT);
    float scale[3], center[3];
    for (unsigned i = 0; i < 3; i++) {
        scale[i] = gx_float(xf[XF_VIEWPORT + i]);
        center[i] = gx_float(xf[XF_VIEWPORT + 3 + i]);
    }
    if (!x.size || !y.size || !isnormal(scale[0]) || !isnormal(scale[1]) || !isfinite(center[0]) ||
        !isfinite(center[1]))
        return false;
    *view = (FrameView){
        .far_depth = unit_depth(center[2]),
        .near_depth = unit_depth(center[2] - scale[2]),
        .scissor = {x.start, y.start, x.size, y.size},
    };
    float(*rows)[4] = view->projection;
    set_projection(xf, rows);
    fit_axis(gx, scale[0], center[0] - x.offset, x, rows[0], rows[3], &view->x, &view->width);
    fit_axis(gx, scale[1], center[1] - y.offset, y, rows[1], rows[3], &view->y, &view->height);
    return true;
}

void gx_view_clip_box(const Gx *gx, const FrameView *view, float box[4]) {
    const uint32_t *viewport = gx->registers.xf + XF_VIEWPORT;
    const int32_t offsets[] = {scissor_axis(gx, SCISSOR_X, OFFSET_X, GX_EFB_WIDTH).offset,
                               scissor_axis(gx, SCISSOR_Y, OFFSET_Y, GX_EFB_HEIGHT).offset};
    const float starts[] = {view->x, view->y}, sizes[] = {view->width, view->height};
    for (unsigned i = 0; i < 4; i++) {
        unsigned axis = i % 2;
        float half = fabsf(gx_float(viewport[axis]));
        float edge = gx_float(viewport[3 + axis]) - (float)offsets[axis] + (i < 2 ? -half : half);
        box[i] = 2 * (edge - starts[axis]) / sizes[axis] - 1;
    }
}
