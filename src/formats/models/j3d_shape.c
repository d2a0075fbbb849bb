/* A shape's display lists, as triangles in the model's space that a skin moves. */
#include "base/map.h"
#include "formats/models/j3d.h"

#include <xxhash.h>

enum { DIRECT = 1, INDEX8, INDEX16 };
enum { QUADS = 0x80, TRIANGLES = 0x90, STRIP = 0x98, FAN = 0xA0, LINES = 0xA8, OPCODE_MASK = 0xF8 };
enum { SLOTS = 10, KEEP = 0xFFFF, INFLUENCES = 4, MOST_ATTRIBUTES = 26, THREE_INDICES = 2 };

typedef struct Binding {
    uint16_t joints[INFLUENCES];
    float weights[INFLUENCES];
} Binding;

typedef struct Vertex {
    float position[3], normal[3], coordinates[8][2];
    uint8_t colors[2][4];
    Binding binding;
} Vertex;

typedef struct Attribute {
    unsigned number, source, type, components, indices;
    float scale;
    Bytes array;
} Attribute;

typedef struct Builder {
    J3dModel *model;
    Attribute attributes[MOST_ATTRIBUTES];
    size_t attribute_count;
    struct {
        Binding binding;
        bool is_rigid;
    } slots[SLOTS];
    ARRAY(Vertex) vertices;
    ARRAY(uint32_t) indices, run;
    Map known;
} Builder;

static bool damaged(const Builder *builder, const char *what) {
    return error_set(builder->model->error, ERROR_DAMAGED, "a shape %s", what);
}

static bool read_attributes(Builder *builder, const json_t *shapes, size_t first) {
    const json_t *vertices = j3d_block(builder->model->tree, "VTX1"), *entry;
    while ((entry = tree_at(shapes, "attributes", first++)) &&
           tree_int(entry, "attribute") != J3D_END) {
        unsigned number = tree_int(entry, "attribute"), source = tree_int(entry, "type");
        const json_t *format = j3d_vertex_format(vertices, number);
        if (builder->attribute_count == MOST_ATTRIBUTES ||
            (number < J3D_POSITION
                 ? source != DIRECT
                 : (source != INDEX8 && source != INDEX16) || !format || !*j3d_array_key(number)))
            return damaged(builder, "has an attribute that is not indexed, or has no format");
        unsigned form = tree_int(format, "components");
        Bytes array = tree_bytes(vertices, j3d_array_key(number));
        builder->attributes[builder->attribute_count++] =
            (Attribute){number,
                        source,
                        tree_int(format, "type"),
                        number == J3D_NBT      ? 9
                        : number == J3D_NORMAL ? 3
                                               : (number == J3D_POSITION ? 2 : 1) + !!form,
                        number == J3D_NBT && form == THREE_INDICES ? 3 : 1,
                        ldexpf(1, -(int)tree_int(format, "shift") % 32),
                        array.size || number != J3D_NBT ? array : tree_bytes(vertices, "normals")};
    }
    return true;
}

/* glTF has four influences, so the lightest of more are dropped. */
static Binding blend(const J3dModel *model, size_t envelope) {
    const json_t *block = j3d_block(model->tree, "EVP1");
    Binding binding = {0};
    for (size_t i = model->envelopes[envelope]; i < model->envelopes[envelope + 1]; i++) {
        size_t joint = tree_int_at(block, "joints", i), lightest = 0;
        float weight = (float)tree_real_at(block, "weights", i);
        for (size_t k = 1; k < INFLUENCES; k++)
            lightest = binding.weights[k] < binding.weights[lightest] ? k : lightest;
        if (joint < model->joint_count && weight > binding.weights[lightest])
            binding.joints[lightest] = joint, binding.weights[lightest] = weight;
    }
    float sum = binding.weights[0] + binding.weights[1] + binding.weights[2] + binding.weights[3];
    for (size_t k = 0; k < INFLUENCES; k++)
        binding.weights[k] = sum > 0 ? binding.weights[k] / sum : (float)!k;
    return binding;
}

/* A packet keeps the matrices of the one before where it names none. */
static bool load_matrices(Builder *builder, const json_t *shapes, const json_t *matrices) {
    const J3dModel *model = builder->model;
    const json_t *draws = j3d_block(model->tree, "DRW1");
    for (int64_t slot = 0; slot < MIN(tree_int(matrices, "count"), SLOTS); slot++) {
        size_t draw = tree_int_at(shapes, "matrix_table", tree_int(matrices, "first") + slot);
        if (draw == KEEP)
            continue;
        size_t index = tree_int_at(draws, "indices", draw);
        bool is_rigid = builder->slots[slot].is_rigid = !tree_int_at(draws, "is_weighted", draw);
        if (index >=
            (is_rigid ? model->joint_count : tree_count(j3d_block(model->tree, "EVP1"), "sizes")))
            return damaged(builder, "names a joint or an envelope that the model lacks");
        builder->slots[slot].binding = is_rigid ? (Binding){{index}, {1}} : blend(model, index);
    }
    return true;
}

