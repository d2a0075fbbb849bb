/* What is in each planet's air: heat haze, and motes of blossom, sand, snow or fire. */
#include "draw/scene.h"

enum { MOTES = 150, LAYERS = 3 };
#define MOTE_RANGE 30.0f
#define HAZE_RANGE 50.0f

static const struct {
    Color mote;
    float size, wind; /* In pixels, and radians a second. */
    float haze;       /* How far the air bends the light, in pixels at a distance of 1. */
} climates[PLANET_COUNT] = {
    [MEADOW] = {0xffd0e8ff, 5, 0.07f, 0}, [DUNES] = {0xfff0b0c0, 3, 0.3f, 35},
    [FROST] = {WHITE, 7, 0.14f, 0},       [EMBER] = {0xffb030ff, 4.5f, 0.12f, 60},
    [BEACON] = {0xfff890ff, 4, 0.05f, 0},
};

static Mesh motes;

/* A shell of points round a planet of radius 1. */
void weather_init(void) {
    u32 seed = 9;
    mesh_begin();
    for (int i = 0; i < MOTES; i++) {
        Vec3 up = random_direction(&seed);
        Color color = color_mix(0xe0c0d0ff, WHITE, random_between(&seed, 0, 2));
        mesh_vertex(vec_scale(up, random_between(&seed, 1, 1.5f)), up, color, 0, 0);
    }
    mesh_points();
    motes = mesh_end();
}

static float distance_to(const Planet *planet) {
    return vec_length(vec_sub(planet->centre, view.eye));
}

/* Each layer turns about an axis of its own, and off centre, so that motes rise and fall. */
void weather_draw_motes(const Game *game) {
    for (int index = 0; index < PLANET_COUNT; index++) {
        const Planet *planet = &game->world->planets[index];
        float opacity = smooth(MOTE_RANGE, 0.7f * MOTE_RANGE, distance_to(planet));
        for (int layer = 0; layer < LAYERS && opacity > 0; layer++) {
            float sway = 0.05f * sinf(game->now * 1.3f + 2 * layer);
            Mtx pose;
            pose_upright(pose, planet->centre, planet->radius);
            pose_limb(pose, pose, (Vec3){sway, 0, -sway}, (char)('x' + layer),
                      1 + game->now * climates[index].wind);
            material_use(MATERIAL_MOTES);
            material_set_accent(color_fade(climates[index].mote, opacity));
            GXSetPointSize((int)(climates[index].size * (4 + 2 * layer)), GX_TO_ONE);
            view_place(pose);
            mesh_draw(&motes);
        }
    }
}

/* A ring before the planet's outline, in which ripples rise. */
static void draw_haze(const Game *game, const Planet *planet, float strength) {
    static const Band bands[] = {{0.55f, 0}, {0.8f, 0xff}, {1.2f, 0xff}, {1.5f, 0}};
    const float scale = 0.16f;
    Vec3 s = vec_scale(view.right, scale), t = vec_scale(view.up, 2.5f * scale);
    const float ripples[2][4] = {
        {s.x, s.y, s.z, -vec_dot(s, planet->centre)},
        {t.x, t.y, t.z,
         -vec_dot(t, planet->centre) - 0.5f * (game->now - 2 * floorf(game->now / 2))}};
    GXLoadTexMtxImm(ripples, MATRIX_SECOND, GX_MTX2x4);
    float distance = distance_to(planet);
    material_set_warp(strength / distance * smooth(HAZE_RANGE, 0.9f * HAZE_RANGE, distance));
    planet_draw_rings(planet, 0.75f * planet->radius, bands, COUNT(bands));
}

void weather_draw_haze(const Game *game) {
    bool copied = false;
    for (int index = 0; index < PLANET_COUNT; index++) {
        const Planet *planet = &game->world->planets[index];
        if (climates[index].haze == 0 || distance_to(planet) > HAZE_RANGE ||
            !planet_in_view(planet))
            continue;
        if (!copied)
            screen_copy();
        copied = true;
        material_use(MATERIAL_HAZE);
        view_place_world();
        screen_project((Vec3){0});
        draw_haze(game, planet, climates[index].haze);
    }
}
