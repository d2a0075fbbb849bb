/* Rectangles and triangles that are given on the screen. */
#include "console/n64/rdp/recorder.h"
#include "frame/region.h"

#include <math.h>
#include <string.h>

enum { PRIMITIVE_DEPTH_RANGE = 1 << 15, TEXEL_STEPS = 32, UNIT_W = 1 << 15 };

float rdp_flat_depth(const Rdp *rdp) {
    uint32_t z = rdp_field(rdp->registers.set[RDP_PRIMITIVE_DEPTH], PRIMITIVE_DEPTH);
    return rdp_mode(rdp, OTHER_PRIMITIVE_DEPTH) ? (float)z / PRIMITIVE_DEPTH_RANGE : 0;
}

/* The furthest depth still passes over a cleared one. */
static float drawn_depth(float z) {
    return fminf(fmaxf(rdp_stored_depth(z), 0.25F / RDP_DEPTH_RANGE / RDP_DEPTH_ROOM), 1);
}

void rdp_fill_color(const Rdp *rdp, uint8_t rgba[4]) {
    store_be32(rgba, rdp->registers.set[RDP_FILL_COLOR]);
}

/* Rectangles */

/* A pixel is drawn if its top left corner is inside, or with antialiasing any of it. A fill or a
 * copy knows only whole pixels. */
static FrameRect pixels_of(const Rdp *rdp, const RdpRectangle *shape) {
    bool whole = rdp_mode(rdp, OTHER_CYCLES) >= CYCLES_COPY;
    int32_t from[2], to[2];
    for (unsigned i = 0; i < 2; i++) {
        float first = fminf(fmaxf(shape->from[i], -4096), 4096);
        float end = fminf(fmaxf(shape->to[i], -4096), 4096);
        from[i] = (int32_t)(whole || rdp_mode(rdp, OTHER_ANTIALIAS) ? floorf(first) : ceilf(first));
        to[i] = (int32_t)(whole ? floorf(end) : ceilf(end));
    }
    return (FrameRect){from[0], from[1], to[0] - from[0], to[1] - from[1]};
}

/* The middle of each pixel gets the coordinates that the RDP has at its corner. At a higher
 * resolution, the limits keep the filter from reaching texels that the RDP never would. */
static void record_textured(Rdp *rdp, const RdpRectangle *shape, FrameRect area,
                            RdpFlatVertex like) {
    const int32_t first[] = {area.x, area.y}, size[] = {area.width, area.height};
    bool whole = rdp_mode(rdp, OTHER_CYCLES) >= CYCLES_COPY;
    float coords[4][2];
    for (unsigned i = 0; i < 2; i++) {
        unsigned axis = i ^ shape->flipped;
        float origin = axis || whole ? floorf(shape->from[axis]) : shape->from[axis];
        float step = shape->steps[i];
        float start = shape->coords[i] + ((float)first[axis] - origin) * step;
        float last = start + (float)(size[axis] - 1) * step;
        like.more[i] = fminf(start, last);
        like.more[2 + i] = fmaxf(start, last);
        for (unsigned corner = 0; corner < 4; corner++) {
            bool far = axis ? corner >= 2 : corner == 1 || corner == 2;
            coords[corner][i] = far ? last + step / 2 : start - step / 2;
        }
    }
    rdp_record_quad(rdp, area, coords, like);
}

static bool may_drop_pixels(const Rdp *rdp) {
    return rdp_mode(rdp, OTHER_CYCLES) != CYCLES_FILL &&
           (rdp_mode(rdp, OTHER_ALPHA_TEST) || rdp_mode(rdp, OTHER_COVERAGE_TIMES_ALPHA) ||
            rdp_mode(rdp, OTHER_DEPTH_TEST));
}