static bool read_numbers(const Attribute *attribute, size_t index, float *values) {
    enum { U8, S8, U16, S16 };
    unsigned type = attribute->type, width = type < U16 ? 1 : type <= S16 ? 2 : 4;
    Reader reader = reader_at(attribute->array, index * attribute->components * width);
    for (size_t i = 0; i < MIN(attribute->components, 3); i++) {
        uint32_t bits = width == 1   ? reader_u8(&reader)
                        : width == 2 ? reader_be16(&reader)
                                     : reader_be32(&reader);
        memcpy(&values[i], &bits, sizeof bits);
        if (width < 4)
            values[i] = attribute->scale * (float)(type == S8    ? (int8_t)bits
                                                   : type == S16 ? (int16_t)bits
                                                                 : (int)bits);
    }
    return !reader.overrun;
}

static bool read_color(const Attribute *attribute, size_t index, uint8_t *color) {
    static const struct {
        uint8_t size, bits[4];
    } types[] = {{2, {5, 6, 5}},    {3, {8, 8, 8}},    {4, {8, 8, 8}},
                 {2, {4, 4, 4, 4}}, {3, {6, 6, 6, 6}}, {4, {8, 8, 8, 8}}};
    unsigned type = attribute->type % COUNT_OF(types);
    Reader reader = reader_at(attribute->array, index * types[type].size);
    uint32_t word = 0;
    for (size_t i = 0; i < types[type].size; i++)
        word |= (uint32_t)reader_u8(&reader) << (24 - 8 * i);
    for (size_t i = 0; i < 4; word <<= types[type].bits[i++]) {
        unsigned bits = types[type].bits[i];
        color[i] = bits ? (word >> (32 - bits)) * 255 / ((1U << bits) - 1) : 255;
    }
    return !reader.overrun;
}

static void move_to_model(const J3dJoint *joint, Vertex *vertex) {
    mat4 matrix;
    memcpy(matrix, joint->bind, sizeof matrix);
    glm_mat4_mulv3(matrix, vertex->position, 1, vertex->position);
    memcpy(matrix, joint->inverse_bind, sizeof matrix);
    glm_mat4_transpose(matrix);
    glm_mat4_mulv3(matrix, vertex->normal, 0, vertex->normal);
}

static bool read_vertex(Builder *builder, Reader *list) {
    Vertex vertex = {0};
    size_t slot = 0;
    bool is_sound = true;
    for (const Attribute *each = builder->attributes;
         each < builder->attributes + builder->attribute_count; each++) {
        size_t index = each->source == INDEX16 ? reader_be16(list) : reader_u8(list);
        reader_bytes(list, (uint64_t)(each->indices - 1) * (each->source - 1));
        if (each->number < J3D_POSITION)
            slot = each->number == J3D_MATRIX ? index / 3 % SLOTS : slot;
        else if (each->number == J3D_POSITION)
            is_sound &= read_numbers(each, index, vertex.position);
        else if (each->number == J3D_NORMAL || each->number == J3D_NBT)
            is_sound &= read_numbers(each, index, vertex.normal);
        else if (each->number < J3D_COORDINATES)
            is_sound &= read_color(each, index, vertex.colors[each->number - J3D_COLOR]);
        else
            is_sound &=
                read_numbers(each, index, vertex.coordinates[each->number - J3D_COORDINATES]);
    }
    vertex.binding = builder->slots[slot].binding;
    if (builder->slots[slot].is_rigid)
        move_to_model(&builder->model->joints[vertex.binding.joints[0]], &vertex);
    glm_vec3_normalize(vertex.normal);
    vertex.normal[1] += glm_vec3_norm2(vertex.normal) == 0;
    size_t index =
        map_number(&builder->known, XXH3_64bits(&vertex, sizeof vertex), builder->vertices.count);
    if (index == builder->vertices.count)
        array_push(&builder->vertices, vertex);
    array_push(&builder->run, index);
    return (is_sound && !list->overrun) ||
           damaged(builder, "is cut off, or names a vertex that the model lacks");
}

/* GX's front is clockwise, and glTF's anticlockwise. */
static void add_triangle(Builder *builder, uint32_t a, uint32_t b, uint32_t c) {
    if (a == b || b == c || a == c)
        return;
    array_push(&builder->indices, a);
    array_push(&builder->indices, c);
    array_push(&builder->indices, b);
}

static void add_triangles(Builder *builder, unsigned opcode) {
    const uint32_t *run = builder->run.items;
    for (size_t i = 2; opcode < LINES && i < builder->run.count; i++)
        if (opcode == STRIP)
            add_triangle(builder, run[i - 2 + i % 2], run[i - 1 - i % 2], run[i]);
        else if (opcode == FAN)
            add_triangle(builder, run[0], run[i - 1], run[i]);
        else if (opcode == TRIANGLES ? i % 3 == 2 : i % 4 >= 2)
            add_triangle(builder, run[opcode == TRIANGLES ? i - 2 : i - i % 4], run[i - 1], run[i]);
}

