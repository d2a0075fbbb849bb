/* Reads the triangles of a glTF scene. */
#include "formats/hex.h"
#include "formats/models/gltf.h"

#include <cglm/cglm.h>
#include <nettle/base64.h>

enum { TRIANGLES = 4, NODE_DEPTH_LIMIT = 256, MOST_VISITS = 1 << 20 };

typedef struct Scene {
    json_t *root;
    ARRAY(Asset) buffers;
    Mesh *mesh;
    size_t visits;
    Error *error;
} Scene;

typedef struct Elements {
    const uint8_t *first;
    size_t size, stride, count;
} Elements;

static bool open_buffer(const Asset *asset, const char *uri, Asset *buffer, Error *error) {
    const char *digits = strncmp(uri, "data:", 5) ? NULL : strchr(uri, ',');
    ByteBuffer decoded = {0};
    if (digits) {
        struct base64_decode_ctx decoder;
        base64_decode_init(&decoder);
        array_reserve(&decoded, strlen(digits));
        bool done = base64_decode_update(&decoder, &decoded.count, decoded.items,
                                         strlen(digits + 1), digits + 1);
        *buffer = (Asset){.bytes = buffer_bytes(&decoded)};
        array_push(&buffer->blocks, decoded.items);
        return done || error_set(error, ERROR_DAMAGED, "a buffer in it is not base64");
    }
    for (; *uri; uri++)
        if (*uri == '%' && strspn(uri + 1, HEX_DIGITS) >= 2)
            hex_decode((Bytes){(const uint8_t *)uri + 1, 2}, &decoded), uri += 2;
        else
            array_push(&decoded, *uri);
    array_push(&decoded, 0);
    bool done = asset_open_beside(asset, (const char *)decoded.items, buffer, error);
    free(decoded.items);
    return done;
}

static const json_t *referred(const Scene *scene, const char *list, const json_t *index) {
    return json_is_integer(index) ? tree_at(scene->root, list, json_integer_value(index)) : NULL;
}

static bool find_elements(const Scene *scene, const json_t *index, bool is_position,
                          Elements *elements) {
    const json_t *accessor = referred(scene, "accessors", index);
    const json_t *view = referred(scene, "bufferViews", json_object_get(accessor, "bufferView"));
    int64_t type = tree_int(accessor, "componentType");
    if (!view || json_object_get(accessor, "sparse") || is_position != (type == GLTF_FLOAT) ||
        (size_t)tree_int(view, "buffer") >= scene->buffers.count)
        return error_set(scene->error, ERROR_UNSUPPORTED,
                         "its positions must be plain floats; export it with no compression");
    size_t size = is_position ? 12 : type == GLTF_U8 ? 1 : type == GLTF_U16 ? 2 : 4;
    *elements = (Elements){NULL, size, MAX((uint8_t)tree_int(view, "byteStride"), size),
                           (uint32_t)tree_int(accessor, "count")};
    Reader reader = reader_at(scene->buffers.items[tree_int(view, "buffer")].bytes,
                              tree_int(view, "byteOffset"));
    reader_bytes(&reader, tree_int(accessor, "byteOffset"));
    elements->first = reader_bytes(&reader, (elements->count - 1) * elements->stride + size).data;
    return (elements->first && elements->count) ||
           error_set(scene->error, ERROR_DAMAGED, "an accessor lies outside its buffer");
}

/* Blender numbers a second material of one name, as in "attribute_0040.001". */
static uint16_t attribute_of(const json_t *material) {
    const char *digits = strrchr(tree_text(material, "name"), '_');
    return digits && strspn(digits + 1, HEX_DIGITS) == 4 ? strtoul(digits + 1, NULL, 16) : 0;
}

