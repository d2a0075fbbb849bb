#include "draw/mesh.h"

#include <dolphin/os.h>

enum { MOST_VERTICES = 65536, LARGEST_LIST = 256 << 10, FRACTION = 10, NORMAL_FRACTION = 14 };

static MeshVertex *vertices, *vertices_end;
static int count;
static Skin current_skin;

void mesh_init(void) {
    vertices = OSAllocFromArenaLo(MOST_VERTICES * sizeof *vertices, 32);
    vertices_end = vertices + MOST_VERTICES;
    GXSetVtxAttrFmt(FORMAT_MESH, GX_VA_POS, GX_POS_XYZ, GX_S16, FRACTION);
    GXSetVtxAttrFmt(FORMAT_MESH, GX_VA_NRM, GX_NRM_XYZ, GX_S16, NORMAL_FRACTION);
    GXSetVtxAttrFmt(FORMAT_MESH, GX_VA_CLR0, GX_CLR_RGBA, GX_RGBA8, 0);
    GXSetVtxAttrFmt(FORMAT_MESH, GX_VA_TEX0, GX_TEX_ST, GX_S16, FRACTION);
    GXSetVtxAttrFmt(FORMAT_DIRECT, GX_VA_POS, GX_POS_XYZ, GX_F32, 0);
    GXSetVtxAttrFmt(FORMAT_DIRECT, GX_VA_CLR0, GX_CLR_RGBA, GX_RGBA8, 0);
    GXSetVtxAttrFmt(FORMAT_DIRECT, GX_VA_TEX0, GX_TEX_ST, GX_F32, 0);
}

/* The list is recorded into free memory, and claims it once its size is known. */
void mesh_begin(void) {
    GXBeginDisplayList(OSAllocFromArenaLo(0, 32), LARGEST_LIST);
    current_skin = (Skin){0};
}

void mesh_set_skin(Skin skin) {
    current_skin = skin;
}

int mesh_vertex(Vec3 position, Vec3 normal, Color color, float s, float t) {
    if (vertices + count == vertices_end)
        OSPanic(__FILE_NAME__, __LINE__, "Too many vertices");
    position = vec_scale(position, 1 << FRACTION);
    normal = vec_scale(normal, 1 << NORMAL_FRACTION);
    vertices[count] = (MeshVertex){{position.x, position.y, position.z},
                                   {normal.x, normal.y, normal.z},
                                   {s * (1 << FRACTION), t * (1 << FRACTION)},
                                   color};
    return count++;
}

static void send_blend(float height) {
    float share = (height - current_skin.from) / (current_skin.to - current_skin.from);
    int row = 3 * (int)(clamp(share, 0, 1) * (SKIN_BLENDS - 1) + 0.5f);
    GXMatrixIndex1u8(GX_PNMTX0 + row);
    GXMatrixIndex1u8(GX_TEXMTX0 + row);
}

static void send_index(int index) {
    if (current_skin.from != current_skin.to)
        send_blend((float)vertices[index].position[1] / (1 << FRACTION));
    GXPosition1x16(index);
    GXNormal1x16(index);
    GXColor1x16(index);
    GXTexCoord1x16(index);
}

void mesh_strip(int lower, int upper, int length) {
    GXBegin(GX_TRIANGLESTRIP, FORMAT_MESH, 2 * length);
    for (int i = 0; i < length; i++) {
        send_index(lower + i);
        send_index(upper + i);
    }
    GXEnd();
}

void mesh_points(void) {
    GXBegin(GX_POINTS, FORMAT_MESH, count);
    for (int i = 0; i < count; i++)
        send_index(i);
    GXEnd();
}

Mesh mesh_end(void) {
    u32 size = GXEndDisplayList();
    if (!size)
        OSPanic(__FILE_NAME__, __LINE__, "A display list is too long");
    Mesh mesh = {vertices, OSAllocFromArenaLo(size, 32), size};
    DCFlushRange(vertices, count * sizeof *vertices);
    vertices += count;
    count = 0;
    return mesh;
}

/* The cube's grid is bent, so that its cells come out nearly equal on the sphere. */
static float bend(int index, int cells) {
    float straight = 2.0f * index / cells - 1;
    return straight * (0.75f + 0.25f * straight * straight);
}

Vec3 sphere_direction(int face, int column, int row, int cells) {
    float side = face < 3 ? 1 : -1, point[3];
    point[face % 3] = side;
    point[(face + 1) % 3] = side * bend(column, cells);
    point[(face + 2) % 3] = bend(row, cells);
    return vec_unit((Vec3){point[0], point[1], point[2]});
}

void mesh_draw(const Mesh *mesh) {
    GXSetArray(GX_VA_POS, mesh->vertices->position, sizeof(MeshVertex));
    GXSetArray(GX_VA_NRM, mesh->vertices->normal, sizeof(MeshVertex));
    GXSetArray(GX_VA_CLR0, &mesh->vertices->color, sizeof(MeshVertex));
    GXSetArray(GX_VA_TEX0, mesh->vertices->coordinate, sizeof(MeshVertex));
    GXCallDisplayList(mesh->list, mesh->size);
}

void send_quad(Vec3 middle, Vec3 right, Vec3 up, Color color) {
    Vec3 top = vec_step(middle, up, 1), bottom = vec_step(middle, up, -1);
    send_vertex(vec_step(top, right, -1), color, 0, 0);
    send_vertex(vec_step(top, right, 1), color, 1, 0);
    send_vertex(vec_step(bottom, right, 1), color, 1, 1);
    send_vertex(vec_step(bottom, right, -1), color, 0, 1);
}
