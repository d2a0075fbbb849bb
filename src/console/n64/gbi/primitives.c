/* Triangles and lines. Nothing is dropped for being off the screen or turned away, as another view
 * may see it. */
#include "console/n64/gbi/interpreter.h"

#include <string.h>

enum { MOST_CORNERS = 3 + GBI_PLANES };

typedef struct Polygon {
    GbiVertex corners[MOST_CORNERS];
    unsigned count;
} Polygon;

static RdpPrimitive describe(const Gbi *gbi) {
    static const uint8_t culls[] = {FRAME_CULL_NONE, FRAME_CULL_ANTICLOCKWISE, FRAME_CULL_CLOCKWISE,
                                    FRAME_CULL_NONE};
    const GbiScene *scene = gbi->scene;
    return (RdpPrimitive){
        .tile = scene->tile,
        .levels = scene->levels,
        .cull = culls[scene->geometry / GBI_CULL_FRONT % 4],
        .affine = gbi->microcode.affine,
        .has_depth = scene->geometry & GBI_DEPTH,
        .fog = {scene->geometry & GBI_FOG ? scene->fog_scale : 0, scene->fog_offset},
        .stack_depth = MIN(scene->depth, (uint32_t)UINT8_MAX),
    };
}

static void mix(const float *from, const float *to, float part, unsigned count, float *mixed) {
    for (unsigned i = 0; i < count; i++)
        mixed[i] = from[i] + part * (to[i] - from[i]);
}

/* Always worked out from the inner end, so that two triangles cut their common edge alike. */
static GbiVertex cut_edge(const Gbi *gbi, const GbiVertex *in, const GbiVertex *out,
                          unsigned plane) {
    float inner = gbi_inside(gbi, in->clip, plane);
    float outer = gbi_inside(gbi, out->clip, plane);
    float part = fminf(fmaxf(inner / (inner - outer), 0), 1);
    GbiVertex cut = *in;
    const RdpVertex *from = &in->recorded, *to = &out->recorded;
    mix(in->clip, out->clip, part, 4, cut.clip);
    mix(from->position, to->position, part, 3, cut.recorded.position);
    mix(from->coords, to->coords, part, 2, cut.recorded.coords);
    for (unsigned i = 0; i < 4; i++)
        cut.recorded.color[i] =
            (float)from->color[i] + part * (float)(to->color[i] - from->color[i]);
    cut.outside = gbi_outside(gbi, cut.clip);
    return cut;
}

static void cut_polygon(const Gbi *gbi, Polygon *polygon, unsigned plane) {
    Polygon whole;
    memcpy(whole.corners, polygon->corners, polygon->count * sizeof *whole.corners);
    whole.count = polygon->count;
    polygon->count = 0;
    for (unsigned i = 0; i < whole.count; i++) {
        const GbiVertex *from = &whole.corners[(i ? i : whole.count) - 1], *to = &whole.corners[i];
        bool out = to->outside >> plane & 1;
        if ((from->outside >> plane & 1) != out && polygon->count < MOST_CORNERS)
            polygon->corners[polygon->count++] =
                cut_edge(gbi, out ? from : to, out ? to : from, plane);
        if (!out && polygon->count < MOST_CORNERS)
            polygon->corners[polygon->count++] = *to;
    }
}

/* What the geometry mode and the RDP's make of a vertex when a triangle uses it. */
static GbiFinish finish_of(const Gbi *gbi) {
    const GbiScene *scene = gbi->scene;
    /* The microcode has multiplied by a w of about a half, by which the RDP then does not divide.
     */
    float scale = gbi->microcode.affine || rdp_mode(gbi->rdp, OTHER_PERSPECTIVE) ? 1 : 0.5F;
    GbiFinish finish = {.scale = scene->textured ? scale : 0};
    if (rdp_mode(gbi->rdp, OTHER_CYCLES) == CYCLES_FILL)
        rdp_fill_color(gbi->rdp, (uint8_t *)&finish.color);
    else if (scene->geometry & GBI_SHADE)
        finish.kept = UINT32_MAX;
    return finish;
}

static void finish_vertex(GbiFinish finish, const RdpVertex *from, RdpVertex *to) {
    uint32_t color;
    memcpy(&color, from->color, sizeof color);
    color = (color & finish.kept) | finish.color;
    memcpy(to->position, from->position, sizeof to->position);
    memcpy(to->color, &color, sizeof color);
    for (unsigned i = 0; i < 2; i++)
        to->coords[i] = from->coords[i] * finish.scale;
}

static inline void put_vertex(Gbi *gbi, const GbiVertex *vertex, uint8_t shown, RdpVertex *out) {
    RdpMatrix *matrix = &gbi->scene->placements.items[vertex->placement].matrix;
    if (matrix->batch != gbi->scene->batch)
        rdp_place_matrix(gbi->rdp, matrix);
    finish_vertex(gbi->scene->finish, &vertex->recorded, out);
    out->matrix = matrix->slot;
    out->shown = shown;
    out->unused = 0;
}

static void record_polygon(Gbi *gbi, const Polygon *polygon, uint8_t shown) {
    if (polygon->count < 3)
        return;
    FrameSpace space = rdp_record_fan(gbi->rdp, polygon->count);
    unsigned first = gbi->microcode.fans_from_last ? polygon->count - 1 : 0;
    for (unsigned i = 0; i < polygon->count; i++)
        put_vertex(gbi, &polygon->corners[(first + i) % polygon->count], shown,
                   (RdpVertex *)space.vertices + i);
}

