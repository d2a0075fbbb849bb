/* Depths that a GPU does not give by itself: those of triangles that are not clipped, of a range
 * that reaches past the buffer's, and of a frozen plane. */
#include "console/gamecube/gx/recorder.h"

#include <math.h>
#include <string.h>

enum { MOST_SEARCHED = 64 }; /* Triangles, for the last one that reached the rasteriser. */

static float viewport_depth(const Gx *gx, unsigned word) {
    return gx_float(gx->registers.xf[XF_VIEWPORT + word]) / (GX_DEPTH_RANGE - 1);
}

static bool is_past_buffer(float depth) {
    return fabsf(depth - 0.5F) > 0.5F + 4.0F / GX_DEPTH_RANGE;
}

unsigned gx_own_depth(const Gx *gx) {
    float far = viewport_depth(gx, 5), near = far - viewport_depth(gx, 2);
    return (is_past_buffer(far) || is_past_buffer(near) ? OWN_DEPTH_RANGE : 0) |
           (field_get(gx->registers.xf[XF_CLIPPING], CLIPPING_OFF) ? OWN_DEPTH_UNCLIPPED : 0) |
           (gx_bp(gx, BP_MODE, MODE_FREEZE_DEPTH) ? OWN_DEPTH_FROZEN : 0);
}

static void multiply(const float (*rows)[4], unsigned count, const double in[4], double *out) {
    for (unsigned i = 0; i < count; i++)
        out[i] = rows[i][0] * in[0] + rows[i][1] * in[1] + rows[i][2] * in[2] + rows[i][3] * in[3];
}

/* A vertex as x, y and depth in the EFB, times w, and w. Returns a bit for each plane that it is
 * outside. */
static unsigned place_corner(const Frame *frame, const FrameDraw *draw, size_t index,
                             double out[4]) {
    const FrameLayout *layout = &draw->material.shader->layout;
    const FrameView *view = &draw->view;
    const uint8_t *vertex =
        frame->vertices.items + draw->vertex_offset + frame->indices.items[index] * layout->stride;
    float given[3], matrix[3][4];
    memcpy(given, vertex + layout->attributes[INPUT_POSITION].offset, sizeof given);
    memcpy(matrix,
           frame->parameters.items + draw->material.blocks[BLOCK_MATRICES] +
               vertex[layout->attributes[INPUT_MATRICES].offset] * 2 * sizeof matrix,
           sizeof matrix);
    double seen[4] = {[3] = 1}, clip[4];
    multiply(matrix, 3, (double[]){given[0], given[1], given[2], 1}, seen);
    multiply(view->projection, 4, seen, clip);
    double w = out[3] = clip[3];
    out[0] = view->x * w + view->width * (clip[0] + w) / 2;
    out[1] = view->y * w + view->height * (clip[1] + w) / 2;
    out[2] = view->far_depth * w + (view->near_depth - view->far_depth) * clip[2];
    return (clip[0] < -w) | (clip[0] > w) << 1 | (clip[1] < -w) << 2 | (clip[1] > w) << 3 |
           (clip[2] < 0) << 4 | (clip[2] > w) << 5;
}

static double determinant(double corners[3][4], unsigned a, unsigned b, unsigned c) {
    double sum = 0;
    for (unsigned i = 0; i < 3; i++) {
        const double *next = corners[(i + 1) % 3], *last = corners[(i + 2) % 3];
        sum += corners[i][a] * (next[b] * last[c] - next[c] * last[b]);
    }
    return sum;
}

/* False if the triangle has no area, or lies wholly outside. */
static bool take_plane(const Frame *frame, const FrameDraw *draw, size_t first, double plane[3]) {
    enum { X, Y, Z, W };
    double corners[3][4];
    unsigned outside = ~0U;
    for (unsigned i = 0; i < 3; i++)
        outside &= place_corner(frame, draw, first + i, corners[i]);
    double area = determinant(corners, X, Y, W);
    if (outside || !(fabs(area) > 1e-9 * fabs(corners[0][W] * corners[1][W] * corners[2][W])))
        return false;
    plane[0] = determinant(corners, Z, Y, W) / area;
    plane[1] = determinant(corners, X, Z, W) / area;
    plane[2] = determinant(corners, X, Y, Z) / area;
    return true;
}

void gx_depth_follow(GxRecorder *recorder) {
    const Frame *frame = recorder->frames.frame;
    unsigned left = recorder->depth_frozen ? 0 : MOST_SEARCHED;
    for (size_t i = frame->draws.count; left && i--; left -= left != 0) {
        const FrameDraw *draw = &frame->draws.items[i];
        size_t start = MAX(draw->first_index, recorder->depth_followed);
        for (size_t end = draw->first_index + draw->index_count;
             gx_is_games(draw) && end > start && left; end -= 3, left--)
            if (take_plane(frame, draw, end - 3, recorder->depth_plane))
                return;
    }
}

/* A few steps nearer than it is, so that rounding cannot hide it behind the triangle it came from,
 * whose depths the GPU worked out. */
static void set_frozen(const double plane[3], const FrameView *view, GxDepthBlock *block) {
    double half_width = view->width / 2, half_height = view->height / 2;
    double across = plane[0] * half_width, down = plane[1] * half_height;
    double middle = plane[0] * (view->x + half_width) + plane[1] * (view->y + half_height) +
                    plane[2] + copysign(4.0 / GX_DEPTH_RANGE, block->range[1]);
    block->plane[0] = (float)across;
    block->plane[1] = (float)down;
    block->plane[2] = (float)middle;
    const double in_clip_space[] = {across, down, -block->range[1], middle - block->range[0]};
    for (unsigned column = 0; column < 4; column++) {
        double sum = 0;
        for (unsigned row = 0; row < 4; row++)
            sum += in_clip_space[row] * view->projection[row][column];
        block->view_plane[column] = (float)sum;
    }
}

GxDepthBlock gx_depth_prepare(Gx *gx, const FrameView *view) {
    GxRecorder *recorder = gx->recorder;
    unsigned own = gx_own_depth(gx);
    if (own & OWN_DEPTH_FROZEN)
        gx_depth_follow(recorder);
    if (recorder->depth_frozen)
        recorder->depth_followed = recorder->frames.frame->indices.count;
    recorder->depth_frozen = own & OWN_DEPTH_FROZEN;
    GxDepthBlock block = {0};
    if (!own)
        return block;
    block.range[0] = viewport_depth(gx, 5);
    block.range[1] = -viewport_depth(gx, 2);
    gx_view_clip_box(gx, view, block.clip_box);
    if (recorder->depth_frozen)
        set_frozen(recorder->depth_plane, view, &block);
    return block;
}