void rdp_record_rectangle(Rdp *rdp, const RdpRectangle *shape) {
    FrameRect area = pixels_of(rdp, shape), box = rdp_scissor(rdp);
    FrameRect seen = frame_rect_common(area, box);
    bool fills = rdp_mode(rdp, OTHER_CYCLES) == CYCLES_FILL;
    if (seen.width <= 0 || seen.height <= 0 || !rdp_may_record(rdp, 0) ||
        (fills && rdp_targets_fill_depth(rdp, seen, rdp->registers.set[RDP_FILL_COLOR] >> 16)))
        return;
    const RdpPrimitive primitive = {.shape = RDP_RECTANGLE, .tile = fills ? 0 : shape->tile};
    /* Programs often stop a pixel short. */
    bool covers =
        seen.width + 1 >= box.width && seen.height + 1 >= box.height && !may_drop_pixels(rdp);
    if (!(covers ? rdp_begin_cover(rdp, &primitive, seen)
                 : rdp_begin_flat(rdp, &primitive, (float)(seen.y + seen.height))))
        return;
    RdpFlatVertex like = {.position[2] = drawn_depth(rdp_flat_depth(rdp))};
    if (fills)
        rdp_fill_color(rdp, like.color);
    record_textured(rdp, shape, area, like);
    if (covers)
        frame_history_covered(rdp->recorder->history);
    if (covers && rdp->recorder->draw.material.state.blend == FRAME_BLEND_NONE)
        rdp_targets_filled(rdp, seen);
}

/* Triangles */

static bool is_culled(const RdpPoint *p, unsigned cull) {
    float turn = (p[1].x - p[0].x) * (p[2].y - p[0].y) - (p[2].x - p[0].x) * (p[1].y - p[0].y);
    return cull && (turn > 0) == (cull == FRAME_CULL_CLOCKWISE);
}

void rdp_record_polygon(Rdp *rdp, RdpPrimitive primitive, const RdpPoint *points, unsigned count) {
    if (is_culled(points, primitive.cull))
        return;
    primitive = (RdpPrimitive){
        .shape = RDP_PROJECTED,
        .tile = primitive.tile,
        .levels = primitive.levels,
        .has_depth = primitive.has_depth && !rdp_mode(rdp, OTHER_PRIMITIVE_DEPTH),
    };
    float bottom = 0;
    for (unsigned i = 0; i < count; i++)
        bottom = MAX(bottom, points[i].y);
    if (!rdp_begin_flat(rdp, &primitive, bottom))
        return;
    FrameSpace space = rdp_record_fan(rdp, count);
    for (const RdpPoint *point = points; point < points + count; point++) {
        float z = primitive.has_depth ? point->z : rdp_flat_depth(rdp);
        RdpFlatVertex vertex = {{point->x, point->y, drawn_depth(z)},
                                {point->coords[0], point->coords[1]},
                                .more = {point->w}};
        memcpy(vertex.color, point->color, sizeof vertex.color);
        if (rdp_mode(rdp, OTHER_CYCLES) == CYCLES_FILL)
            rdp_fill_color(rdp, vertex.color);
        if (primitive.has_depth)
            rdp_unproject(rdp->recorder->targets.color->image, vertex.position);
        memcpy(space.vertices + (point - points) * sizeof vertex, &vertex, sizeof vertex);
    }
}

/* The command walks three edges down the screen: the major one from top to bottom, and two minor
 * ones that meet at the middle line. Each value is given at the major edge's start, with its steps
 * across and along that edge. */
typedef struct Edge {
    double x, y, slope;
} Edge;

typedef struct Plane {
    double value, across, along;
} Plane;

enum { PLANE_S = 4, PLANE_T, PLANE_W, PLANE_Z, PLANES };

typedef struct Triangle {
    Edge major, upper, lower;
    Plane planes[PLANES]; /* The colour's four come first. */
    bool perspective;
} Triangle;

static double fixed(uint32_t value) {
    return (int32_t)value / 65536.0;
}

static Edge edge_of(uint64_t word, double y) {
    /* x has 12 bits before the point, and a slope 14. */
    return (Edge){field_get_signed(word >> 32, FIELD(0, 28)) / 65536.0, y,
                  field_get_signed(word, FIELD(0, 30)) / 65536.0};
}

static double x_at(const Edge *edge, double y) {
    return edge->x + (y - edge->y) * edge->slope;
}

/* Four whole parts share a word, and their fractions the word two later. */
static double packed(const uint64_t *words, unsigned index) {
    unsigned shift = 48 - 16 * index;
    return fixed((uint32_t)(words[0] >> shift) << 16 | (uint16_t)(words[2] >> shift));
}

static void read_planes(const uint64_t *words, unsigned count, Plane *planes) {
    for (unsigned i = 0; words && i < count; i++)
        planes[i] = (Plane){packed(words, i), packed(words + 1, i), packed(words + 4, i)};
}

