#include "workload.h"

static uint32_t random_state = 1;

uint32_t random_next(void) {
    random_state = random_state * 1664525 + 1013904223;
    return random_state;
}

uint32_t random_below(uint32_t limit) {
    return (random_next() >> 16) * limit >> 16;
}

float random_signed(void) {
    return (float)((int32_t)random_next() >> 16) * (1.0f / 32768);
}

/* The Gekko has no square root, so games refine its estimate. Three steps reach double precision,
 * which rounds to the same float from any estimate. */
float square_root(float x) {
    if (x <= 0)
        return 0;
#if defined(__mips__) || defined(HAS_SQUARE_ROOT)
    return __builtin_sqrtf(x);
#else
    double guess;
#ifdef __powerpc__
    __asm__("frsqrte %0, %1" : "=f"(guess) : "f"((double)x));
#else
    guess = 1 / __builtin_sqrtf(x);
#endif
    for (int step = 0; step < 3; step++)
        guess = 0.5 * guess * (3 - guess * guess * x);
    return (float)(x * guess);
#endif
}

void vector_random(Vector *out, float extent) {
    out->x = random_signed() * extent;
    out->y = random_signed() * extent;
    out->z = random_signed() * extent;
}

void vector_subtract(Vector *out, const Vector *a, const Vector *b) {
    *out = (Vector){a->x - b->x, a->y - b->y, a->z - b->z};
}

void vector_add_scaled(Vector *out, const Vector *a, float scale) {
    out->x += a->x * scale;
    out->y += a->y * scale;
    out->z += a->z * scale;
}

void vector_cross(Vector *out, const Vector *a, const Vector *b) {
    *out =
        (Vector){a->y * b->z - a->z * b->y, a->z * b->x - a->x * b->z, a->x * b->y - a->y * b->x};
}

float vector_dot(const Vector *a, const Vector *b) {
    return a->x * b->x + a->y * b->y + a->z * b->z;
}

float vector_normalise(Vector *v) {
    float length = square_root(vector_dot(v, v));
    if (length > 0) {
        float scale = 1 / length;
        *v = (Vector){v->x * scale, v->y * scale, v->z * scale};
    }
    return length;
}

uint32_t digest_vector(uint32_t sum, const Vector *v) {
    return digest_float(digest_float(digest_float(sum, v->x), v->y), v->z);
}

void matrix_random(Matrix *out) {
    Vector axes[3];
    vector_random(&axes[0], 1);
    vector_random(&axes[2], 1);
    vector_normalise(&axes[0]);
    vector_cross(&axes[1], &axes[2], &axes[0]);
    vector_normalise(&axes[1]);
    vector_cross(&axes[2], &axes[0], &axes[1]);
    for (int row = 0; row < 3; row++) {
        out->m[row][0] = axes[row].x;
        out->m[row][1] = axes[row].y;
        out->m[row][2] = axes[row].z;
        out->m[row][3] = random_signed();
    }
}
