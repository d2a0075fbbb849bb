/* Loading vertices: lighting, fog and texture coordinates are worked out here, once for each, as
 * the microcode does. Positions are left to the GPU; the clip position only guides the rest. */
#include "base/log.h"
#include "console/n64/gbi/interpreter.h"

#include <cglm/vec3.h>
#include <string.h>

enum { VERTEX_COORDS = 8, VERTEX_COLOR = 12 };
/* A point light has a position where another has its direction. */
enum { LIGHT_CONSTANT = 3, LIGHT_LINEAR = 7, LIGHT_DIRECTION = 8, LIGHT_QUADRATIC = 14 };
enum { MOST_SQUARED = 2048 }; /* Of a point light's distance. */
/* In a vertex as DMEM holds it. */
enum { KEPT_COLOR = 0x10, KEPT_COORDS = 0x14, KEPT_PLACE = 0x18, KEPT_DEPTH = 0x1C };
enum { X, Y, Z, W };

static void read_shorts(const uint8_t *data, vec3 vector) {
    for (unsigned i = 0; i < 3; i++)
        vector[i] = (int16_t)load_be16(data + 2 * i);
}

static void read_direction(const uint8_t *data, vec3 vector) {
    for (unsigned i = 0; i < 3; i++)
        vector[i] = (float)(int8_t)data[i] / 128;
}

void gbi_set_light(Gbi *gbi, uint32_t slot, uint32_t offset, Bytes bytes) {
    GbiScene *scene = gbi->scene;
    if (slot < COUNT_OF(scene->light_data) && offset < GBI_LIGHT_SIZE)
        memcpy(scene->light_data[slot] + offset, bytes.data,
               MIN(bytes.size, GBI_LIGHT_SIZE - offset));
    scene->lights_known = false;
}

/* The microcode uses the transpose for the inverse, which holds only for an even scale. */
static void to_model(GbiScene *scene, vec3 seen, vec3 direction) {
    for (unsigned i = 0; i < 3; i++)
        direction[i] = glm_vec3_dot(scene->model_view[i], seen);
}

static void update_lights(GbiScene *scene) {
    for (unsigned i = 0; !scene->lights_known && i <= GBI_LOOK_AT + scene->light_count; i++) {
        GbiLight *light = &scene->lights[i];
        vec3 seen;
        read_direction(scene->light_data[i] + LIGHT_DIRECTION, seen);
        to_model(scene, seen, light->direction);
        glm_vec3_normalize(light->direction);
        for (unsigned c = 0; c < 3; c++)
            light->color[c] = scene->light_data[i][c];
    }
    scene->lights_known = true;
}

static float point_light(GbiScene *scene, const uint8_t *data, vec3 position, vec3 normal) {
    vec3 place, seen, direction;
    read_shorts(data + LIGHT_DIRECTION, place);
    glm_mat4_mulv3(scene->model_view, position, 1, seen);
    glm_vec3_sub(place, seen, seen);
    /* The microcode counts z twice, and its rounding adds a half to the fading. */
    float distance = sqrtf(glm_vec3_norm2(seen) + seen[Z] * seen[Z]);
    to_model(scene, seen, direction);
    for (unsigned i = 0; i < 3; i++)
        direction[i] = glm_clamp(4 * direction[i] / fmaxf(distance, 1), -1, 1);
    float squared = glm_pow2(fminf(distance, MOST_SQUARED));
    float fading = 0.5F + (float)data[LIGHT_CONSTANT] / 16 +
                   distance * (float)data[LIGHT_LINEAR] / 32768 +
                   squared * (float)data[LIGHT_QUADRATIC] / 8 / 65536;
    return glm_clamp_zo(glm_vec3_dot(normal, direction)) / fmaxf(fading, 1);
}

static void light(Gbi *gbi, vec3 normal, vec3 position, uint8_t *color) {
    GbiScene *scene = gbi->scene;
    bool points = gbi->microcode.point_lights && scene->geometry & GBI_POINT_LIGHTS;
    unsigned ambient = GBI_LOOK_AT + scene->light_count;
    vec4 sum;
    glm_vec4_copy(scene->lights[ambient].color, sum);
    for (unsigned i = GBI_LOOK_AT; i < ambient; i++) {
        float part = points && scene->light_data[i][LIGHT_CONSTANT]
                         ? point_light(scene, scene->light_data[i], position, normal)
                         : glm_vec3_dot(normal, scene->lights[i].direction);
        glm_vec4_muladds(scene->lights[i].color, glm_clamp_zo(part), sum);
    }
    for (unsigned i = 0; i < 3; i++)
        color[i] = MIN((int32_t)sum[i], 255);
}

/* In 32nds of a texel. The linear kind is the microcode's cubic for an arcsine. */
static float generate(GbiScene *scene, vec3 normal, unsigned axis) {
    float half = glm_clamp(glm_vec3_dot(normal, scene->lights[axis].direction), -1, 1) / 2;
    if (scene->geometry & GBI_GENERATE_LINEAR)
        half *= 0x44D3 / 32768.0F + half * half * (1 + 0x6CB3 / 32768.0F);
    return (0.5F + half) * 32768;
}

float gbi_inside(const Gbi *gbi, const float clip[4], unsigned plane) {
    float reach = (float)gbi->scene->clip_ratio * clip[W];
    const float distances[GBI_PLANES] = {gbi->microcode.no_near_plane ? clip[W] - 1.0F / 64
                                                                      : clip[W] + clip[Z],
                                         clip[W] - clip[Z],
                                         reach - clip[Y],
                                         reach - clip[X],
                                         reach + clip[Y],
                                         reach + clip[X]};
    return distances[plane];
}

