/* Makes KCL's prisms and octree from triangles. */
#include "base/map.h"
#include "formats/models/kcl.h"

#include <cglm/cglm.h>
#include <xxhash.h>

enum { FULL_LEAF = 32, LARGEST_SHIFT = 24, ROOT_SPLITS = 3, MOST_WORK = 1 << 28 };

typedef ARRAY(uint16_t) Indices; /* Of triangles, from 1. */

typedef struct Leaf {
    size_t node, block, list;
} Leaf;

typedef struct Builder {
    json_t *tree;
    Map vectors[2], known_lists; /* By hash: an index, or a place. */
    ARRAY(MeshTriangle) triangles;
    float reach; /* A cube lists every triangle within this of it. */
    ByteBuffer nodes, lists;
    ARRAY(Leaf) leaves;
    uint64_t work;
} Builder;

static int add_vector(Builder *builder, bool is_normal, const float *given) {
    const char *key = is_normal ? "normals" : "positions";
    const vec3 vector = {given[0] + 0.0F, given[1] + 0.0F, given[2] + 0.0F}; /* With no -0. */
    size_t next = tree_count(builder->tree, key) / 3;
    size_t index =
        map_number(&builder->vectors[is_normal], XXH3_64bits(vector, sizeof vector), next);
    for (size_t i = 0; index == next && i < 3; i++)
        tree_append(builder->tree, key, json_real(vector[i]));
    return (int)index;
}

/* A triangle with no area has no prism. */
static void add_prism(Builder *builder, MeshTriangle triangle) {
    vec3 first, second, far, normals[4];
    glm_vec3_sub(triangle.corners[1], triangle.corners[0], first);
    glm_vec3_sub(triangle.corners[2], triangle.corners[0], second);
    glm_vec3_sub(first, second, far);
    glm_vec3_crossn(first, second, normals[0]);
    glm_vec3_crossn(normals[0], second, normals[1]);
    glm_vec3_crossn(first, normals[0], normals[2]);
    glm_vec3_crossn(normals[0], far, normals[3]);
    float height = glm_vec3_dot(first, normals[3]);
    if (!isnormal(height))
        return;
    int indices[4];
    for (size_t i = 0; i < 4; i++)
        indices[i] = add_vector(builder, true, normals[i]);
    tree_append(builder->tree, "prisms",
                json_pack("{sf si si s[iii] si}", "height", height, "position",
                          add_vector(builder, false, triangle.corners[0]), "normal", indices[0],
                          "edges", indices[1], indices[2], indices[3], "attribute",
                          triangle.attribute));
    array_push(&builder->triangles, triangle);
}

static bool is_apart(vec3 axis, vec3 corners[3], float half) {
    float radius = half * glm_vec3_norm_one(axis), a = glm_vec3_dot(axis, corners[0]);
    float b = glm_vec3_dot(axis, corners[1]), c = glm_vec3_dot(axis, corners[2]);
    return MIN(a, MIN(b, c)) > radius || MAX(a, MAX(b, c)) < -radius;
}

/* They touch unless some axis separates them: the cube's, the triangle's, or one across an edge of
 * each. */
static bool touches(MeshTriangle *triangle, vec3 centre, float half) {
    vec3 corners[3], edges[3], axis;
    mat3 axes = GLM_MAT3_IDENTITY_INIT;
    for (size_t i = 0; i < 3; i++) {
        glm_vec3_sub(triangle->corners[i], centre, corners[i]);
        glm_vec3_sub(triangle->corners[(i + 1) % 3], triangle->corners[i], edges[i]);
    }
    for (size_t i = 0; i < 3; i++)
        if (is_apart(axes[i], corners, half))
            return false;
    for (size_t i = 0; i < 10; i++) {
        glm_vec3_cross(edges[i % 3], i < 9 ? axes[i / 3] : edges[1], axis);
        if (is_apart(axis, corners, half))
            return false;
    }
    return true;
}

static void add_leaf(Builder *builder, size_t node, size_t block, const Indices *near) {
    size_t next = builder->lists.count;
    size_t list =
        map_number(&builder->known_lists, XXH3_64bits(near->items, 2 * near->count), next);
    for (size_t i = 0; list == next && i <= near->count; i++)
        store_be16(buffer_extend(&builder->lists, 2), i < near->count ? near->items[i] : 0);
    array_push(&builder->leaves, (Leaf){node, block, list});
}

