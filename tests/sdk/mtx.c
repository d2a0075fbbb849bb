/* The matrix library against cglm, on seeded random operands. Results are written over an operand
 * wherever the interface allows it. */
#include "support/testing.h"

#include <dolphin/mtx.h>

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 500 };

static unsigned short seed[3] = {1, 2, 3};

static float between(float low, float high) {
    return low + (high - low) * (float)erand48(seed);
}

static Vec any_vector(void) {
    return (Vec){between(-2, 2), between(-2, 2), between(-2, 2)};
}

static Quaternion any_rotation(void) {
    Quaternion q = {between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)};
    glm_quat_normalize((float *)&q);
    return q;
}

/* Both have the same matrix: ours by rows, and cglm's by columns. Its inverse is well behaved. */
static void any_matrix(Mtx44 ours, mat4 theirs, int rows) {
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            ours[row][column] = theirs[column][row] =
                row < rows ? between(-1, 1) + (row == column ? 4.0f : 0) : (float)(row == column);
}

#define FLOATS(value) ((float *)&(value))

#define assert_floats(ours, theirs, count)                                                         \
    for (int i_ = 0; i_ < (count); i_++)                                                           \
    assert_true(fabsf((ours)[i_] - (theirs)[i_]) <= 2e-4f * (1 + fabsf((theirs)[i_])))

#define assert_matrix(ours, theirs, rows)                                                          \
    for (int row_ = 0; row_ < (rows); row_++)                                                      \
    assert_floats(                                                                                 \
        (ours)[row_],                                                                              \
        ((float[]){(theirs)[0][row_], (theirs)[1][row_], (theirs)[2][row_], (theirs)[3][row_]}),   \
        4)

/* q and -q are one rotation. */
static void assert_rotation(Quaternion ours, versor theirs) {
    if (glm_quat_dot(FLOATS(ours), theirs) < 0)
        glm_vec4_negate(FLOATS(ours));
    assert_floats(FLOATS(ours), theirs, 4);
}

/* A test whose body runs many times, on random operands. */
#define PROPERTY(name)                                                                             \
    static void check_##name(void);                                                                \
    TEST(name) {                                                                                   \
        for (int i = 0; i < ROUNDS; i++)                                                           \
            check_##name();                                                                        \
    }                                                                                              \
    static void check_##name(void)

PROPERTY(products) {
    Mtx44 a, b;
    mat4 their_a, their_b;
    any_matrix(a, their_a, 3), any_matrix(b, their_b, 3);
    MTXConcat(a, b, b), glm_mat4_mul(their_a, their_b, their_b);
    assert_matrix(b, their_b, 3);
    MTXConcatArray(b, (Mtx *)a, (Mtx *)a, 1), glm_mat4_mul(their_b, their_a, their_a);
    assert_matrix(a, their_a, 3);

    Vec vectors[2] = {any_vector(), any_vector()}, moved[2];
    vec3 expected;
    ROMtx columns;
    glm_mat4_mulv3(their_b, FLOATS(vectors[1]), 1, expected);
    MTXMultVecArray(b, vectors, moved, 2);
    assert_floats(FLOATS(moved[1]), expected, 3);
    MTXReorder(b, columns), MTXROMultVecArray(columns, vectors, moved, 2);
    assert_floats(FLOATS(moved[1]), expected, 3);
    glm_mat4_mulv3(their_b, FLOATS(vectors[1]), 0, expected);
    MTX44MultVecArraySR(b, vectors, vectors, 2);
    assert_floats(FLOATS(vectors[1]), expected, 3);

    any_matrix(a, their_a, 4), any_matrix(b, their_b, 4);
    MTX44Concat(a, b, a), glm_mat4_mul(their_a, their_b, their_a);
    assert_matrix(a, their_a, 4);
    vec4 point = {between(-1, 1), between(-1, 1), between(-1, 1), 1};
    moved[0] = (Vec){point[0], point[1], point[2]};
    MTX44MultVecArray(b, moved, moved, 1), glm_mat4_mulv(their_b, point, point);
    glm_vec3_divs(point, point[3], expected);
    assert_floats(FLOATS(moved[0]), expected, 3);
}

