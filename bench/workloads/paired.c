/* Matrix work in paired singles: concatenates a hierarchy, and transforms meshes of fixed-point
 * vertices with quantised loads and stores. The console's kernels: paired.S and the SDK. */
#include "workload.h"

enum { JOINTS = 256, MESHES = 64, MESH_VERTICES = 96, FRACTION_BITS = 8 };

const unsigned workload_passes = 2048;

typedef struct Packed {
    int16_t x, y, z;
} Packed;

void paired_transform(Packed *out, const Matrix *matrix, const Packed *in, unsigned count);
void paired_set_fraction(unsigned bits);

#ifdef __powerpc__
#include <dolphin/mtx.h>

#define paired_concatenate(out, a, b) PSMTXConcat((a)->m, (b)->m, (out)->m)
#else
/* The host's twins round at the same steps. */
static float unit;

void paired_set_fraction(unsigned bits) {
    unit = 1 << bits;
}

static float accumulate(float sum, const float *row, float y, float z) {
    return __builtin_fmaf(row[2], z, __builtin_fmaf(row[1], y, sum));
}

static void paired_concatenate(Matrix *out, const Matrix *a, const Matrix *b) {
    for (int row = 0; row < 3; row++) {
        const float *r = a->m[row];
        for (int i = 0; i < 4; i++)
            out->m[row][i] = accumulate(r[0] * b->m[0][i], r, b->m[1][i], b->m[2][i]);
        out->m[row][3] += r[3];
    }
}

static int16_t transform_row(const float *row, float x, float y, float z) {
    float value = accumulate(__builtin_fmaf(row[0], x, row[3]), row, y, z) * unit;
    return value > INT16_MAX ? INT16_MAX : value < INT16_MIN ? INT16_MIN : (int16_t)value;
}

void paired_transform(Packed *out, const Matrix *matrix, const Packed *in, unsigned count) {
    float step = 1 / unit;
    for (unsigned i = 0; i < count; i++) {
        float x = in[i].x * step, y = in[i].y * step, z = in[i].z * step;
        out[i] =
            (Packed){transform_row(matrix->m[0], x, y, z), transform_row(matrix->m[1], x, y, z),
                     transform_row(matrix->m[2], x, y, z)};
    }
}
#endif

static Matrix local[JOINTS], world[JOINTS];
static Packed rest[MESHES][MESH_VERTICES], posed[MESHES][MESH_VERTICES];

void workload_prepare(void) {
    paired_set_fraction(FRACTION_BITS);
    for (unsigned i = 0; i < JOINTS; i++)
        matrix_random(&local[i]);
    for (unsigned mesh = 0; mesh < MESHES; mesh++) {
        for (unsigned i = 0; i < MESH_VERTICES; i++) {
            Vector v;
            vector_random(&v, 16 << FRACTION_BITS);
            rest[mesh][i] = (Packed){(int16_t)v.x, (int16_t)v.y, (int16_t)v.z};
        }
    }
}

uint32_t workload_pass(void) {
    uint32_t sum = 0;
    for (unsigned mesh = 0; mesh < MESHES; mesh++) {
        if (mesh % 8 == 0) {
            matrix_random(&world[0]);
            for (unsigned i = 1; i < JOINTS; i++)
                paired_concatenate(&world[i], &world[(i - 1) / 2], &local[i]);
        }
        paired_transform(posed[mesh], &world[random_below(JOINTS)], rest[mesh], MESH_VERTICES);
        const Packed *sample = &posed[mesh][random_below(MESH_VERTICES)];
        sum = digest(digest(digest(sum, sample->x), sample->y), sample->z);
    }
    return sum;
}
