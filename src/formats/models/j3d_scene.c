/* A model's skeleton, and the order in which its shapes take their materials. */
#include "formats/models/j3d.h"

enum { END, OPEN, CLOSE, JOINT = 0x10, MATERIAL, SHAPE };
enum { MOST_VERTICES = 1 << 23, DEFAULT_RATE = 30 };

void j3d_rotation(const float angles[3], versor rotation) {
    glm_quat_identity(rotation);
    for (size_t axis = 0; axis < 3; axis++) {
        float half = angles[axis] * (GLM_PIf / 65536);
        versor turn = {0, 0, 0, cosf(half)}, before;
        turn[axis] = sinf(half);
        glm_quat_copy(rotation, before);
        glm_quat_mul(turn, before, rotation);
    }
}

/* A joint that its model scales to nothing has no inverse, and binds as if it were not scaled. */
static void invert(const float *matrix, float *inverse) {
    mat4 in, out = GLM_MAT4_IDENTITY_INIT;
    memcpy(in, matrix, sizeof in);
    if (isnormal(glm_mat4_det(in)))
        glm_mat4_inv(in, out);
    out[0][3] = out[1][3] = out[2][3] = 0, out[3][3] = 1;
    memcpy(inverse, out, sizeof out);
}

static void place_joint(J3dModel *model, size_t index, size_t parent) {
    const json_t *block = j3d_block(model->tree, "JNT1"),
                 *record = j3d_item(block, "joints", index);
    vec3 scale, angles;
    mat4 local = GLM_MAT4_IDENTITY_INIT, world = GLM_MAT4_IDENTITY_INIT;
    for (size_t i = 0; i < 3; i++) {
        scale[i] = (float)tree_real_at(record, "scale", i);
        angles[i] = (float)tree_real_at(record, "rotation", i);
        local[3][i] = (float)tree_real_at(record, "translation", i);
    }
    versor rotation;
    j3d_rotation(angles, rotation);
    json_object_update_new(tree_at(model->gltf->root, "nodes", index),
                           json_pack("{ss so so so}", "name", j3d_name(block, index), "translation",
                                     gltf_numbers(local[3], 3), "rotation",
                                     gltf_numbers(rotation, 4), "scale", gltf_numbers(scale, 3)));
    tree_append(tree_at(model->gltf->root, "nodes", parent), "children",
                json_integer((json_int_t)index));
    glm_quat_rotate(local, rotation, local);
    glm_scale(local, scale);
    if (parent < model->joint_count)
        memcpy(world, model->joints[parent].world, sizeof world);
    glm_mat4_mul(world, local, world);
    memcpy(model->joints[index].world, world, sizeof world);
    invert(model->joints[index].world, model->joints[index].inverse_bind);
    model->joints[index].is_placed = true;
}

/* The node after the joints holds those that have no parent. */
static void place_joints(J3dModel *model) {
    for (size_t i = 0; i < model->joint_count; i++)
        gltf_add(model->gltf, "nodes", json_object());
    size_t latest = gltf_add_root(model->gltf, json_pack("{ss}", "name", "skeleton"));
    ARRAY(size_t) parents = {0};
    array_push(&parents, latest);
    tree_each(node, j3d_block(model->tree, "INF1"), "hierarchy") {
        size_t type = tree_int(node, "type"), index = tree_int(node, "index");
        if (type == END)
            parents.count = 0;
        else if (type == OPEN && parents.count)
            array_push(&parents, latest);
        else if (type == CLOSE && parents.count > 1)
            latest = parents.items[--parents.count];
        else if (type == JOINT && parents.count && index < model->joint_count &&
                 !model->joints[index].is_placed)
            place_joint(model, latest = index, parents.items[parents.count - 1]);
    }
    free(parents.items);
    for (size_t i = 0; i < model->joint_count; i++)
        if (!model->joints[i].is_placed)
            place_joint(model, i, model->joint_count);
}

