/* A model's textures and materials. glTF cannot say what TEV does, so a material shows its first
 * texture and its colour, and has all of its J3D settings among its extras. */
#include "base/file.h"
#include "formats/models/j3d.h"
#include "formats/textures/texture.h"

enum {
    CULL_NONE = 0,
    BLENDS = 1,
    FACTOR_ZERO = 0,
    ALWAYS = 7,
    FROM_VERTEX = 1,
    FIRST_COORDINATES = 4
};

static json_t *sampler_of(const json_t *bti) {
    static const int wraps[] = {33071, 10497, 33648}; /* Clamp, repeat and mirror. */
    static const int filters[] = {9728, 9729, 9984, 9985, 9986, 9987};
    return json_pack("{si si si si}", "wrapS", wraps[tree_int(bti, "wrap_s") % 3], "wrapT",
                     wraps[tree_int(bti, "wrap_t") % 3], "minFilter",
                     filters[tree_int(bti, "min_filter") % 6], "magFilter",
                     filters[tree_int(bti, "mag_filter") % 2]);
}

static bool add_textures(J3dModel *model) {
    const json_t *block = j3d_block(model->tree, "TEX1");
    Gltf *gltf = model->gltf;
    Textures textures = {0};
    bool done = true;
    for (size_t i = 0; done && i < tree_count(block, "textures"); i++) {
        const json_t *bti = tree_at(block, "textures", i);
        Bytes png = {0};
        done = bti_add(&textures, NULL, bti, model->error) &&
               texture_to_png(&textures.all.items[i].texels, &png, model->error);
        int image =
            gltf_add(gltf, "images",
                     json_pack("{ss ss si}", "name", j3d_name(block, i), "mimeType", "image/png",
                               "bufferView", gltf_add_view(gltf, png, GLTF_NO_TARGET)));
        gltf_add(gltf, "textures",
                 json_pack("{si si}", "source", image, "sampler",
                           gltf_add(gltf, "samplers", sampler_of(bti))));
        file_free(&png);
    }
    textures_free(&textures);
    return done;
}

/* A material's settings are indices into the block's tables: one, or a list with -1 for none. */
static json_t *resolve(const json_t *block, const json_t *record) {
    json_t *settings = json_object(), *value;
    const char *key;
    json_object_foreach((json_t *)record, key, value) {
        char *plural = alloc_printf("%ss", key);
        json_t *table = json_object_get(block, json_is_array(value) ? key : plural);
        json_t *resolved = !table ? json_incref(value)
                           : json_is_array(value)
                               ? json_array()
                               : json_incref(json_array_get(table, json_integer_value(value)));
        for (size_t i = 0; table && i < json_array_size(value); i++) {
            json_t *entry = json_array_get(table, json_integer_value(json_array_get(value, i)));
            json_array_append(resolved, entry ? entry : json_null());
        }
        json_object_set_new(settings, key, resolved);
        free(plural);
    }
    return settings;
}

/* That of the first stage whose texture lies on a vertex's own coordinates. */
static json_t *base_texture(const Gltf *gltf, const json_t *settings) {
    for (int64_t i = 0; i < tree_int(settings, "stage_count"); i++) {
        const json_t *order = tree_at(settings, "orders", i);
        const json_t *texture = tree_at(settings, "textures", tree_int(order, "texture"));
        int64_t set =
            tree_int(tree_at(settings, "generators", tree_int(order, "generator")), "source") -
            FIRST_COORDINATES;
        if (json_is_object(order) && json_is_integer(texture) && set >= 0 && set < 8 &&
            tree_at(gltf->root, "textures", json_integer_value(texture)))
            return json_pack("{sO si}", "index", texture, "texCoord", (int)set);
    }
    return NULL;
}

static void set_alpha(json_t *material, const json_t *settings) {
    const json_t *blend = json_object_get(settings, "blend"),
                 *test = json_object_get(settings, "alpha_test");
    if (tree_int(blend, "type") == BLENDS && tree_int(blend, "destination") != FACTOR_ZERO)
        json_object_set_new(material, "alphaMode", json_string("BLEND"));
    else if (test && tree_int(test, "first") != ALWAYS)
        json_object_update_new(material,
                               json_pack("{ss sf}", "alphaMode", "MASK", "alphaCutoff",
                                         fmax(tree_real(test, "first_reference"), 1) / 255));
}

bool j3d_add_materials(J3dModel *model) {
    const json_t *block = j3d_block(model->tree, "MAT3");
    if (!add_textures(model))
        return false;
    for (size_t i = 0; i < tree_count(block, "remap"); i++) {
        json_t *settings = resolve(block, j3d_item(block, "materials", i));
        const json_t *own = tree_at(settings, "colors", 0);
        float color[] = {1, 1, 1, 1};
        for (size_t k = 0; k < tree_count(own, "color") &&
                           tree_int(tree_at(settings, "channels", 0), "source") != FROM_VERTEX;
             k++)
            color[k] = powf((float)tree_int_at(own, "color", k) / 255,
                            k < 3 ? 2.2F : 1); /* glTF's is linear. */
        json_t *material = json_pack(
            "{ss s{so so* si} sb s{so}}", "name", j3d_name(block, i), "pbrMetallicRoughness",
            "baseColorFactor", gltf_numbers(color, 4), "baseColorTexture",
            base_texture(model->gltf, settings), "metallicFactor", 0, "doubleSided",
            tree_int(settings, "cull") == CULL_NONE, "extras", "j3d", settings);
        set_alpha(material, settings);
        gltf_add(model->gltf, "materials", material);
    }
    return true;
}