/* The usual case, in which triangles share their vertices. */
static void record_shared(Gbi *gbi, GbiVertex *const corners[3]) {
    uint32_t batch = gbi->scene->batch;
    unsigned fresh = 0;
    GbiVertex *added[3];
    for (unsigned i = 0; i < 3; i++)
        if (corners[i]->batch != batch) {
            corners[i]->batch = batch;
            added[fresh++] = corners[i];
        }
    FrameSpace space = rdp_record_space(gbi->rdp, fresh, 3);
    for (unsigned i = 0; i < fresh; i++) {
        added[i]->index = space.first_vertex + i;
        put_vertex(gbi, added[i], SHOWN_ALWAYS, (RdpVertex *)space.vertices + i);
    }
    for (unsigned i = 0; i < 3; i++)
        space.indices[i] = corners[i]->index;
}

static void record_cut(Gbi *gbi, Polygon *polygon, unsigned planes) {
    record_polygon(gbi, polygon, SHOWN_WHOLE);
    if (gbi->microcode.rejects)
        return;
    for (unsigned plane = 0; plane < GBI_PLANES; plane++)
        if (planes >> plane & 1 || planes & 1 << GBI_NEAR_PLANE)
            cut_polygon(gbi, polygon, plane);
    record_polygon(gbi, polygon, SHOWN_CUT);
}

static RdpPoint point_of(const Gbi *gbi, GbiVertex vertex) {
    RdpVertex given = vertex.recorded;
    finish_vertex(finish_of(gbi), &given, &vertex.recorded);
    return gbi_on_screen(gbi->scene, &vertex);
}

static Polygon polygon_of(const Gbi *gbi, GbiVertex *const corners[3]) {
    Polygon polygon;
    polygon.count = 3;
    for (unsigned i = 0; i < 3; i++) {
        polygon.corners[i] = *corners[i];
        if (!(gbi->scene->geometry & GBI_SMOOTH))
            memcpy(polygon.corners[i].recorded.color, corners[0]->recorded.color, 3);
    }
    return polygon;
}

static void record_moved(Gbi *gbi, GbiVertex *const corners[3]) {
    Polygon polygon = polygon_of(gbi, corners);
    const RdpPoint points[] = {point_of(gbi, polygon.corners[0]), point_of(gbi, polygon.corners[1]),
                               point_of(gbi, polygon.corners[2])};
    rdp_record_polygon(gbi->rdp, describe(gbi), points, 3);
    gbi->scene->batch = 0;
}

static uint32_t begin(Gbi *gbi, uint32_t placement) {
    GbiScene *scene = gbi->scene;
    RdpPrimitive primitive = describe(gbi);
    primitive.shape = RDP_MODEL;
    primitive.lens = scene->placements.items[placement].lens;
    /* Only there to end the sharing of vertices when these change. */
    primitive.variant = scene->textured | (scene->geometry & GBI_SHADE);
    scene->finish = finish_of(gbi);
    scene->batch_placement = placement;
    return scene->batch =
               rdp_begin_model(gbi->rdp, &primitive, &scene->lenses.items[primitive.lens]);
}

void gbi_triangle(Gbi *gbi, unsigned a, unsigned b, unsigned c) {
    enum { CULL_BOTH = GBI_CULL_FRONT | GBI_CULL_BACK };
    GbiScene *scene = gbi->scene;
    GbiVertex *const v[] = {&scene->vertices[a], &scene->vertices[b], &scene->vertices[c]};
    if (!scene->placements.count || (scene->geometry & CULL_BOTH) == CULL_BOTH)
        return;
    if (v[0]->moved || v[1]->moved || v[2]->moved) {
        record_moved(gbi, v);
        return;
    }
    bool together = v[0]->placement == v[1]->placement && v[0]->placement == v[2]->placement;
    bool goes_on = scene->batch && together && v[0]->placement == scene->batch_placement;
    if (!goes_on && !begin(gbi, v[0]->placement))
        return;
    /* Corners under different matrices have no space in common in which to cut. */
    unsigned crossed = v[0]->outside | v[1]->outside | v[2]->outside;
    bool cut = crossed && together && !(v[0]->outside & v[1]->outside & v[2]->outside);
    if (!cut && scene->geometry & GBI_SMOOTH) {
        record_shared(gbi, v);
        return;
    }
    Polygon polygon = polygon_of(gbi, v);
    scene->batch_placement = UINT32_MAX; /* These cost more, so the next asks if there is room. */
    if (cut)
        record_cut(gbi, &polygon, crossed);
    else
        record_polygon(gbi, &polygon, SHOWN_ALWAYS);
}

/* A line is a pixel and a half wide, and half a pixel more for each step of `width`, measured
 * along the axis that it crosses. */
void gbi_line(Gbi *gbi, unsigned a, unsigned b, unsigned width) {
    GbiVertex ends[] = {gbi->scene->vertices[a], gbi->scene->vertices[b]};
    for (unsigned plane = 0; plane < GBI_PLANES; plane++) {
        unsigned first = ends[0].outside >> plane & 1, second = ends[1].outside >> plane & 1;
        if (first && second)
            return;
        if (first || second)
            ends[second] = cut_edge(gbi, &ends[first], &ends[second], plane);
    }
    if (!(gbi->scene->geometry & GBI_SMOOTH))
        memcpy(ends[1].recorded.color, ends[0].recorded.color, 3);
    RdpPoint from = point_of(gbi, ends[0]), to = point_of(gbi, ends[1]);
    RdpPoint points[] = {from, to, to, from};
    bool steep = fabsf(to.y - from.y) > fabsf(to.x - from.x);
    for (unsigned i = 0; i < 4; i++)
        *(steep ? &points[i].x : &points[i].y) += (float)(3 + width) / (i < 2 ? -4.0F : 4.0F);
    RdpPrimitive primitive = describe(gbi);
    primitive.cull = FRAME_CULL_NONE;
    rdp_record_polygon(gbi->rdp, primitive, points, 4);
}