static bool spend(Builder *builder, size_t count) {
    return !__builtin_sub_overflow(builder->model->vertices_left, count,
                                   &builder->model->vertices_left) ||
           error_set(builder->model->error, ERROR_UNSUPPORTED,
                     "it draws more vertices than the limit allows");
}

static bool read_packet(Builder *builder, const json_t *shapes, const json_t *packet) {
    Reader lists = reader_at(tree_bytes(shapes, "lists"), tree_int(packet, "offset"));
    Reader list = {.bytes = reader_bytes(&lists, tree_int(packet, "size"))};
    if (!packet || lists.overrun)
        return damaged(builder, "has a packet that the model lacks");
    for (unsigned opcode; (opcode = reader_u8(&list) & OPCODE_MASK);) {
        if (opcode < QUADS)
            return damaged(builder, "has a command that draws nothing");
        size_t count = reader_be16(&list);
        if (!spend(builder, count + 1))
            return false;
        for (builder->run.count = 0; count--;)
            if (!read_vertex(builder, &list))
                return false;
        add_triangles(builder, opcode);
    }
    return true;
}

static void add_attribute(const Builder *builder, json_t *attributes, const char *name,
                          const void *first, unsigned components, int type) {
    tree_set_int(attributes, name,
                 gltf_add_accessor(builder->model->gltf, first, sizeof(Vertex),
                                   builder->vertices.count, components, type, GLTF_VERTICES));
}

/* glTF's sets of coordinates have no gaps. */
static json_t *make_primitive(const Builder *builder, const json_t *material) {
    const Vertex *first = builder->vertices.items;
    const json_t *texture =
        json_object_get(json_object_get(material, "pbrMetallicRoughness"), "baseColorTexture");
    json_t *attributes = json_object();
    add_attribute(builder, attributes, "POSITION", first->position, 3, GLTF_FLOAT);
    add_attribute(builder, attributes, "JOINTS_0", first->binding.joints, INFLUENCES, GLTF_U16);
    add_attribute(builder, attributes, "WEIGHTS_0", first->binding.weights, INFLUENCES, GLTF_FLOAT);
    size_t sets = texture ? tree_int(texture, "texCoord") + 1 : 0;
    for (size_t i = 0; i < builder->attribute_count; i++) {
        unsigned number = builder->attributes[i].number;
        if (number == J3D_NORMAL || number == J3D_NBT)
            add_attribute(builder, attributes, "NORMAL", first->normal, 3, GLTF_FLOAT);
        else if (number == J3D_COLOR || number == J3D_COLOR + 1)
            add_attribute(builder, attributes, number == J3D_COLOR ? "COLOR_0" : "COLOR_1",
                          first->colors[number - J3D_COLOR], 4, GLTF_U8);
        else if (number >= J3D_COORDINATES)
            sets = MAX(sets, number - J3D_COORDINATES + 1U);
    }
    for (char name[] = "TEXCOORD_0"; name[9] < '0' + (int)sets; name[9]++)
        add_attribute(builder, attributes, name, first->coordinates[name[9] - '0'], 2, GLTF_FLOAT);
    return json_pack("{so si}", "attributes", attributes, "indices",
                     gltf_add_accessor(builder->model->gltf, builder->indices.items, 4,
                                       builder->indices.count, 1, GLTF_U32, GLTF_INDICES));
}

bool j3d_add_shape(J3dModel *model, size_t shape, int64_t material, json_t *mesh) {
    const json_t *shapes = j3d_block(model->tree, "SHP1"),
                 *record = j3d_item(shapes, "shapes", shape);
    Builder builder = {.model = model};
    for (size_t slot = 0; slot < SLOTS; slot++)
        builder.slots[slot].binding.weights[0] = 1;
    bool done = read_attributes(&builder, shapes, tree_int(record, "attributes") / 8);
    for (int64_t i = 0; done && i < tree_int(record, "packet_count"); i++)
        done = spend(&builder, SLOTS) &&
               load_matrices(&builder, shapes,
                             tree_at(shapes, "matrices", tree_int(record, "first_matrices") + i)) &&
               read_packet(&builder, shapes,
                           tree_at(shapes, "packets", tree_int(record, "first_packet") + i));
    if (done && builder.indices.count) {
        const json_t *described = tree_at(model->gltf->root, "materials", material);
        json_t *primitive = make_primitive(&builder, described);
        if (described)
            tree_set_int(primitive, "material", material);
        tree_append(mesh, "primitives", primitive);
    }
    free(builder.vertices.items);
    free(builder.indices.items);
    free(builder.run.items);
    map_clear(&builder.known, NULL);
    return done;
}
