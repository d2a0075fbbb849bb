#include "formats/models/gltf.h"

#include <math.h>
#include <nettle/base64.h>

Gltf gltf_create(void) {
    return (Gltf){.root = json_pack("{s{ss ss} si s[{}]}", "asset", "version", "2.0", "generator",
                                    "ferry", "scene", 0, "scenes")};
}

void gltf_free(Gltf *gltf) {
    json_decref(gltf->root);
    free(gltf->binary.items);
}

int gltf_add(Gltf *gltf, const char *list, json_t *item) {
    return (int)tree_append(gltf->root, list, item);
}

int gltf_add_root(Gltf *gltf, json_t *node) {
    int index = gltf_add(gltf, "nodes", node);
    tree_append(tree_at(gltf->root, "scenes", 0), "nodes", json_integer(index));
    return index;
}

int gltf_add_view(Gltf *gltf, Bytes data, int target) {
    json_t *view = json_pack("{si sI sI}", "buffer", 0, "byteOffset",
                             (json_int_t)gltf->binary.count, "byteLength", (json_int_t)data.size);
    if (target)
        tree_set_int(view, "target", target);
    buffer_append(&gltf->binary, data.data, data.size);
    buffer_align(&gltf->binary, 4);
    return gltf_add(gltf, "bufferViews", view);
}

json_t *gltf_numbers(const float *values, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_real(isfinite(values[i]) ? values[i] : 0));
    return array;
}

/* Positions and times must state their bounds, and no float may be other than finite. */
static void set_bounds(json_t *accessor, float *values, size_t count, unsigned components) {
    float least[16], most[16];
    for (size_t i = 0; i < count * components; i++) {
        size_t k = i % components;
        values[i] = isfinite(values[i]) ? values[i] : 0;
        least[k] = i == k ? values[i] : fminf(least[k], values[i]);
        most[k] = i == k ? values[i] : fmaxf(most[k], values[i]);
    }
    if (count && (components == 1 || components == 3)) {
        json_object_set_new(accessor, "min", gltf_numbers(least, components));
        json_object_set_new(accessor, "max", gltf_numbers(most, components));
    }
}

int gltf_add_accessor(Gltf *gltf, const void *first, size_t stride, size_t count,
                      unsigned components, int type, int target) {
    static const char *const shapes[] = {"MAT4", "SCALAR", "VEC2", "VEC3", "VEC4"};
    size_t size = components * (size_t)(type == GLTF_U8 ? 1 : type == GLTF_U16 ? 2 : 4);
    uint8_t *packed = alloc_zeroed(count, size);
    for (size_t i = 0; i < count; i++)
        memcpy(packed + i * size, (const uint8_t *)first + i * stride, size);
    json_t *accessor = json_pack("{si sI ss}", "componentType", type, "count", (json_int_t)count,
                                 "type", shapes[components % 16]);
    if (type == GLTF_FLOAT)
        set_bounds(accessor, (float *)packed, count, components);
    if (type == GLTF_U8)
        json_object_set_new(accessor, "normalized", json_true());
    tree_set_int(accessor, "bufferView",
                 gltf_add_view(gltf, (Bytes){packed, count * size}, target));
    free(packed);
    return gltf_add(gltf, "accessors", accessor);
}

static json_t *data_uri(Bytes data) {
    static const char start[] = "data:application/octet-stream;base64,";
    char *text = alloc_zeroed(sizeof start + BASE64_ENCODE_RAW_LENGTH(data.size), 1);
    base64_encode_raw(stpcpy(text, start), data.size, data.data);
    json_t *uri = json_string_nocheck(text);
    free(text);
    return uri;
}

void gltf_put(const Gltf *gltf, bool is_binary, FILE *stream) {
    uint32_t size = gltf->binary.count;
    if (size)
        tree_append(gltf->root, "buffers",
                    json_pack("{sI so*}", "byteLength", (json_int_t)size, "uri",
                              is_binary ? NULL : data_uri(buffer_bytes(&gltf->binary))));
    char *text = json_dumps(gltf->root, is_binary ? JSON_COMPACT : JSON_INDENT(1));
    uint32_t length = round_up(strlen(text), 4);
    if (is_binary) {
        fputs("glTF", stream);
        fwrite((uint32_t[]){2, 20 + length + (size ? 8 + size : 0), length}, 4, 3, stream);
        fputs("JSON", stream);
    }
    fprintf(stream, "%-*s", (int)length, text);
    if (is_binary && size) {
        fwrite(&size, 4, 1, stream);
        fwrite("BIN", 4, 1, stream);
        asset_put(stream, buffer_bytes(&gltf->binary));
    }
    free(text);
}

const AssetFormat asset_glb = {"glb", "a binary glTF scene", ".glb", "glTF", .is_ordinary = true};
const AssetFormat asset_gltf = {"gltf", "a glTF scene", ".gltf", .is_ordinary = true};
