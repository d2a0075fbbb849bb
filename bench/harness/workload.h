/* What a workload defines, and the small library that all of them share. The same source is built
 * for the console and the host, so nothing here may depend on byte order or a pointer's size. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Runs before the clock starts. */
void workload_prepare(void);

/* About a frame's worth of work. Returns a digest of what it computed. */
uint32_t workload_pass(void);

/* A multiple of 16, so that a short build can run a sixteenth. */
extern const unsigned workload_passes;

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static inline uint32_t digest(uint32_t sum, uint32_t value) {
    return (sum << 5 | sum >> 27) * 9 + value;
}

static inline uint32_t digest_float(uint32_t sum, float value) {
    union {
        float value;
        uint32_t bits;
    } pun = {value};
    return digest(sum, pun.bits);
}

/* One fixed sequence serves the whole program. */
uint32_t random_next(void);
uint32_t random_below(uint32_t limit); /* `limit` is at most 65,536. */
float random_signed(void);             /* From -1 to 1. */

float square_root(float x);

typedef struct Vector {
    float x, y, z;
} Vector;

/* These are out of line and take pointers, as a console's vector library does. */
void vector_random(Vector *out, float extent);
void vector_subtract(Vector *out, const Vector *a, const Vector *b);
void vector_add_scaled(Vector *out, const Vector *a, float scale);
void vector_cross(Vector *out, const Vector *a, const Vector *b);
float vector_dot(const Vector *a, const Vector *b);
float vector_normalise(Vector *v); /* Returns the length that it had. */
uint32_t digest_vector(uint32_t sum, const Vector *v);

/* Three rows of a rotation and a translation. */
typedef struct Matrix {
    float m[3][4];
} Matrix;

/* A turn about a random axis, and a short step. */
void matrix_random(Matrix *out);