/* A block of cubes of one size, with x counting fastest. */
static void add_block(Builder *builder, const float *origin, const unsigned counts[3],
                      unsigned shift, const Indices *candidates) {
    size_t block = builder->nodes.count, count = (size_t)counts[0] * counts[1] * counts[2];
    float side = ldexpf(1, (int)shift);
    buffer_extend(&builder->nodes, 4 * count);
    for (size_t i = 0; i < count && builder->work < MOST_WORK; i++) {
        const size_t cell[] = {i % counts[0], i / counts[0] % counts[1], i / counts[0] / counts[1]};
        vec3 corner, centre;
        for (size_t axis = 0; axis < 3; axis++)
            corner[axis] = origin[axis] + side * (float)cell[axis];
        glm_vec3_adds(corner, side / 2, centre);
        Indices near = {0};
        array_each(index, candidates) {
            if (touches(&builder->triangles.items[*index - 1], centre, side / 2 + builder->reach))
                array_push(&near, *index);
        }
        builder->work += candidates->count;
        if (near.count > FULL_LEAF && shift && side > 2 * builder->reach) {
            store_be32(builder->nodes.items + block + 4 * i, builder->nodes.count - block);
            add_block(builder, corner, (unsigned[]){2, 2, 2}, shift - 1, &near);
        } else {
            add_leaf(builder, block + 4 * i, block, &near);
        }
        free(near.items);
    }
}

static bool add_octree(Builder *builder, Error *error) {
    vec3 box[2];
    Indices all = {0};
    glm_aabb_invalidate(box);
    array_each(triangle, &builder->triangles) {
        for (size_t i = 0; i < 3; i++) {
            glm_vec3_minv(box[0], triangle->corners[i], box[0]);
            glm_vec3_maxv(box[1], triangle->corners[i], box[1]);
        }
        array_push(&all, all.count + 1);
    }
    glm_vec3_subs(box[0], builder->reach, box[0]);
    unsigned bits[3] = {0}, counts[3];
    for (size_t axis = 0; axis < 3; axis++)
        while (bits[axis] <= LARGEST_SHIFT &&
               ldexpf(1, (int)bits[axis]) <= box[1][axis] - box[0][axis] + builder->reach)
            bits[axis]++;
    unsigned widest = MAX(bits[0], MAX(bits[1], bits[2])),
             shift = MAX(widest, ROOT_SPLITS) - ROOT_SPLITS;
    for (size_t axis = 0; axis < 3; axis++)
        counts[axis] = 1U << ((bits[axis] = MAX(bits[axis], shift)) - shift);
    if (widest <= LARGEST_SHIFT)
        add_block(builder, box[0], counts, shift, &all);
    free(all.items);
    array_each(leaf, &builder->leaves) {
        store_be32(builder->nodes.items + leaf->node,
                   KCL_LEAF | (builder->nodes.count + leaf->list - 2 - leaf->block));
    }
    json_object_update_new(
        builder->tree,
        json_pack("{so sI sI sI si si si so so}", "origin", gltf_numbers(box[0], 3), "mask_x",
                  (1LL << 32) - (1LL << bits[0]), "mask_y", (1LL << 32) - (1LL << bits[1]),
                  "mask_z", (1LL << 32) - (1LL << bits[2]), "shift", shift, "shift_y",
                  bits[0] - shift, "shift_z", bits[0] + bits[1] - 2 * shift, "nodes",
                  tree_data(buffer_bytes(&builder->nodes)), "lists",
                  tree_data(buffer_bytes(&builder->lists))));
    return (widest <= LARGEST_SHIFT && builder->work < MOST_WORK) ||
           error_set(error, ERROR_UNSUPPORTED,
                     "its triangles are too far apart, or too crowded, for an octree");
}

/* The defaults are Mario Kart Wii's. */
bool kcl_write_mesh(const Mesh *mesh, const AssetTarget *target, Error *error) {
    json_t *tree =
        asset_model(&asset_kcl, &target->options,
                    json_pack("{sf sf}", "thickness", 300.0, "sphere_radius", 250.0), error);
    if (!tree)
        return false;
    json_object_update_new(tree, json_pack("{s[] s[] s[]}", "positions", "normals", "prisms"));
    Builder builder = {
        tree, .reach = (float)fmax(
                  fmax(tree_real(tree, "thickness"), tree_real(tree, "sphere_radius")), 100)};
    array_each(triangle, &mesh->triangles) add_prism(&builder, *triangle);
    bool done =
        builder.triangles.count - 1 < UINT16_MAX &&
                tree_count(tree, "normals") / 3 <= UINT16_MAX + 1
            ? add_octree(&builder, error) &&
                  layout_put(kcl_walk, json_incref(tree), target->stream, error)
            : error_set(error, ERROR_UNSUPPORTED,
                        "it has %zu triangles with %zu normals, and KCL holds 1 to 65,535 of each",
                        builder.triangles.count, tree_count(tree, "normals") / 3);
    json_decref(tree);
    map_clear(&builder.vectors[0], NULL);
    map_clear(&builder.vectors[1], NULL);
    map_clear(&builder.known_lists, NULL);
    free(builder.triangles.items);
    free(builder.nodes.items);
    free(builder.lists.items);
    free(builder.leaves.items);
    return done;
}
