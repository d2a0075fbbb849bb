#include "formats/models/kcl.h"

#include <cglm/cglm.h>

enum { PRISM_SIZE = 16, VECTOR_SIZE = 12, SHORT_HEADER = 0x38, DEPTH_LIMIT = 32 };

typedef struct Octree {
    Layout *layout;
    size_t end, first_list; /* Of its nodes; and where the lists start. */
} Octree;

/* A node's offset is from its own block, to eight more nodes or to two bytes before a list. */
static void measure_block(Octree *octree, size_t block, size_t count, unsigned depth) {
    Layout *layout = octree->layout;
    if (depth > DEPTH_LIMIT)
        layout_fail(layout, ERROR_DAMAGED, "its octree has no end");
    for (size_t i = 0; i < count && !layout->has_failed; i++) {
        layout_seek(layout, block + 4 * i);
        uint32_t node = layout_word(layout, 4, 0);
        octree->end = MAX(octree->end, layout->position);
        if (node & KCL_LEAF)
            octree->first_list = MIN(octree->first_list, block + (node - KCL_LEAF) + 2);
        else
            measure_block(octree, block + node, 8, depth + 1);
    }
}

/* Nothing states where the nodes end and the lists begin, but by following them all. */
static size_t count_nodes(Layout *layout) {
    size_t start = layout->position, roots = 1;
    Octree octree = {layout, start, SIZE_MAX};
    static const char *const masks[] = {"mask_x", "mask_y", "mask_z"};
    for (size_t axis = 0; axis < 3; axis++)
        roots = MIN(roots * (((uint32_t)~layout_int(layout, masks[axis]) >>
                              layout_int(layout, "shift") % 32) +
                             UINT64_C(1)),
                    INT32_MAX);
    measure_block(&octree, start, roots, 0);
    if (octree.first_list < octree.end)
        layout_fail(layout, ERROR_UNSUPPORTED, "its octree has lists among its nodes");
    layout_seek(layout, start);
    return (octree.end - start) / 4;
}

/* Each part runs up to the next. Prisms count from 1, so their offset is one prism early. */
void kcl_walk(Layout *layout) {
    LayoutSlot positions = layout_slot(layout, 4), normals = layout_slot(layout, 4);
    LayoutSlot prisms = layout_slot(layout, 4), octree = layout_slot(layout, 4);
    if (!layout->is_writing &&
        (positions.value - SHORT_HEADER > 4 || normals.value < positions.value ||
         prisms.value + PRISM_SIZE < normals.value || octree.value < prisms.value + PRISM_SIZE))
        layout_fail(layout, ERROR_FOREIGN, "it does not have a KCL file's header");
    layout_fields(layout,
                  "f32 thickness origin[3]; u32 mask_x mask_y mask_z shift shift_y shift_z");
    if (layout_has(layout, "sphere_radius", positions.value > SHORT_HEADER))
        layout_fields(layout, "f32 sphere_radius");
    layout_follow(layout, positions, 0, 4);
    layout_numbers(layout, "positions", "f32",
                   layout_length(layout, "positions", (normals.value - positions.value) / 4));
    layout_follow(layout, normals, 0, 4);
    layout_numbers(
        layout, "normals", "f32",
        layout_length(layout, "normals", (prisms.value + PRISM_SIZE - normals.value) / 4));
    layout_follow(layout, prisms, PRISM_SIZE, 4);
    layout_records(layout, "prisms", "f32 height; u16 position normal edges[3] attribute",
                   layout_length(layout, "prisms", (octree.value - prisms.value) / PRISM_SIZE - 1));
    layout_follow(layout, octree, 0, 4);
    layout_data(layout, "nodes",
                layout_length(layout, "nodes", layout->is_writing ? 0 : 4 * count_nodes(layout)),
                4);
    layout_data(layout, "lists",
                layout_length(layout, "lists", layout->input.size - layout->position), 2);
}

static void get_vector(const json_t *tree, const char *key, size_t index, vec3 vector) {
    for (size_t i = 0; i < 3; i++)
        vector[i] = (float)tree_real_at(tree, key, 3 * index + i);
}

/* The first two edges meet at the position, and each runs on as far as the third. */
static bool triangle_of(const json_t *tree, const json_t *prism, MeshTriangle *triangle) {
    vec3 normal, edge, far_edge;
    triangle->attribute = tree_int(prism, "attribute");
    get_vector(tree, "positions", tree_int(prism, "position"), triangle->corners[0]);
    get_vector(tree, "normals", tree_int(prism, "normal"), normal);
    get_vector(tree, "normals", tree_int_at(prism, "edges", 2), far_edge);
    for (size_t corner = 1; corner < 3; corner++) {
        float *to = triangle->corners[corner];
        get_vector(tree, "normals", tree_int_at(prism, "edges", 2 - corner), edge);
        glm_vec3_cross(edge, normal, to);
        float slope = glm_vec3_dot(to, far_edge);
        glm_vec3_scale(to, slope ? (float)tree_real(prism, "height") / slope : NAN, to);
        glm_vec3_add(to, triangle->corners[0], to);
    }
    return glm_vec3_isvalid(triangle->corners[1]) && glm_vec3_isvalid(triangle->corners[2]);
}

typedef struct Group {
    ARRAY(float) corners;
} Group;

/* Each attribute is a material, with a colour that tells it from the others. */
static json_t *add_group(Gltf *gltf, const Group *group, unsigned attribute) {
    uint32_t hash = (attribute + 1) * 0x9E3779B1U;
    float color[] = {(float)(hash >> 24) / 255, (float)(hash >> 16 & 255) / 255,
                     (float)(hash >> 8 & 255) / 255, 1};
    int material =
        gltf_add(gltf, "materials",
                 json_pack("{so s{so si}}", "name", json_sprintf("attribute_%04X", attribute),
                           "pbrMetallicRoughness", "baseColorFactor", gltf_numbers(color, 4),
                           "metallicFactor", 0));
    return json_pack("{s{si} si}", "attributes", "POSITION",
                     gltf_add_accessor(gltf, group->corners.items, VECTOR_SIZE,
                                       group->corners.count / 3, 3, GLTF_FLOAT, GLTF_VERTICES),
                     "material", material);
}

static bool read_scene(const Asset *asset, const AssetOptions *options, Gltf *gltf, Error *error) {
    (void)options;
    json_t *tree = asset_tree(asset, error), *mesh = json_object();
    Group *groups = alloc_zeroed(UINT16_MAX + 1, sizeof *groups);
    tree_each(prism, tree, "prisms") {
        MeshTriangle triangle;
        for (size_t i = 0, count = triangle_of(tree, prism, &triangle) ? 9 : 0; i < count; i++)
            array_push(&groups[triangle.attribute].corners, triangle.corners[i / 3][i % 3]);
    }
    for (unsigned attribute = 0; attribute <= UINT16_MAX; attribute++)
        if (groups[attribute].corners.count) {
            tree_append(mesh, "primitives", add_group(gltf, &groups[attribute], attribute));
            free(groups[attribute].corners.items);
        }
    if (json_object_size(mesh))
        gltf_add_root(gltf, json_pack("{ss si}", "name", "collision", "mesh",
                                      gltf_add(gltf, "meshes", json_incref(mesh))));
    free(groups);
    json_decref(mesh);
    json_decref(tree);
    return tree;
}

const AssetFormat asset_kcl = {"kcl",
                               "a KCL file of collision",
                               ".kcl",
                               .layout = kcl_walk,
                               .cooks = true,
                               .has_json = true,
                               .read_scene = read_scene,
                               .write_mesh = kcl_write_mesh};
