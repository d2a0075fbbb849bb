/* BCK's curves and BCA's frames. glTF has no curves of Euler angles, so each frame is a key. */
#include "formats/models/j3d.h"

enum { SCALE, ROTATION, TRANSLATION, MOST_KEYS = 1 << 23 };

static const struct {
    const char *values, *path;
} properties[] = {{"scales", "scale"}, {"rotations", "rotation"}, {"translations", "translation"}};

typedef struct Track {
    const json_t *values;
    size_t count, first;
    size_t stride; /* Of a key: its time, its value, and one slope or two. 1 for plain frames. */
    size_t key;    /* Where the last frame was. */
} Track;

static double value_at(const Track *track, size_t key, size_t part) {
    return json_number_value(
        json_array_get(track->values, track->first + key * track->stride + part));
}

static double sample(Track *track, double time) {
    if (track->count <= 1 || track->stride == 1)
        return value_at(track, MIN((size_t)time, MAX(track->count, 1) - 1), 0);
    while (track->key + 1 < track->count && value_at(track, track->key + 1, 0) <= time)
        track->key++;
    size_t key = track->key;
    double start = value_at(track, key, 0), from = value_at(track, key, 1);
    if (key + 1 == track->count || time <= start)
        return from;
    double span = value_at(track, key + 1, 0) - start, t = (time - start) / span;
    double leaving = value_at(track, key, track->stride - 1),
           arriving = value_at(track, key + 1, 2);
    return from + (value_at(track, key + 1, 1) - from) * t * t * (3 - 2 * t) +
           span * t * (1 - t) * (leaving * (1 - t) - arriving * t);
}

typedef struct Animation {
    Gltf *gltf;
    const json_t *block;
    bool has_curves;
    size_t frames, keys_left;
    int times[2]; /* Accessors: of the first frame alone, and of all. */
    json_t *result;
} Animation;

static Track track_of(const Animation *animation, size_t joint, size_t property, size_t axis) {
    const json_t *record = tree_at(animation->block, "joints", joint);
    const char *key = (const char *[]){"x", "y", "z"}[axis];
    size_t at = property * (animation->has_curves ? 3 : 2);
    const json_t *values = json_object_get(animation->block, properties[property].values);
    return (Track){values, MIN((size_t)tree_int_at(record, key, at), json_array_size(values)),
                   tree_int_at(record, key, at + 1),
                   !animation->has_curves             ? 1
                   : tree_int_at(record, key, at + 2) ? 4
                                                      : 3,
                   0};
}

static bool add_channel(Animation *animation, size_t joint, size_t property, Error *error) {
    Track tracks[3];
    bool moves = false;
    for (size_t axis = 0; axis < 3; axis++) {
        tracks[axis] = track_of(animation, joint, property, axis);
        moves |= tracks[axis].count > 1;
    }
    size_t count = moves ? animation->frames : 1;
    if (__builtin_sub_overflow(animation->keys_left,
                               count + tracks[0].count + tracks[1].count + tracks[2].count,
                               &animation->keys_left))
        return error_set(error, ERROR_UNSUPPORTED, "it has more than the limit of %d keys",
                         MOST_KEYS);
    int shift = property == ROTATION && animation->has_curves
                    ? (int)tree_int(animation->block, "rotation_shift") % 16
                    : 0;
    versor *keys = alloc_zeroed(count, sizeof *keys);
    for (size_t frame = 0; frame < count; frame++) {
        for (size_t axis = 0; axis < 3; axis++)
            keys[frame][axis] = tracks[axis].count
                                    ? (float)ldexp(sample(&tracks[axis], (double)frame), shift)
                                    : (float)(property == SCALE);
        if (property != ROTATION)
            continue;
        j3d_rotation((vec3){keys[frame][0], keys[frame][1], keys[frame][2]}, keys[frame]);
        if (frame && glm_vec4_dot(keys[frame], keys[frame - 1]) < 0)
            glm_vec4_negate(keys[frame]);
    }
    int output = gltf_add_accessor(animation->gltf, keys, sizeof *keys, count,
                                   property == ROTATION ? 4 : 3, GLTF_FLOAT, GLTF_NO_TARGET);
    size_t sampler =
        tree_append(animation->result, "samplers",
                    json_pack("{si si}", "input", animation->times[moves], "output", output));
    tree_append(animation->result, "channels",
                json_pack("{si s{si ss}}", "sampler", (int)sampler, "target", "node", (int)joint,
                          "path", properties[property].path));
    free(keys);
    return true;
}

static bool add_channels(J3dModel *model, Animation *animation, double rate) {
    if (!animation->block)
        return error_set(model->error, ERROR_FOREIGN, "it is not a BCK or BCA animation of joints");
    size_t joints = tree_count(animation->block, "joints");
    if (joints != model->joint_count || !joints)
        return error_set(model->error, ERROR_FOREIGN, "it moves %zu joints, and the model has %zu",
                         joints, model->joint_count);
    animation->frames = tree_int(animation->block, "duration") + 1;
    float *times = alloc_zeroed(animation->frames, sizeof *times);
    for (size_t i = 0; i < animation->frames; i++)
        times[i] = (float)((double)i / rate);
    for (size_t all = 0; all < 2; all++)
        animation->times[all] =
            gltf_add_accessor(model->gltf, times, sizeof *times, all ? animation->frames : 1, 1,
                              GLTF_FLOAT, GLTF_NO_TARGET);
    free(times);
    bool done = true;
    for (size_t i = 0; done && i < joints * COUNT_OF(properties); i++)
        done = add_channel(animation, i / COUNT_OF(properties), i % COUNT_OF(properties),
                           model->error);
    return done;
}

bool j3d_add_animation(J3dModel *model, const Asset *animation, double rate) {
    json_t *tree = animation->format == &asset_j3d_animation ? asset_tree(animation, model->error)
                                                             : json_object();
    if (!tree)
        return false;
    const json_t *curves = j3d_block(tree, "ANK1");
    char *name = asset_stem(asset_name(animation->path));
    Animation state = {model->gltf, curves ? curves : j3d_block(tree, "ANF1"), curves,
                       .keys_left = MOST_KEYS,
                       .result = json_pack("{so}", "name", asset_json_text(name))};
    gltf_add(model->gltf, "animations", state.result);
    bool done = add_channels(model, &state, rate);
    free(name);
    json_decref(tree);
    return done;
}
