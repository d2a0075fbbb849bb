/* Nebulae, stars, a sun and a ringed giant, all round the eye and so infinitely far. */
#include "draw/models.h"
#include "draw/scene.h"

enum { CELLS = 10, STAR_TOTAL = 1100 };
#define DISTANCE 600.0f

static Mesh nebula, stars;
static Vec3 galaxy_pole, giant_direction, sun_direction;

/* Colours wander round the sky, and are strongest along the galaxy's band. */
static Color nebula_color(Vec3 direction) {
    float height = vec_dot(direction, galaxy_pole);
    Color hue = color_mix(0x2878f0ff, 0xf048b8ff,
                          0.5f + 0.7f * sinf(3.1f * direction.x + 2.3f * direction.z + 1));
    hue = color_mix(hue, 0x28e0d0ff, sinf(4 * direction.z - 3 * direction.y) - 0.35f);
    return color_mix(0x281868ff, hue, 0.15f + 0.85f * smooth(0.75f, 0, fabsf(height)));
}

static Mesh build_nebula(void) {
    mesh_begin();
    for (int face = 0; face < 6; face++) {
        for (int row = 0; row <= CELLS; row++) {
            int last = 0;
            for (int column = 0; column <= CELLS; column++) {
                Vec3 direction = sphere_direction(face, column, row, CELLS);
                last = mesh_vertex(direction, direction, nebula_color(direction), 0, 0);
            }
            if (row)
                mesh_strip(last - CELLS, last - 2 * CELLS - 1, CELLS + 1);
        }
    }
    return mesh_end();
}

static Mesh build_stars(void) {
    const float radius = 20;
    u32 seed = 3;
    mesh_begin();
    for (int i = 0; i < STAR_TOTAL; i++) {
        Vec3 direction = random_direction(&seed), right = vec_heading(galaxy_pole, direction),
             up = vec_cross(right, direction);
        float rank = random_between(&seed, 0, 1),
              size = 0.1f + 0.42f * rank * rank * rank * rank * rank * rank;
        Color color =
            color_fade(color_mix(0xa0c8ffff, 0xffe8c0ff, random_between(&seed, 0, 1)), 0.6f + rank);
        int last = 0;
        for (int corner = 0; corner < 4; corner++) {
            int s = corner % 2, t = corner / 2;
            Vec3 point = vec_step(vec_step(vec_scale(direction, radius), right, size * (2 * s - 1)),
                                  up, size * (2 * t - 1));
            last = mesh_vertex(point, direction, color, s, t);
        }
        mesh_strip(last - 3, last - 1, 2);
    }
    return mesh_end();
}

/* The giant hangs behind the title, and the sun over the first planet's far side. */
void sky_init(const World *world) {
    const Planet *home = &world->planets[MEADOW];
    galaxy_pole = vec_unit(vec_step(home->pole, home->start, 0.4f));
    giant_direction = vec_unit(vec_step(
        vec_step(vec_scale(home->onward, -0.68f), home->start, -0.1f), home->pole, -0.74f));
    sun_direction = vec_unit(vec_step(vec_scale(home->start, -1), home->pole, 0.5f));
    nebula = build_nebula();
    stars = build_stars();
}

static void draw_giant(void) {
    static const Band rings[] = {{1.3f, 0xb0e8ff00},  {1.38f, 0xb0e8ffd0}, {1.62f, 0x7890f0e0},
                                 {1.66f, 0x7890f020}, {1.72f, 0xd8f0ffd0}, {2.0f, 0x9078e0a0},
                                 {2.08f, 0x9078e000}};
    const float radius = 0.13f * DISTANCE;
    Vec3 centre = vec_step(view.eye, giant_direction, DISTANCE);
    Vec3 axis = vec_unit(
        vec_step(vec_heading((Vec3){1, 0.9f, 0}, giant_direction), giant_direction, -0.3f));
    Vec3 facing = vec_heading(giant_direction, axis);
    Mtx pose;
    pose_at(pose, centre, axis, facing, radius, radius);
    material_set_rim(0x8050a0ff);
    model_draw(MODEL_GIANT, pose);
    material_use(MATERIAL_PAINT);
    view_place_world();
    draw_bands(centre, vec_scale(facing, radius), vec_scale(vec_cross(axis, facing), radius), rings,
               COUNT(rings));
}

void sky_draw(const Game *game) {
    /* Clouds are projected from two sides, so that each hides where the other is smeared. */
    float drift = game->now * 0.004f;
    const float first[2][4] = {{0.8f, 0, 0.25f, drift}, {0, 0.8f, 0.2f, 0}},
                second[2][4] = {{0.3f, 0.3f, -1.3f, 0}, {-0.9f, 1.0f, 0, drift}};
    Mtx pose;
    material_use(MATERIAL_NEBULA);
    material_set_accent(0x080828ff);
    GXLoadTexMtxImm(first, MATRIX_FIRST, GX_MTX2x4);
    GXLoadTexMtxImm(second, MATRIX_SECOND, GX_MTX2x4);
    pose_upright(pose, view.eye, DISTANCE);
    view_place(pose);
    mesh_draw(&nebula);

    material_use(MATERIAL_STARS);
    pose_upright(pose, view.eye, DISTANCE / 20);
    view_place(pose);
    mesh_draw(&stars);

    Vec3 sun = vec_step(view.eye, sun_direction, DISTANCE);
    view_place_world();
    material_use(MATERIAL_GLOW);
    draw_sprite(sun, 0.5f * DISTANCE, 0xff884880);
    draw_sprite(sun, 0.1f * DISTANCE, 0xfff0c0ff);
    material_use(MATERIAL_SPARK);
    draw_sprite(sun, 0.3f * DISTANCE, 0xfff0d0ff);
    draw_giant();
}
