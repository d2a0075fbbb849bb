/* Each model is a grid of points, bent into its shape and cut into strips of 4, 6 and 8 vertices
 * that index its own arrays. */
#include "scene.h"

#include <math.h>

enum { TILES_ACROSS = 10, TILE_SIZE = 12, SKY_PARTS = 4 };

static bool is_lit(Kind kind) {
    return kind >= BUILDING && kind <= TREE;
}

static bool has_colors(Kind kind) {
    return !is_lit(kind) || kind == BUILDING;
}

static f32 ground_height(f32 x, f32 z) {
    return sinf(x * 0.11F) * cosf(z * 0.09F) * 2;
}

static Vec place_of(Kind kind, unsigned index) {
    if (kind == SKY)
        return (Vec){0, -20, 0};
    int column = (int)(index % TILES_ACROSS) - TILES_ACROSS / 2;
    int row = (int)(index / TILES_ACROSS) - TILES_ACROSS / 2;
    if (kind == GROUND)
        return (Vec){column * TILE_SIZE, 0, row * TILE_SIZE};
    f32 x = 42 * random_signed(), z = 42 * random_signed();
    return (Vec){x, ground_height(x, z), z};
}

/* `u` and `v` run from 0 to 1. All but the ground is turned about an upright axis. */
static Vec point_of(const Model *model, unsigned index, f32 u, f32 v) {
    static const struct {
        f32 radius, bulge, height;
    } shapes[KINDS] = {
        [BUILDING] = {1.1F, 0.2F, 4}, [CHARACTER] = {0.1F, 0.7F, 4}, [METAL] = {0, 1, 2},
        [TREE] = {0.1F, 1.5F, 5},     [SKY] = {90, 30, 100},         [GLOW] = {0.8F, -0.5F, 7},
    };
    Kind kind = model->kind;
    if (kind == GROUND) {
        f32 x = u * TILE_SIZE, z = (1 - v) * TILE_SIZE;
        return (Vec){x, ground_height(model->place[0][3] + x, model->place[2][3] + z), z};
    }
    f32 angle = 2 * (f32)M_PI * (kind == SKY ? ((f32)index - u) / SKY_PARTS : u);
    f32 radius = shapes[kind].radius + shapes[kind].bulge * sinf(v * (f32)M_PI);
    return (Vec){radius * sinf(angle), v * shapes[kind].height, radius * cosf(angle)};
}

static void *allocate_array(u32 element_size) {
    return OSAllocFromArenaLo(POINTS * element_size, 32);
}

static void set_point(Model *model, unsigned index, unsigned point) {
    unsigned row = point / (COLUMNS + 1);
    f32 u = (f32)(point % (COLUMNS + 1)) / COLUMNS, v = (f32)row / ROWS;
    Vec at = point_of(model, index, u, v), normal = {at.x, v - 0.4F, at.z};
    VECNormalize(&normal, &normal);
    const f32 position[] = {at.x, at.y, at.z}, direction[] = {normal.x, normal.y, normal.z};
    for (unsigned i = 0; i < 3; i++) {
        model->positions[point][i] = (s16)(position[i] * (1 << POSITION_BITS));
        model->normals[point][i] = (s16)(direction[i] * (1 << 14));
    }
    model->coords[point][0] = (s16)(u * (2 << POSITION_BITS));
    model->coords[point][1] = (s16)(v * (2 << POSITION_BITS));
    u8 shade = 200 + random_below(56);
    model->colors[point] = (GXColor){shade, shade, shade, 255 - (u8)(v * 255)};
}

static void put_vertex(Kind kind, unsigned row, unsigned column) {
    u16 point = row * (COLUMNS + 1) + column;
    if (kind == CHARACTER)
        gx_put_u8(GX_PNMTX1 * (row * BONES / (ROWS + 1)));
    GXPosition1x16(point);
    if (is_lit(kind))
        GXNormal1x16(point);
    if (has_colors(kind))
        GXColor1x16(point);
    GXTexCoord1x16(point);
}

static void put_strips(const Model *model) {
    for (unsigned row = 0; row < ROWS; row++)
        for (unsigned quads = 1, first = 0; first < COLUMNS; first += quads++) {
            GXBegin(GX_TRIANGLESTRIP, GX_VTXFMT0, 2 * quads + 2);
            for (unsigned i = 0; i < 2 * quads + 2; i++)
                put_vertex(model->kind, row + i % 2, first + i / 2);
            GXEnd();
        }
}

void model_build(Model *model, unsigned index) {
    Vec place = place_of(model->kind, index);
    MTXTrans(model->place, place.x, place.y, place.z);
    model->positions = allocate_array(sizeof *model->positions);
    model->deformed[0] = allocate_array(sizeof *model->positions);
    model->deformed[1] = allocate_array(sizeof *model->positions);
    model->normals = allocate_array(sizeof *model->normals);
    model->coords = allocate_array(sizeof *model->coords);
    model->colors = allocate_array(sizeof *model->colors);
    for (unsigned point = 0; point < POINTS; point++)
        set_point(model, index, point);
    DCFlushRange(model->positions, (u8 *)(model->colors + POINTS) - (u8 *)model->positions);
    model->list = record_list(put_strips, model);
}

void model_bind(const Model *model, const void *positions) {
    GXClearVtxDesc();
    if (model->kind == CHARACTER)
        GXSetVtxDesc(GX_VA_PNMTXIDX, GX_DIRECT);
    GXSetVtxDesc(GX_VA_POS, GX_INDEX16);
    GXSetArray(GX_VA_POS, positions, sizeof *model->positions);
    if (is_lit(model->kind)) {
        GXSetVtxDesc(GX_VA_NRM, GX_INDEX16);
        GXSetArray(GX_VA_NRM, model->normals, sizeof *model->normals);
    }
    if (has_colors(model->kind)) {
        GXSetVtxDesc(GX_VA_CLR0, GX_INDEX16);
        GXSetArray(GX_VA_CLR0, model->colors, sizeof *model->colors);
    }
    GXSetVtxDesc(GX_VA_TEX0, GX_INDEX16);
    GXSetArray(GX_VA_TEX0, model->coords, sizeof *model->coords);
}

const void *model_deform(const Model *model, unsigned frame) {
    s16(*out)[3] = model->deformed[frame % 2];
    f32 swell = 40 * sinf((f32)frame * 0.1F) / (1 << 14);
    for (unsigned point = 0; point < POINTS; point++)
        for (unsigned i = 0; i < 3; i++)
            out[point][i] = (s16)(model->positions[point][i] + swell * model->normals[point][i]);
    DCFlushRange(out, POINTS * sizeof *out);
    return out;
}
