/* Geometry: meshes, which are display lists of strips that index an array of vertices, and
 * vertices sent directly. */
#pragma once

#include "draw/color.h"

#define FORMAT_MESH GX_VTXFMT0
#define FORMAT_DIRECT GX_VTXFMT1

typedef struct MeshVertex {
    s16 position[3], normal[3], coordinate[2];
    Color color;
} MeshVertex;

typedef struct Mesh {
    const MeshVertex *vertices;
    const void *list;
    u32 size;
} Mesh;

void mesh_init(void);

/* A skin bends between two bones: a vertex follows the first at height `from` and the second at
 * `to`. Between them it names one of a palette of blends of the two. */
enum { SKIN_BLENDS = 7 };
typedef struct Skin {
    float from, to;
} Skin;

/* One mesh is built at a time, within 32 units of its origin. Vertices are numbered from 0. */
void mesh_begin(void);
void mesh_set_skin(Skin skin);
int mesh_vertex(Vec3 position, Vec3 normal, Color color, float s, float t);
/* Joins two rows of consecutive vertices. They run to the right as seen from the front. */
void mesh_strip(int lower, int upper, int length);
void mesh_points(void); /* Makes a point of every vertex. */
Mesh mesh_end(void);

/* A sphere is six square grids. This is the direction of a point on one, which may lie outside. */
Vec3 sphere_direction(int face, int column, int row, int cells);

void mesh_draw(const Mesh *mesh);

static inline void send_vertex(Vec3 position, Color color, float s, float t) {
    GXPosition3f32(position.x, position.y, position.z);
    GXColor1u32(color);
    GXTexCoord2f32(s, t);
}

/* The four vertices of a quad that shows a whole texture; `right` and `up` reach to its edges. */
void send_quad(Vec3 middle, Vec3 right, Vec3 up, Color color);
