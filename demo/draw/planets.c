/* The planets: land, sea, what grows on them, and their air. */
#include "draw/models.h"
#include "draw/scene.h"

enum { CELLS = 20, SIDE = CELLS + 1, FACES = 6 };
#define TRAIL_WIDTH 1.05f /* From its middle. */
#define REPEATS 4.0f      /* Of a texture across a face. */
#define SMALL_PROP_RANGE 32.0f

static const struct {
    Texture land;
    Color shore, low, high, trail, air;
    Color shallows, deeps, glints;
    float current; /* How fast the glints drift. */
    float sight;   /* Where the fog is whole, in radii behind the centre. */
} looks[PLANET_COUNT] = {
    [MEADOW] = {TEXTURE_GRASS, 0xf0e0a0ff, 0x48b848ff, 0xa8e048ff, 0xf8dca0ff, 0x50b0ffff,
                0x30d8f060, 0x0860e8c0, 0x90c0a0ff, 1, 1.6f},
    [DUNES] = {TEXTURE_RIPPLES, 0x70c058ff, 0xf0a050ff, 0xffe090ff, 0xd07858ff, 0xff9058ff,
               0x20e0e070, 0x0890d0c8, 0x90c0a0ff, 1, 1.4f},
    [FROST] = {TEXTURE_GRASS, 0xb0d8ffff, 0xc8dcf8ff, 0xf8f8ffff, 0x88a0e0ff, 0x70d0ffff,
               0xa0e0ffb0, 0x3880e0e0, 0x8090a0ff, 0, 0.7f},
    [EMBER] = {TEXTURE_COBBLES, 0xff6020ff, 0x583860ff, 0x886888ff, 0xc09898ff, 0xff4830ff,
               0xffb020ff, 0xe02000ff, 0xffd030ff, 0.5f, 1.2f},
    [BEACON] = {TEXTURE_GRASS, 0x6058c0ff, 0x7878e0ff, 0xb8a0f8ff, 0xffe8c8ff, 0xb878ffff, 0, 0, 0,
                0, 1.2f},
};

static Mesh lands[PLANET_COUNT], seas[PLANET_COUNT];

/* With a border, so that normals agree where faces meet. */
typedef Vec3 Directions[SIDE + 2][SIDE + 2];
typedef float Heights[SIDE + 2][SIDE + 2];

/* Darkens the ground under the props that cast a shadow. */
static Color shade(const Planet *planet, Vec3 up, Color color) {
    float reach = 1.6f / planet->radius, nearest = reach * reach;
    for (const Prop *prop = planet->props;
         prop < planet->props + planet->prop_count && prop->height > 0; prop++) {
        float distance = vec_distance_squared(up, prop->up);
        nearest = distance < nearest ? distance : nearest;
    }
    return color_mix(color, 0x183058ff, 0.55f * (1 - nearest / (reach * reach)));
}

static Color land_color(const Planet *planet, int index, Vec3 up, float height) {
    float trail = planet_trail_distance(planet, up), rise = height - planet->radius;
    Color color = color_mix(looks[index].low, looks[index].high, 0.3f + 0.7f * rise);
    color =
        shade(planet, up, color_mix(color, looks[index].shore, smooth(-0.06f, -SEA_DEPTH, rise)));
    return color_fade(color, 0.5f + 0.2f * (TRAIL_WIDTH - trail));
}

static void add_land(const Planet *planet, int index, Directions ups, Heights heights) {
    for (int row = 1; row <= SIDE; row++) {
        int last = 0;
        for (int column = 1; column <= SIDE; column++) {
#define POINT(right, up)                                                                           \
    vec_scale(ups[row + (up)][column + (right)], heights[row + (up)][column + (right)])
            Vec3 normal = vec_unit(
                vec_cross(vec_sub(POINT(1, 0), POINT(-1, 0)), vec_sub(POINT(0, 1), POINT(0, -1))));
            Color color = land_color(planet, index, ups[row][column], heights[row][column]);
            last = mesh_vertex(POINT(0, 0), normal, color, column * (REPEATS / CELLS),
                               row * (REPEATS / CELLS));
        }
        if (row > 1)
            mesh_strip(last - CELLS - SIDE, last - CELLS, SIDE);
    }
}

