/* Poses a skeleton and blends a mesh's positions and normals over its bones, in scalar floats. */
#include "workload.h"

enum { BONES = 48, VERTICES = 4000, INFLUENCES = 3 };

const unsigned workload_passes = 1280;

typedef struct Vertex {
    Vector position, normal;
} Vertex;

typedef struct Binding {
    uint8_t count, bones[INFLUENCES];
    float weights[INFLUENCES];
} Binding;

static Matrix local[BONES], world[BONES];
static Vertex rest[VERTICES], posed[VERTICES];
static Binding bindings[VERTICES];

static void concatenate(Matrix *out, const Matrix *a, const Matrix *b) {
    for (int row = 0; row < 3; row++) {
        const float *r = a->m[row];
        for (int i = 0; i < 4; i++)
            out->m[row][i] = r[0] * b->m[0][i] + r[1] * b->m[1][i] + r[2] * b->m[2][i];
        out->m[row][3] += r[3];
    }
}

static float along(const float *row, const Vector *v) {
    return row[0] * v->x + row[1] * v->y + row[2] * v->z;
}

static void skin(Vertex *out, const Vertex *in, const Binding *binding) {
    Vector position = {0, 0, 0}, normal = {0, 0, 0};
    for (unsigned i = 0; i < binding->count; i++) {
        const Matrix *bone = &world[binding->bones[i]];
        float weight = binding->weights[i];
        position.x += weight * (along(bone->m[0], &in->position) + bone->m[0][3]);
        position.y += weight * (along(bone->m[1], &in->position) + bone->m[1][3]);
        position.z += weight * (along(bone->m[2], &in->position) + bone->m[2][3]);
        normal.x += weight * along(bone->m[0], &in->normal);
        normal.y += weight * along(bone->m[1], &in->normal);
        normal.z += weight * along(bone->m[2], &in->normal);
    }
    out->position = position;
    out->normal = normal;
}

void workload_prepare(void) {
    for (unsigned i = 0; i < BONES; i++)
        matrix_random(&local[i]);
    for (unsigned i = 0; i < VERTICES; i++) {
        vector_random(&rest[i].position, 2);
        vector_random(&rest[i].normal, 1);
        vector_normalise(&rest[i].normal);
        Binding *binding = &bindings[i];
        binding->count = 1 + i / 50 % INFLUENCES;
        for (unsigned k = 0; k < binding->count; k++) {
            binding->bones[k] = random_below(BONES);
            binding->weights[k] = 1.0f / binding->count;
        }
    }
}

uint32_t workload_pass(void) {
    matrix_random(&world[0]);
    for (unsigned i = 1; i < BONES; i++)
        concatenate(&world[i], &world[(i - 1) / 2], &local[i]);
    for (unsigned i = 0; i < VERTICES; i++)
        skin(&posed[i], &rest[i], &bindings[i]);
    uint32_t sum = 0;
    for (unsigned i = 0; i < VERTICES; i += 37)
        sum = digest_vector(digest_vector(sum, &posed[i].position), &posed[i].normal);
    return sum;
}
