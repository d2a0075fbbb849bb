/* KCL, collision: triangles as prisms, and an octree that lists those near each place. */
#pragma once

#include "formats/models/gltf.h"

#define KCL_LEAF 0x80000000U

void kcl_walk(Layout *layout);
bool kcl_write_mesh(const Mesh *mesh, const AssetTarget *target, Error *error);