static int add_sea_row(const Planet *planet, int index, Directions ups, Heights heights, int row,
                       int first, int last) {
    float level = planet->radius - SEA_DEPTH;
    int vertex = 0;
    for (int column = first; column <= last; column++) {
        Color color = color_mix(looks[index].shallows, looks[index].deeps,
                                (level - heights[row][column]) * 2);
        vertex = mesh_vertex(vec_scale(ups[row][column], level), ups[row][column], color,
                             column * (2.0f / CELLS), row * (2.0f / CELLS));
    }
    return vertex - (last - first);
}

/* Only where the land dips under it. */
static void add_sea(const Planet *planet, int index, Directions ups, Heights heights) {
    float level = planet->radius - SEA_DEPTH;
    for (int row = 1; row < SIDE; row++) {
        for (int column = 1, first = 0; column <= SIDE; column++) {
            bool wet = heights[row][column] < level || heights[row + 1][column] < level;
            if (wet && !first)
                first = column - (column > 1);
            if (first && (!wet || column == SIDE)) {
                int lower = add_sea_row(planet, index, ups, heights, row, first, column);
                mesh_strip(lower, add_sea_row(planet, index, ups, heights, row + 1, first, column),
                           column - first + 1);
                first = 0;
            }
        }
    }
}

void planets_init(const World *world) {
    static Directions ups[FACES];
    static Heights heights[FACES];
#define EACH_POINT                                                                                 \
    for (int face = 0; face < FACES; face++)                                                       \
        for (int row = 0; row < SIDE + 2; row++)                                                   \
            for (int column = 0; column < SIDE + 2; column++)
    EACH_POINT ups[face][row][column] = sphere_direction(face, column - 1, row - 1, CELLS);
    for (int index = 0; index < PLANET_COUNT; index++) {
        const Planet *planet = &world->planets[index];
        EACH_POINT heights[face][row][column] = planet_ground(planet, ups[face][row][column]);
        mesh_begin();
        for (int face = 0; face < FACES; face++)
            add_land(planet, index, ups[face], heights[face]);
        lands[index] = mesh_end();
        mesh_begin();
        for (int face = 0; face < FACES && planet->sea != SEA_NONE; face++)
            add_sea(planet, index, ups[face], heights[face]);
        seas[index] = mesh_end();
    }
}

bool planet_shows(const Planet *planet, Vec3 position, float radius) {
    Vec3 sight = vec_sub(position, view.culler.from);
    float along = clamp(
        vec_dot(vec_sub(planet->centre, view.culler.from), sight) / vec_dot(sight, sight), 0, 1);
    float solid = planet->radius - 1 - radius;
    return view_sees(position, radius) &&
           vec_distance_squared(vec_step(view.culler.from, sight, along), planet->centre) >
               solid * solid;
}

static void place_planet(const Planet *planet) {
    Mtx pose;
    pose_upright(pose, planet->centre, 1);
    view_place(pose);
}

static void draw_props(const Game *game, const Planet *planet) {
    bool near =
        vec_distance_squared(planet->centre, view.eye) < SMALL_PROP_RANGE * SMALL_PROP_RANGE;
    for (const Prop *prop = planet->props; prop < planet->props + planet->prop_count; prop++) {
        if ((!near && prop->height == 0) ||
            !planet_shows(planet, vec_step(prop->position, prop->up, prop->height), 1.5f))
            continue;
        /* Plants sway in a wind that goes round the planet. */
        bool sways = prop->kind <= PROP_BLOSSOM || (prop->height == 0 && prop->kind != PROP_PEBBLE);
        float lean =
            sways ? sinf(game->now * 2 + prop->position.x) * (prop->height > 0 ? 0.035f : 0.15f)
                  : 0;
        Mtx pose;
        pose_at(pose, prop->position, vec_step(prop->up, prop->facing, lean), prop->facing,
                prop->scale, prop->scale);
        model_draw((Model)prop->kind, pose);
    }
}

