#include "draw/view.h"

#include "headset.h"

#include <dolphin/gx.h>

#define FIELD_OF_VIEW 54.0f
#define NEAR 1.0f
#define FAR 1000.0f
#define CONE_SLOPE 1.05f /* Of a cone that holds all that the widest view shows. */
#define HEADSET_SLOPE 3.0f

View view;

static Vec to_sdk(Vec3 a) {
    return (Vec){a.x, a.y, a.z};
}

static Vec3 row(const Mtx matrix, int index) {
    return (Vec3){matrix[index][0], matrix[index][1], matrix[index][2]};
}

static float jolt(const Game *game, EventKind kind) {
    float since = game_since(game, kind);
    return smooth(0.35f, 0, since) * sinf(since * 60) * 0.25f;
}

void view_look(Mtx matrix, Vec3 eye, Vec3 up, Vec3 target) {
    const Vec vectors[] = {to_sdk(eye), to_sdk(up), to_sdk(target)};
    MTXLookAt(matrix, &vectors[0], &vectors[1], &vectors[2]);
}

void view_follow(const Game *game) {
    const Camera *camera = &game->camera;
    float shake = jolt(game, EVENT_HURT) + jolt(game, EVENT_ARRIVE);
    view.eye = camera->eye;
    view_look(view.matrix, camera->eye, camera->up, vec_step(camera->target, camera->up, shake));
    view.right = row(view.matrix, 0);
    view.up = row(view.matrix, 1);
    view.forward = vec_scale(row(view.matrix, 2), -1);
    view.culler = headset_view;
    if (!view.culler.given)
        view.culler = (Ray){false, view.eye, view.forward};
    headset_tell(game);

    /* The view widens with the speed of a flight. */
    float flight = game_since(game, EVENT_LAUNCH);
    view.degrees = FIELD_OF_VIEW + 9 * smooth(0, 0.4f, flight) * smooth(FLIGHT_SECONDS, 1, flight);
}

void view_scene(void) {
    Mtx44 projection;
    MTXPerspective(projection, view.degrees, VIEW_ASPECT, NEAR, FAR);
    GXSetProjection(projection, GX_PERSPECTIVE);
    GXSetViewport(0, 0, view.width, view.height, 0, 1);
    GXSetScissor(0, 0, view.width, view.height);
}

void view_set_fog(float start, float end, Color color) {
    GXSetFog(GX_FOG_PERSP_LIN, start, end, NEAR, FAR, color_gx(color));
}

void view_clear_fog(void) {
    GXSetFog(GX_FOG_NONE, 0, 0, 0, 0, color_gx(0));
}

void view_screen(void) {
    Mtx44 projection;
    MTXOrtho(projection, 0, SCREEN_HEIGHT, 0, SCREEN_WIDTH, -100, 100);
    GXSetProjection(projection, GX_ORTHOGRAPHIC);
    MTXIdentity(view.matrix);
}

bool view_sees(Vec3 centre, float radius) {
    const Ray *eye = &view.culler;
    Vec3 offset = vec_sub(centre, eye->from), across = vec_level(offset, eye->way);
    float slope = eye->given ? HEADSET_SLOPE : CONE_SLOPE;
    float reach = vec_dot(offset, eye->way) * slope + radius * (slope + 0.45f);
    return reach > 0 && vec_dot(across, across) < reach * reach;
}

void pose_at(Mtx pose, Vec3 position, Vec3 up, Vec3 facing, float width, float height) {
    const Vec3 columns[] = {vec_scale(vec_cross(up, facing), width), vec_scale(up, height),
                            vec_scale(facing, width), position};
    for (int i = 0; i < COUNT(columns); i++)
        pose[0][i] = columns[i].x, pose[1][i] = columns[i].y, pose[2][i] = columns[i].z;
}

void pose_limb(Mtx pose, const Mtx parent, Vec3 joint, char axis, float radians) {
    Mtx local;
    MTXRotRad(local, axis, radians);
    local[0][3] = joint.x, local[1][3] = joint.y, local[2][3] = joint.z;
    MTXConcat(parent, local, pose);
}

void pose_upright(Mtx pose, Vec3 position, float scale) {
    pose_at(pose, position, (Vec3){0, 1, 0}, (Vec3){0, 0, 1}, scale, scale);
}

/* The normal matrix is also texture matrix 0, with which materials look up the rim light. */
void view_place(const Mtx pose) {
    Mtx matrix;
    MTXConcat(view.matrix, pose, matrix);
    GXLoadPosMtxImm(matrix, GX_PNMTX0);
    MTXInvXpose(matrix, matrix);
    GXLoadNrmMtxImm(matrix, GX_PNMTX0);
    GXLoadTexMtxImm(matrix, GX_TEXMTX0, GX_MTX3x4);
}

void view_place_world(void) {
    GXLoadPosMtxImm(view.matrix, GX_PNMTX0);
}