static RdpPoint point_at(const Triangle *triangle, double x, double y) {
    double down = y - triangle->major.y, across = x - x_at(&triangle->major, y), values[PLANES];
    for (unsigned i = 0; i < PLANES; i++) {
        const Plane *plane = &triangle->planes[i];
        values[i] = plane->value + down * plane->along + across * plane->across;
    }
    double w = triangle->perspective ? UNIT_W / MAX(values[PLANE_W], 1.0 / 64) : 1;
    RdpPoint point = {
        x, y, values[PLANE_Z] / PRIMITIVE_DEPTH_RANGE, w,
        .coords = {values[PLANE_S] * w / TEXEL_STEPS, values[PLANE_T] * w / TEXEL_STEPS}};
    for (unsigned i = 0; i < 4; i++)
        point.color[i] = MIN(MAX(values[i] + 0.25, 0), 255);
    return point;
}

/* A microcode's corners lie on quarters of a pixel, and mostly come back whole when its slopes are
 * rounded to those. Two triangles get the same ends for an edge that they share, whether or not. */
static void add_corner(const Triangle *triangle, const Edge *edge, double y, RdpPoint *points,
                       unsigned *count) {
    double x = rint(4 * x_at(edge, y)) / 4;
    for (unsigned i = 0; i < *count; i++)
        if (points[i].x == x && points[i].y == y)
            return;
    points[(*count)++] = point_at(triangle, x, y);
}

/* A fill or a copy takes every pixel that an edge passes through, and a copy four at a step. */
static void take_whole_pixels(Triangle *triangle, bool major_is_left) {
    const double left = -0.25, right = 0.75, major = major_is_left ? left : right;
    triangle->major.x += major;
    triangle->upper.x += left + right - major;
    triangle->lower.x += left + right - major;
    Plane *s = &triangle->planes[PLANE_S];
    s->across /= 4;
    s->value += major * s->across;
}

void rdp_record_triangle(Rdp *rdp, const uint64_t *edges, const uint64_t *shade,
                         const uint64_t *texture, const uint64_t *depth) {
    double top = rdp_field_signed(*edges, EDGE_TOP) / 4.0;
    double bottom = rdp_field_signed(*edges, EDGE_BOTTOM) / 4.0;
    double turn = rdp_field_signed(*edges, EDGE_MIDDLE) / 4.0, middle = MIN(MAX(turn, top), bottom);
    if (bottom <= top)
        return;
    Triangle triangle = {edge_of(edges[2], floor(top)), edge_of(edges[3], floor(top)),
                         edge_of(edges[1], turn),
                         .perspective = texture && rdp_mode(rdp, OTHER_PERSPECTIVE)};
    read_planes(shade, 4, triangle.planes);
    read_planes(texture, 3, triangle.planes + PLANE_S);
    if (depth)
        triangle.planes[PLANE_Z] =
            (Plane){fixed(depth[0] >> 32), fixed(depth[0]), fixed(depth[1] >> 32)};
    if (rdp_mode(rdp, OTHER_CYCLES) >= CYCLES_COPY)
        take_whole_pixels(&triangle, rdp_field(*edges, EDGE_MAJOR_IS_LEFT));
    RdpPrimitive primitive = {.tile = rdp_field(*edges, EDGE_TILE),
                              .levels = rdp_field(*edges, EDGE_LEVELS),
                              .has_depth = depth};
    /* They are a fan about the inner of the two minor edges' ends. */
    const struct {
        const Edge *edge;
        double y;
    } ends[] = {{&triangle.upper, middle}, {&triangle.lower, middle}, {&triangle.lower, bottom},
                {&triangle.major, bottom}, {&triangle.major, top},    {&triangle.upper, top}};
    double across = x_at(&triangle.major, middle);
    unsigned first =
        fabs(x_at(&triangle.lower, middle) - across) < fabs(x_at(&triangle.upper, middle) - across);
    RdpPoint points[COUNT_OF(ends)];
    unsigned count = 0;
    for (unsigned i = 0; i < COUNT_OF(ends); i++) {
        __auto_type end = ends[(first + i) % COUNT_OF(ends)];
        if (end.edge != (middle == top      ? &triangle.upper
                         : middle == bottom ? &triangle.lower
                                            : NULL))
            add_corner(&triangle, end.edge, end.y, points, &count);
    }
    if (count >= 3)
        rdp_record_polygon(rdp, primitive, points, count);
}
