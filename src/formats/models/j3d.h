/* J3D, JSystem's models (BMD, BDL, BMT) and animations. The layouts are in j3d.c, and the other
 * files turn the trees into glTF. */
#pragma once

#include "formats/models/gltf.h"

#include <cglm/cglm.h>

/* GX's numbers for a vertex's attributes. */
enum {
    J3D_MATRIX,
    J3D_POSITION = 9,
    J3D_NORMAL,
    J3D_COLOR,
    J3D_COORDINATES = 13,
    J3D_NBT = 25,
    J3D_END = 255
};

/* NULL if there is none. */
const json_t *j3d_block(const json_t *tree, const char *kind);
const json_t *j3d_vertex_format(const json_t *vertices, int64_t attribute);
/* The key of an attribute's array in VTX1, or "". */
const char *j3d_array_key(int64_t attribute);
/* The record of an item that its block's "remap" renumbers, and the item's name. */
json_t *j3d_item(const json_t *block, const char *key, size_t index);
const char *j3d_name(const json_t *block, size_t index);

typedef struct J3dJoint {
    float world[16], inverse_bind[16];
    float bind[16]; /* From its own space to the model's, for the vertices that only it moves. */
    bool is_placed;
} J3dJoint;

/* A model on its way into glTF, where each joint is the node of its own number. */
typedef struct J3dModel {
    const json_t *tree;
    Gltf *gltf;
    J3dJoint *joints;
    size_t joint_count;
    size_t *envelopes; /* Where each one's joints and weights start, and last where they end. */
    size_t vertices_left;
    Error *error;
} J3dModel;

bool j3d_read_scene(const Asset *asset, const AssetOptions *options, Gltf *gltf, Error *error);

/* Adds a primitive to the mesh, unless the shape has no triangles. */
bool j3d_add_shape(J3dModel *model, size_t shape, int64_t material, json_t *mesh);
bool j3d_add_materials(J3dModel *model);
bool j3d_add_animation(J3dModel *model, const Asset *animation, double rate);

/* How many joints a BCK or BCA moves, or a model has; zero for any other file. */
size_t j3d_joint_count(const Asset *asset);

/* The angles count 65,536 to a turn, and turn about x first. */
void j3d_rotation(const float angles[3], versor rotation);