uint8_t gbi_outside(const Gbi *gbi, const float clip[4]) {
    float reach = (float)gbi->scene->clip_ratio * clip[W];
    if (fabsf(clip[X]) <= reach && fabsf(clip[Y]) <= reach && fabsf(clip[Z]) <= clip[W])
        return 0;
    uint8_t outside = 0;
    for (unsigned plane = 0; plane < GBI_PLANES; plane++)
        outside |= (gbi_inside(gbi, clip, plane) < 0) << plane;
    return outside;
}

static uint8_t fog_at(const GbiScene *scene, const float clip[4]) {
    float fog = clip[Z] / clip[W] * (float)scene->fog_scale + (float)scene->fog_offset;
    return clip[W] > 0 && fog > 0 ? MIN(fog, 255) : 0;
}

static void load_vertex(Gbi *gbi, const uint8_t *data, GbiVertex *vertex) {
    GbiScene *scene = gbi->scene;
    RdpVertex *recorded = &vertex->recorded;
    read_shorts(data, recorded->position);
    memcpy(recorded->color, data + VERTEX_COLOR, sizeof recorded->color);
    float coords[] = {(int16_t)load_be16(data + VERTEX_COORDS),
                      (int16_t)load_be16(data + VERTEX_COORDS + 2)};
    if (scene->geometry & GBI_LIGHTING) {
        vec3 normal;
        read_direction(data + VERTEX_COLOR, normal);
        light(gbi, normal, recorded->position, recorded->color);
        for (unsigned i = 0; scene->geometry & GBI_GENERATE && i < 2; i++)
            coords[i] = generate(scene, normal, i);
    }
    for (unsigned i = 0; i < 2; i++)
        recorded->coords[i] = floorf(coords[i] * ((float)scene->texture_scale[i] / 65536)) / 32;
    const float *p = recorded->position;
    glm_mat4_mulv(scene->product, (vec4){p[X], p[Y], p[Z], 1}, vertex->clip);
    vertex->outside = gbi_outside(gbi, vertex->clip);
    if (scene->geometry & GBI_FOG)
        recorded->color[3] = fog_at(scene, vertex->clip);
}

void gbi_load_vertices(Gbi *gbi, uint32_t segmented, uint32_t first, uint32_t count) {
    GbiScene *scene = gbi->scene;
    if (first >= GBI_VERTICES || count > GBI_VERTICES - first) {
        log_guest("A display list loads vertices past the end of the microcode's room for them");
        return;
    }
    if (!rdp_may_record(gbi->rdp,
                        sizeof(GbiPlacement) + sizeof(RdpLens) + count * sizeof(RdpVertex)))
        return;
    Bytes data = {gbi_data(gbi, segmented, count * GBI_VERTEX_SIZE), count * GBI_VERTEX_SIZE};
    uint32_t placement = gbi_placement(gbi, data);
    if (scene->geometry & GBI_LIGHTING)
        update_lights(scene);
    for (uint32_t i = 0; i < count; i++) {
        GbiVertex *vertex = &scene->vertices[first + i];
        *vertex = (GbiVertex){.placement = placement};
        load_vertex(gbi, data.data + i * GBI_VERTEX_SIZE, vertex);
    }
}

static const RdpLens *lens_of(const GbiScene *scene, const GbiVertex *vertex) {
    static const RdpLens none;
    return scene->placements.count
               ? &scene->lenses.items[scene->placements.items[vertex->placement].lens]
               : &none;
}

RdpPoint gbi_on_screen(const GbiScene *scene, const GbiVertex *vertex) {
    const RdpLens *lens = lens_of(scene, vertex);
    float place[3], w = fmaxf(vertex->clip[W], 1e-6F);
    for (unsigned i = 0; i < 3; i++)
        place[i] = vertex->clip[i] / w * lens->scale[i] + lens->center[i];
    RdpPoint point = {place[X], place[Y], place[Z], .w = w};
    memcpy(point.coords, vertex->recorded.coords, sizeof point.coords);
    memcpy(point.color, vertex->recorded.color, sizeof point.color);
    return point;
}

static void move_on_screen(GbiScene *scene, GbiVertex *vertex, unsigned axis, float to) {
    const RdpLens *lens = lens_of(scene, vertex);
    vertex->clip[W] = fmaxf(vertex->clip[W], 1e-6F);
    if (lens->scale[axis])
        vertex->clip[axis] = (to - lens->center[axis]) / lens->scale[axis] * vertex->clip[W];
    vertex->moved = true;
}

void gbi_modify_vertex(Gbi *gbi, uint32_t index, uint32_t offset, uint32_t value) {
    GbiVertex *vertex = &gbi->scene->vertices[index % GBI_VERTICES];
    const float halves[] = {(int16_t)(value >> 16), (int16_t)value};
    vertex->batch = 0;
    if (offset == KEPT_COLOR)
        store_be32(vertex->recorded.color, value);
    if (offset == KEPT_DEPTH)
        move_on_screen(gbi->scene, vertex, Z, (float)(int32_t)value / 65536 / GBI_SCREEN_DEPTH);
    for (unsigned i = 0; i < 2; i++) {
        if (offset == KEPT_COORDS)
            vertex->recorded.coords[i] = halves[i] / 32;
        if (offset == KEPT_PLACE)
            move_on_screen(gbi->scene, vertex, i, halves[i] / 4);
    }
}