PROPERTY(inverses) {
    Mtx44 ours;
    mat4 theirs;
    any_matrix(ours, theirs, 4);
    assert_true(MTX44Inverse(ours, ours));
    MTX44Transpose(ours, ours), glm_mat4_inv(theirs, theirs), glm_mat4_transpose(theirs);
    assert_matrix(ours, theirs, 4);
    any_matrix(ours, theirs, 3);
    assert_true(MTXInverse(ours, ours));
    glm_mat4_inv(theirs, theirs);
    assert_matrix(ours, theirs, 3);
    assert_true(MTXInvXpose(ours, ours));
    glm_mat4_inv(theirs, theirs), glm_mat4_transpose(theirs);
    assert_matrix(ours, theirs, 3);
}

PROPERTY(transforms) {
    Mtx44 ours;
    mat4 theirs, step;
    Vec v = any_vector();
    float angle = between(-7, 7);
    MTX44RotAxisRad(ours, &v, angle), glm_rotate_make(theirs, angle, FLOATS(v));
    assert_matrix(ours, theirs, 4);
    MTX44TransApply(ours, ours, v.x, v.y, v.z), glm_translate_make(step, FLOATS(v));
    glm_mat4_mul(step, theirs, theirs);
    MTX44ScaleApply(ours, ours, v.x, v.y, v.z), glm_scale_make(step, FLOATS(v));
    glm_mat4_mul(step, theirs, theirs);
    assert_matrix(ours, theirs, 4);
    MTX44Scale(ours, v.x, v.y, v.z);
    assert_matrix(ours, step, 4);
    MTX44Trans(ours, v.x, v.y, v.z), glm_translate_make(step, FLOATS(v));
    assert_matrix(ours, step, 4);
    for (int axis = 0; axis < 3; axis++) {
        vec3 about = {0};
        about[axis] = 1;
        MTX44RotRad(ours, "xYz"[axis], angle), glm_rotate_make(theirs, angle, about);
        assert_matrix(ours, theirs, 4);
    }

    /* A point over a mirror comes out as far under it. */
    Vec normal = any_vector(), over, under;
    VECNormalize(&normal, &normal);
    MTXReflect(ours, &v, &normal);
    glm_vec3_add(FLOATS(v), FLOATS(normal), FLOATS(over));
    glm_vec3_sub(FLOATS(v), FLOATS(normal), FLOATS(under));
    MTXMultVec(ours, &over, &over);
    assert_floats(FLOATS(over), FLOATS(under), 3);
}

/* OpenGL's depths run from -w to w, and GX's from -w to 0. */
static void assert_projection(Mtx44 ours, mat4 theirs, Mtx light) {
    for (int column = 0; column < 4; column++)
        theirs[column][2] = (theirs[column][2] - theirs[column][3]) / 2;
    assert_matrix(ours, theirs, 4);
    glm_mat4_mul((mat4){{0.5f}, {0, -2}, {0}, {3, 4, 1}}, theirs, theirs);
    assert_matrix(light, theirs, 3);
}

PROPERTY(views) {
    Mtx44 ours;
    Mtx light;
    mat4 theirs;
    Vec eye = any_vector(), up = any_vector(), target = any_vector();
    MTXLookAt(ours, &eye, &up, &target);
    glm_lookat(FLOATS(eye), FLOATS(target), FLOATS(up), theirs);
    assert_matrix(ours, theirs, 3);
    float left = between(-3, -1), right = between(0, 3), low = between(-3, -1), top = between(0, 3);
    float near = between(0.1f, 2), far = between(3, 900), degrees = between(10, 150);
    MTXFrustum(ours, top, low, left, right, near, far);
    MTXLightFrustum(light, top, low, left, right, near, 0.5f, -2, 3, 4);
    glm_frustum(left, right, low, top, near, far, theirs);
    assert_projection(ours, theirs, light);
    MTXOrtho(ours, top, low, left, right, near, far);
    MTXLightOrtho(light, top, low, left, right, 0.5f, -2, 3, 4);
    glm_ortho(left, right, low, top, near, far, theirs);
    assert_projection(ours, theirs, light);
    MTXPerspective(ours, degrees, -left, near, far);
    MTXLightPerspective(light, degrees, -left, 0.5f, -2, 3, 4);
    glm_perspective(glm_rad(degrees), -left, near, far, theirs);
    assert_projection(ours, theirs, light);
}

