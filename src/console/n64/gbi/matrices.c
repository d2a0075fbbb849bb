/* The matrix stack, and the matrices and projections that a frame gets from it. */
#include "base/log.h"
#include "console/n64/gbi/interpreter.h"

#include <cglm/vec3.h>
#include <string.h>
#include <xxhash.h>

enum { FRACTIONS = GBI_MATRIX_SIZE / 2, COORDS_OFFSET = 8 };
enum { X, Y, Z, W };

/* Less than a step of 16.16, so zero but for rounding. */
static const float negligible = 1e-6F;

/* A matrix in RAM is all its whole parts, and then all its fractions. */
static void decode(const uint8_t *data, mat4 matrix) {
    for (unsigned i = 0; i < 16; i++) {
        uint32_t value = (uint32_t)load_be16(data + 2 * i) << 16;
        matrix[i / 4][i % 4] =
            (float)(int32_t)(value | load_be16(data + FRACTIONS + 2 * i)) / 65536;
    }
}

static void encode(mat4 matrix, uint8_t *data) {
    for (unsigned i = 0; i < 16; i++) {
        uint32_t value = llrintf(matrix[i / 4][i % 4] * 65536);
        store_be16(data + 2 * i, value >> 16);
        store_be16(data + FRACTIONS + 2 * i, value);
    }
}

static void matrices_changed(GbiScene *scene) {
    scene->product_known = scene->product_forced = false;
    scene->placement_known = scene->lights_known = false;
}

void gbi_matrix(Gbi *gbi, uint32_t segmented, bool projection, bool load, bool push) {
    GbiScene *scene = gbi->scene;
    vec4 *changed = projection ? scene->projection : scene->model_view;
    if (push && !projection)
        glm_mat4_copy(changed, scene->stack[scene->depth++ % GBI_MATRIX_DEPTH]);
    mat4 given;
    decode(gbi_data(gbi, segmented, GBI_MATRIX_SIZE), given);
    if (load)
        glm_mat4_copy(given, changed);
    else
        glm_mat4_mul(changed, given, changed);
    scene->lens_known &= !projection;
    matrices_changed(scene);
}

void gbi_pop_matrices(Gbi *gbi, uint32_t count) {
    GbiScene *scene = gbi->scene;
    if (count > scene->depth)
        log_guest("A display list pops more matrices than it pushed");
    if (!MIN(count, scene->depth))
        return;
    scene->depth -= MIN(count, scene->depth);
    glm_mat4_copy(scene->stack[scene->depth % GBI_MATRIX_DEPTH], scene->model_view);
    matrices_changed(scene);
}

static void update_product(GbiScene *scene) {
    if (!scene->product_known)
        glm_mat4_mul(scene->projection, scene->model_view, scene->product);
    scene->product_known = true;
}

void gbi_patch_product(Gbi *gbi, uint32_t offset, Bytes bytes) {
    GbiScene *scene = gbi->scene;
    if (offset + bytes.size > GBI_MATRIX_SIZE)
        return;
    uint8_t data[GBI_MATRIX_SIZE];
    update_product(scene);
    encode(scene->product, data);
    memcpy(data + offset, bytes.data, bytes.size);
    decode(data, scene->product);
    scene->product_forced = true;
    scene->placement_known = false;
}

void gbi_viewport(Gbi *gbi, uint32_t segmented) {
    GbiScene *scene = gbi->scene;
    const uint8_t *data = gbi_data(gbi, segmented, sizeof scene->viewport);
    for (unsigned i = 0; i < 8; i++)
        scene->viewport[i / 4][i % 4] = load_be16(data + 2 * i);
    scene->lens_known = scene->placement_known = false;
}

static void add_lens(Gbi *gbi, mat4 rows) {
    GbiScene *scene = gbi->scene;
    RdpLens lens = {.clip_ratio = scene->clip_ratio, .no_near_plane = gbi->microcode.no_near_plane};
    memcpy(lens.rows, rows, sizeof lens.rows);
    for (unsigned i = 0; i < 3; i++) {
        float unit = i == Z ? GBI_SCREEN_DEPTH : 4;
        lens.scale[i] = (float)scene->viewport[0][i] / (i == Y ? -unit : unit);
        lens.center[i] = (float)scene->viewport[1][i] / unit;
    }
    array_push(&scene->lenses, lens);
}

static void place_by_lens(Gbi *gbi, mat4 placed) {
    GbiScene *scene = gbi->scene;
    if (!scene->lens_known) {
        mat4 rows;
        glm_mat4_transpose_to(scene->projection, rows);
        add_lens(gbi, rows);
        scene->lens_known = true;
    }
    glm_mat4_transpose_to(scene->model_view, placed);
}

/* With only the product to go by, w is taken for the distance, and the field of view for 60
 * degrees. */
static void place_by_product(Gbi *gbi, mat4 placed) {
    GbiScene *scene = gbi->scene;
    mat4 rows;
    glm_mat4_transpose_to(scene->product, rows);
    glm_mat4_identity(placed);
    if (glm_vec3_norm(rows[W]) >= negligible) {
        static const float scale[] = {1.3F, 1.73F};
        float slope = glm_vec3_dot(rows[Z], rows[W]) / glm_vec3_norm2(rows[W]);
        mat4 lens = {
            {scale[X]}, {0, scale[Y]}, {0, 0, -slope, rows[Z][W] - slope * rows[W][W]}, {0, 0, -1}};
        glm_vec4_divs(rows[X], scale[X], placed[X]);
        glm_vec4_divs(rows[Y], scale[Y], placed[Y]);
        glm_vec4_negate_to(rows[W], placed[Z]);
        glm_mat4_copy(lens, rows);
    }
    add_lens(gbi, rows);
    scene->lens_known = false;
}

/* A mesh is known from frame to frame by its texture coordinates, which stay the same when the
 * game moves its vertices or keeps them in two buffers. */
static uint64_t name_of(Bytes mesh) {
    uint32_t coords[GBI_VERTICES];
    size_t count = mesh.size / GBI_VERTEX_SIZE;
    for (size_t i = 0; i < count; i++)
        coords[i] = load_be32(mesh.data + i * GBI_VERTEX_SIZE + COORDS_OFFSET);
    return XXH3_64bits(coords, count * sizeof *coords);
}

uint32_t gbi_placement(Gbi *gbi, Bytes mesh) {
    GbiScene *scene = gbi->scene;
    if (scene->placement_known)
        return scene->placements.count - 1;
    update_product(scene);
    vec4 *model = scene->model_view;
    bool affine = !model[X][W] && !model[Y][W] && !model[Z][W] && model[W][W] == 1;
    mat4 placed;
    (affine && !scene->product_forced ? place_by_lens : place_by_product)(gbi, placed);
    GbiPlacement placement = {{.mesh = name_of(mesh)}, scene->lenses.count - 1};
    memcpy(placement.matrix.rows, placed, sizeof placement.matrix.rows);
    array_push(&scene->placements, placement);
    scene->placement_known = true;
    return scene->placements.count - 1;
}
