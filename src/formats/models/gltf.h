/* glTF 2.0: writing a scene, and reading the triangles of one. */
#pragma once

#include "formats/asset.h"

enum { GLTF_U8 = 5121, GLTF_U16 = 5123, GLTF_U32 = 5125, GLTF_FLOAT = 5126 };
enum { GLTF_NO_TARGET, GLTF_VERTICES = 34962, GLTF_INDICES = 34963 };

struct Gltf {
    json_t *root; /* Its lists grow by tree_append. */
    ByteBuffer binary;
};

/* With one scene, which is empty. */
Gltf gltf_create(void);
void gltf_free(Gltf *gltf);
/* As .glb, or as .gltf with its buffer inside it. */
void gltf_put(const Gltf *gltf, bool is_binary, FILE *stream);

/* Each returns the index of what it added. */
int gltf_add(Gltf *gltf, const char *list, json_t *item);
int gltf_add_view(Gltf *gltf, Bytes data, int target);
/* Of elements that are `stride` bytes apart, and have 1 to 4 components, or 16. */
int gltf_add_accessor(Gltf *gltf, const void *first, size_t stride, size_t count,
                      unsigned components, int type, int target);
/* A node of the scene itself. */
int gltf_add_root(Gltf *gltf, json_t *node);

/* What is not finite becomes zero. */
json_t *gltf_numbers(const float *values, size_t count);

enum { MESH_MOST_TRIANGLES = 1 << 20 };

typedef struct MeshTriangle {
    float corners[3][3]; /* Anticlockwise from the front. */
    uint16_t attribute;  /* The last four hexadecimal digits of its material's name, or zero. */
} MeshTriangle;

struct Mesh {
    ARRAY(MeshTriangle) triangles;
};

/* Of the scene, as its nodes place them. Free the triangles even after a failure. */
bool gltf_read_mesh(const Asset *asset, Mesh *mesh, Error *error);