PROPERTY(vectors) {
    Vec a = any_vector(), b = any_vector(), ours;
    vec3 theirs;
    assert_float_equal(VECDistance(&a, &b), glm_vec3_distance(FLOATS(a), FLOATS(b)), 1e-5);
    glm_vec3_cross(FLOATS(a), FLOATS(b), theirs), VECCrossProduct(&a, &b, &a);
    assert_floats(FLOATS(a), theirs, 3);

    /* A mirror that faces halfway between two directions sends the one back along the other. */
    a = any_vector();
    VECHalfAngle(&a, &b, &ours);
    assert_true(VECDotProduct(&ours, &a) < 0);
    VECScale(&ours, &ours, 3), VECReflect(&a, &ours, &ours);
    glm_vec3_scale_as(FLOATS(b), -1, theirs);
    assert_floats(FLOATS(ours), theirs, 3);
}

PROPERTY(quaternions) {
    Quaternion p = any_rotation(), q = any_rotation(), ours;
    versor theirs;
    glm_quat_mul(FLOATS(p), FLOATS(q), theirs), QUATMultiply(&p, &q, &ours);
    assert_floats(FLOATS(ours), theirs, 4);
    QUATDivide(&ours, &p, &ours);
    assert_floats(FLOATS(ours), FLOATS(q), 4);
    QUATScale(&q, &ours, 3), glm_quat_inv(FLOATS(ours), theirs), QUATInverse(&ours, &ours);
    assert_floats(FLOATS(ours), theirs, 4);
    QUATLogN(&q, &ours), QUATExp(&ours, &ours);
    assert_floats(FLOATS(ours), FLOATS(q), 4);

    Mtx matrix;
    mat4 their_matrix;
    QUATScale(&q, &ours, 2), MTXQuat(matrix, &ours), glm_quat_mat4(FLOATS(q), their_matrix);
    assert_matrix(matrix, their_matrix, 3);
    QUATMtx(&ours, matrix);
    assert_rotation(ours, FLOATS(q));

    float t = between(0, 1);
    glm_quat_slerp(FLOATS(p), FLOATS(q), t, theirs), QUATSlerp(&p, &q, &ours, t);
    assert_rotation(ours, theirs);
    QUATSlerp(&p, &p, &ours, t);
    assert_floats(FLOATS(ours), FLOATS(p), 4);
    glm_quat_lerp(FLOATS(p), FLOATS(q), t, theirs), QUATLerp(&p, &q, &ours, t);
    assert_floats(FLOATS(ours), theirs, 4);
}

/* Two pieces of a spline meet at their key, going the same way at the same speed. */
PROPERTY(splines) {
    Quaternion keys[3] = {any_rotation()}, control, before, after;
    for (int i = 1; i < 3; i++) {
        Vec axis = any_vector();
        QUATRotAxisRad(&keys[i], &axis, between(0.5f, 1));
        QUATMultiply(&keys[i - 1], &keys[i], &keys[i]);
    }
    QUATCompA(&keys[0], &keys[1], &keys[2], &control);
    QUATSquad(&keys[0], &keys[0], &control, &keys[1], &before, 0.995f);
    QUATSquad(&keys[1], &control, &keys[2], &keys[2], &after, 0.005f);
    QUATLerp(&before, &after, &after, 0.5f);
    assert_floats(FLOATS(after), FLOATS(keys[1]), 4);
}

TEST(what_has_no_inverse_is_left_alone) {
    Mtx44 flat, result, identity;
    MTX44Scale(flat, 1, 0, 1), MTX44Identity(result), MTX44Identity(identity);
    assert_false(MTXInverse(flat, result) || MTXInvXpose(flat, result) ||
                 MTX44Inverse(flat, result));
    assert_memory_equal(result, identity, sizeof result);
}

int main(void) {
    return RUN_TESTS();
}
