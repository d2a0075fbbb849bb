/* Vectors, easing and random numbers. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define TURN 6.2831853f
#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

typedef struct Vec3 {
    float x, y, z;
} Vec3;

static inline float clamp(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

static inline float mix(float from, float to, float share) {
    return from + (to - from) * share;
}

/* 0 at `from` and 1 at `to`, with no corner at either. */
static inline float smooth(float from, float to, float value) {
    float share = clamp((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

/* The share of a gap that closes in a step, if it closes at `rate` times its size a second. */
static inline float ease(float rate, float seconds) {
    return rate * seconds / (1 + rate * seconds / 2);
}

static inline Vec3 vec_scale(Vec3 a, float factor) {
    return (Vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline Vec3 vec_step(Vec3 from, Vec3 direction, float distance) {
    return (Vec3){from.x + direction.x * distance, from.y + direction.y * distance,
                  from.z + direction.z * distance};
}

static inline Vec3 vec_sub(Vec3 a, Vec3 b) {
    return vec_step(a, b, -1);
}

static inline Vec3 vec_mix(Vec3 from, Vec3 to, float share) {
    return vec_step(from, vec_sub(to, from), share);
}

static inline float vec_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec_length(Vec3 a) {
    return sqrtf(vec_dot(a, a));
}

static inline float vec_distance_squared(Vec3 a, Vec3 b) {
    return vec_dot(vec_sub(a, b), vec_sub(a, b));
}

/* Zero stays zero. */
static inline Vec3 vec_unit(Vec3 a) {
    return vec_scale(a, 1 / (vec_length(a) + 1e-20f));
}

/* The part of `a` that lies across the unit vector `up`. */
static inline Vec3 vec_level(Vec3 a, Vec3 up) {
    return vec_step(a, up, -vec_dot(a, up));
}

static inline Vec3 vec_heading(Vec3 a, Vec3 up) {
    return vec_unit(vec_level(a, up));
}

/* Turns a level vector to the left, as seen with `up` overhead. */
static inline Vec3 vec_turn(Vec3 a, Vec3 up, float radians) {
    return vec_step(vec_scale(a, cosf(radians)), vec_cross(up, a), sinf(radians));
}

static inline float random_between(uint32_t *seed, float low, float high) {
    *seed = *seed * 1664525 + 1013904223;
    return mix(low, high, (float)(int)(*seed >> 8) * 0x1p-24f);
}

static inline Vec3 random_direction(uint32_t *seed) {
    float y = random_between(seed, -1, 1), angle = random_between(seed, 0, TURN);
    float across = sqrtf(1 - y * y);
    return (Vec3){across * cosf(angle), y, across * sinf(angle)};
}