static bool add_primitive(Scene *scene, const json_t *primitive, mat4 transform) {
    const json_t *indexed = json_object_get(primitive, "indices");
    Elements positions, indices = {0};
    if (json_object_get(primitive, "mode") && tree_int(primitive, "mode") != TRIANGLES)
        return tree_int(primitive, "mode") < TRIANGLES ||
               error_set(scene->error, ERROR_UNSUPPORTED,
                         "it has strips or fans; export it as triangles");
    if (!find_elements(scene, json_object_get(json_object_get(primitive, "attributes"), "POSITION"),
                       true, &positions) ||
        (indexed && !find_elements(scene, indexed, false, &indices)))
        return false;
    size_t count = indexed ? indices.count : positions.count;
    if (scene->mesh->triangles.count + count / 3 > MESH_MOST_TRIANGLES)
        return error_set(scene->error, ERROR_UNSUPPORTED, "it has more than %d triangles",
                         MESH_MOST_TRIANGLES);
    MeshTriangle triangle = {.attribute = attribute_of(referred(
                                 scene, "materials", json_object_get(primitive, "material")))};
    bool is_mirrored = glm_mat4_det(transform) < 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = indexed ? 0 : i;
        if (indexed)
            memcpy(&index, indices.first + i * indices.stride, indices.size);
        if (index >= positions.count)
            return error_set(scene->error, ERROR_DAMAGED, "an index names no vertex");
        vec3 position;
        memcpy(position, positions.first + index * positions.stride, sizeof position);
        glm_mat4_mulv3(transform, position, 1, triangle.corners[is_mirrored ? 2 - i % 3 : i % 3]);
        if (i % 3 == 2)
            array_push(&scene->mesh->triangles, triangle);
    }
    return true;
}

static void get_numbers(const json_t *node, const char *key, float *values, size_t count) {
    for (size_t i = 0; i < count && tree_count(node, key) == count; i++)
        values[i] = (float)tree_real_at(node, key, i);
}

static bool add_nodes(Scene *scene, const json_t *parent, const char *key, mat4 above,
                      unsigned depth) {
    tree_each(index, parent, key) {
        const json_t *node = referred(scene, "nodes", index);
        const json_t *mesh = referred(scene, "meshes", json_object_get(node, "mesh"));
        scene->visits += 1 + tree_count(mesh, "primitives");
        if (depth > NODE_DEPTH_LIMIT || scene->visits > MOST_VISITS)
            return error_set(scene->error, ERROR_UNSUPPORTED,
                             "its nodes are too many, or lead in a circle");
        mat4 transform = GLM_MAT4_IDENTITY_INIT;
        versor rotation = GLM_QUAT_IDENTITY_INIT;
        vec3 scale = {1, 1, 1};
        get_numbers(node, "translation", transform[3], 3);
        get_numbers(node, "rotation", rotation, 4);
        get_numbers(node, "scale", scale, 3);
        glm_quat_rotate(transform, rotation, transform);
        glm_scale(transform, scale);
        get_numbers(node, "matrix", (float *)transform, 16);
        glm_mat4_mul(above, transform, transform);
        tree_each(primitive, mesh, "primitives") {
            if (!add_primitive(scene, primitive, transform))
                return false;
        }
        if (!add_nodes(scene, node, "children", transform, depth + 1))
            return false;
    }
    return true;
}

bool gltf_read_mesh(const Asset *asset, Mesh *mesh, Error *error) {
    Bytes text = asset->bytes, binary = {0};
    if (asset->format == &asset_glb) {
        Reader reader = reader_at(asset->bytes, 12);
        text = reader_bytes(&reader, (uint32_t)reader_le64(&reader));
        binary = reader_bytes(&reader, (uint32_t)reader_le64(&reader));
    }
    Scene scene = {asset_parse_json(text, error), .mesh = mesh, .error = error};
    bool done = scene.root;
    tree_each(buffer, scene.root, "buffers") {
        Asset opened = {.bytes = binary};
        done = done && (!json_object_get(buffer, "uri") ||
                        open_buffer(asset, tree_text(buffer, "uri"), &opened, error));
        array_push(&scene.buffers, opened);
    }
    done = done && add_nodes(&scene, tree_at(scene.root, "scenes", tree_int(scene.root, "scene")),
                             "nodes", GLM_MAT4_IDENTITY, 0);
    array_each(buffer, &scene.buffers) asset_close(buffer);
    free(scene.buffers.items);
    json_decref(scene.root);
    return done;
}