/* Only the joints that envelopes name have a true inverse in the file. */
static void read_envelopes(J3dModel *model) {
    const json_t *block = j3d_block(model->tree, "EVP1");
    size_t count = tree_count(block, "sizes");
    model->envelopes = alloc_zeroed(count + 1, sizeof *model->envelopes);
    for (size_t i = 0; i < count; i++)
        model->envelopes[i + 1] =
            MIN(model->envelopes[i] + tree_int_at(block, "sizes", i), tree_count(block, "joints"));
    for (size_t i = 0; i < model->envelopes[count]; i++) {
        size_t joint = tree_int_at(block, "joints", i);
        const json_t *stored = tree_at(block, "inverse_binds", joint);
        for (size_t k = 0; stored && joint < model->joint_count && k < 12; k++)
            model->joints[joint].inverse_bind[k % 4 * 4 + k / 4] =
                (float)tree_real_at(stored, "rows", k);
    }
    for (size_t i = 0; i < model->joint_count; i++)
        invert(model->joints[i].inverse_bind, model->joints[i].bind);
}

static int add_skin(J3dModel *model) {
    json_t *skin =
        json_pack("{si}", "inverseBindMatrices",
                  gltf_add_accessor(model->gltf, model->joints->inverse_bind, sizeof *model->joints,
                                    model->joint_count, 16, GLTF_FLOAT, GLTF_NO_TARGET));
    for (size_t i = 0; i < model->joint_count; i++)
        tree_append(skin, "joints", json_integer((json_int_t)i));
    return gltf_add(model->gltf, "skins", skin);
}

static bool add_mesh(J3dModel *model) {
    const json_t *block = j3d_block(model->tree, "INF1");
    json_t *mesh = json_object();
    int64_t material = -1;
    bool done = true;
    for (size_t i = 0; done && tree_int(tree_at(block, "hierarchy", i), "type") != END; i++) {
        const json_t *node = tree_at(block, "hierarchy", i);
        if (tree_int(node, "type") == MATERIAL)
            material = tree_int(node, "index");
        else if (tree_int(node, "type") == SHAPE)
            done = j3d_add_shape(model, tree_int(node, "index"), material, mesh);
    }
    if (json_object_size(mesh))
        gltf_add_root(model->gltf, json_pack("{ss si si}", "name", "mesh", "mesh",
                                             gltf_add(model->gltf, "meshes", json_incref(mesh)),
                                             "skin", add_skin(model)));
    json_decref(mesh);
    return done;
}

static size_t count_joints(const json_t *tree) {
    static const char *const kinds[] = {"JNT1", "ANK1", "ANF1"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const json_t *block = j3d_block(tree, kinds[i]);
        if (block)
            return MIN((size_t)tree_int(block, "count"),
                       MAX(tree_count(block, "joints"), tree_count(block, "remap")));
    }
    return 0;
}

size_t j3d_joint_count(const Asset *asset) {
    Error ignored;
    json_t *tree = asset->format == &asset_j3d_model || asset->format == &asset_j3d_animation
                       ? asset_tree(asset, &ignored)
                       : NULL;
    size_t count = count_joints(tree);
    json_decref(tree);
    return count;
}

bool j3d_read_scene(const Asset *asset, const AssetOptions *options, Gltf *gltf, Error *error) {
    json_t *tree = asset_tree(asset, error);
    if (!tree)
        return false;
    J3dModel model = {tree, gltf, .joint_count = count_joints(tree), .error = error,
                      .vertices_left = MIN(4 * asset->bytes.size, (size_t)MOST_VERTICES)};
    model.joints = alloc_zeroed(model.joint_count, sizeof *model.joints);
    place_joints(&model);
    read_envelopes(&model);
    bool done = j3d_add_materials(&model) && (!model.joint_count || add_mesh(&model));
    for (size_t i = 0; done && i < options->with_count; i++)
        done = j3d_add_animation(&model, &options->with[i],
                                 options->rate ? options->rate : DEFAULT_RATE) ||
               error_prefix(error, options->with[i].path);
    free(model.joints);
    free(model.envelopes);
    json_decref(tree);
    return done;
}