bool planet_in_view(const Planet *planet) {
    return view_sees(planet->centre, planet->radius * 1.7f);
}

/* The air lights the planet's rim, and is a fog that thickens towards its horizon. */
static void set_air(const Planet *planet, int index) {
    float ahead = vec_dot(vec_sub(planet->centre, view.eye), view.forward);
    material_set_rim(color_mix(0, looks[index].air, 0.22f));
    view_set_fog(ahead - 0.5f * planet->radius, ahead + looks[index].sight * planet->radius,
                 color_mix(looks[index].air, WHITE, 0.25f));
}

void planets_draw_solid(const Game *game) {
    for (int index = 0; index < PLANET_COUNT; index++) {
        const Planet *planet = &game->world->planets[index];
        if (!planet_in_view(planet))
            continue;
        material_use(MATERIAL_GROUND);
        material_set_accent(looks[index].trail);
        set_air(planet, index);
        texture_use(looks[index].land, GX_TEXMAP0);
        shadow_project(game, planet);
        place_planet(planet);
        mesh_draw(&lands[index]);
        draw_props(game, planet);
    }
    view_clear_fog();
}

static void draw_sea(const Game *game, int index) {
    const Planet *planet = &game->world->planets[index];
    float drift = game->now * 0.05f * looks[index].current;
    const float first[2][4] = {{1.5f, 0, 0, drift}, {0, 1.5f, 0, drift}},
                second[2][4] = {{0, 2, 0, -drift}, {2, 0, 0, drift}};
    material_use(MATERIAL_SEA);
    material_set_accent(looks[index].glints);
    set_air(planet, index);
    material_set_warp(clamp(60 / vec_length(vec_sub(planet->centre, view.eye)), 0, 5));
    screen_project(planet->centre);
    GXLoadTexMtxImm(first, MATRIX_FIRST, GX_MTX2x4);
    GXLoadTexMtxImm(second, MATRIX_SECOND, GX_MTX2x4);
    place_planet(planet);
    mesh_draw(&seas[index]);
}

void planet_draw_rings(const Planet *planet, float before, const Band *bands, int count) {
    Vec3 sight = vec_sub(planet->centre, view.eye), away = vec_unit(sight);
    float outline =
        planet->radius * (1 - before / vec_length(sight)) /
        sqrtf(clamp(1 - planet->radius * planet->radius / vec_dot(sight, sight), 0.1f, 1));
    Vec3 right = vec_scale(vec_heading(view.right, away), outline);
    draw_bands(vec_step(planet->centre, away, -before), right, vec_cross(right, away), bands,
               count);
}

static void draw_air(const Planet *planet, Color air) {
    const Band bands[] = {{0.85f, color_fade(air, 0.9f)},
                          {1.04f, color_fade(air, 0.6f)},
                          {1.18f, color_fade(air, 0.28f)},
                          {1.4f, color_fade(air, 0.09f)},
                          {1.7f, color_fade(air, 0)}};
    planet_draw_rings(planet, 0, bands, COUNT(bands));
}

void planets_draw_clear(const Game *game) {
    const Planet *planets = game->world->planets;
    screen_copy();
    for (int index = 0; index < PLANET_COUNT; index++)
        if (planet_in_view(&planets[index]) && planets[index].sea != SEA_NONE)
            draw_sea(game, index);
    view_clear_fog();
    material_use(MATERIAL_LIGHT);
    view_place_world();
    for (int index = 0; index < PLANET_COUNT; index++)
        if (planet_in_view(&planets[index]))
            draw_air(&planets[index], looks[index].air);
}
