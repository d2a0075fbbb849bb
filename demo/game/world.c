#include "game/level.h"

enum { PLANTING_TRIES = 40 };

static const struct {
    float radius, height;
} prop_sizes[PROP_KIND_COUNT] = {
    [PROP_TREE] = {0.5f, 2.6f},    [PROP_BLOSSOM] = {0.5f, 2.4f}, [PROP_COTTAGE] = {1.1f, 2.4f},
    [PROP_ROCK] = {0.6f, 0.6f},    [PROP_CACTUS] = {0.4f, 1.9f},  [PROP_PYRAMID] = {1.3f, 1.6f},
    [PROP_PINE] = {0.6f, 2.6f},    [PROP_SNOWMAN] = {0.6f, 1.8f}, [PROP_ICE] = {0.5f, 1.5f},
    [PROP_VOLCANO] = {1.2f, 1.6f}, [PROP_RUBY] = {0.5f, 1.5f},    [PROP_BASALT] = {0.6f, 1.2f},
    [PROP_LAMP] = {0.2f, 1.9f},
};

/* How far the trail swings towards the poles, three times in a lap. */
static float swing(float sine) {
    return 0.14f * sine * (3 - 4 * sine * sine);
}

Vec3 planet_trail(const Planet *planet, float along, float aside) {
    float sine = sinf(along * TURN);
    Vec3 equator = vec_step(vec_scale(planet->start, cosf(along * TURN)), planet->onward, sine);
    return vec_unit(vec_step(equator, planet->pole, swing(sine) + aside));
}

float planet_trail_distance(const Planet *planet, Vec3 up) {
    float y = vec_dot(up, planet->pole), across = sqrtf(1.001f - y * y);
    return fabsf(y - across * swing(vec_dot(up, planet->onward) / across)) * planet->radius;
}

/* The squared distance to the trail or a star, where the land is flat, dry and empty. */
static float clearing_squared(const Planet *planet, Vec3 up) {
    float trail = planet_trail_distance(planet, up), nearest = trail * trail;
    for (int i = 0; i < STARS_PER_PLANET; i++)
        nearest =
            clamp(vec_distance_squared(up, planet->stars[i]) * planet->radius * planet->radius, 0,
                  nearest);
    return nearest;
}

float planet_ground(const Planet *planet, Vec3 up) {
    static const float heights[HILL_WAVES] = {0.5f, 0.45f, 0.3f, 0.2f, 0.12f};
    float hills = planet->lift;
    for (int i = 0; i < HILL_WAVES; i++)
        hills += heights[i] * planet->relief * sinf(vec_dot(up, planet->waves[i]) + i);
    return planet->radius + hills * smooth(0, 10, clearing_squared(planet, up));
}

float planet_floor(const Planet *planet, Vec3 up) {
    static const float wading[] = {
        [SEA_NONE] = 9, [SEA_WATER] = 0.35f, [SEA_ICE] = 0, [SEA_LAVA] = 0.1f};
    float ground = planet_ground(planet, up),
          lowest = planet->radius - SEA_DEPTH - wading[planet->sea];
    return ground > lowest ? ground : lowest;
}

Sea planet_sea_at(const Planet *planet, Vec3 up) {
    return planet_ground(planet, up) < planet->radius - SEA_DEPTH - 0.05f ? planet->sea : SEA_NONE;
}

Vec3 planet_point(const Planet *planet, Vec3 up, float above_floor) {
    return vec_step(planet->centre, up, planet_floor(planet, up) + above_floor);
}

/* Whether a prop would stand in the straight way from one star to the next. */
static bool blocks_way(const Planet *planet, const Prop *prop) {
    float reach = (prop->radius + 1.2f) / planet->radius;
    for (int i = 0; i + 1 < STARS_PER_PLANET; i++) {
        Vec3 from = planet->stars[i], way = vec_sub(planet->stars[i + 1], from);
        float share = clamp(vec_dot(vec_sub(prop->up, from), way) / vec_dot(way, way), 0, 1);
        if (vec_distance_squared(prop->up, vec_unit(vec_step(from, way, share))) < reach * reach)
            return true;
    }
    return false;
}

static bool has_room(const Planet *planet, const Prop *prop) {
    float margin = prop->height > 0 ? 1.9f + prop->radius : 1.2f;
    if (clearing_squared(planet, prop->up) < margin * margin ||
        (prop->height > 0 && blocks_way(planet, prop)))
        return false;
    for (int i = 0; i < planet->prop_count; i++) {
        const Prop *other = &planet->props[i];
        float gap =
            (prop->radius + other->radius + (prop->height > 0 ? 1.1f : 0.5f)) / planet->radius;
        if (vec_distance_squared(prop->up, other->up) < gap * gap)
            return false;
    }
    return planet_ground(planet, prop->up) > planet->radius - SEA_DEPTH / 2;
}

static void plant(Planet *planet, PropKind kind, uint32_t *seed) {
    float scale = random_between(seed, 0.8f, 1.2f);
    Prop prop = {kind, .scale = scale, .radius = prop_sizes[kind].radius * scale,
                 .height = prop_sizes[kind].height * scale};
    for (int attempt = 0; attempt < PLANTING_TRIES && planet->prop_count < MOST_PROPS; attempt++) {
        prop.up = random_direction(seed);
        if (has_room(planet, &prop)) {
            prop.facing = vec_heading(random_direction(seed), prop.up);
            prop.position = planet_point(planet, prop.up, -0.03f);
            planet->props[planet->prop_count++] = prop;
            return;
        }
    }
}

static void build_planet(Planet *planet, const Plan *plans, int index) {
    const Plan *plan = &plans[index];
    *planet = (Planet){plan->name,   plan->centre, plan->radius,
                       plan->relief, plan->lift,   .sea = plan->sea};
    planet->start =
        vec_unit(vec_sub(plans[(index + PLANET_COUNT - 1) % PLANET_COUNT].centre, plan->centre));
    planet->onward =
        vec_heading(vec_sub(plan->centre, plans[(index + 1) % PLANET_COUNT].centre), planet->start);
    planet->pole = vec_cross(planet->onward, planet->start);

    float side = index % 2 ? -1 : 1;
    planet->stars[0] = planet_trail(planet, 0.2f, 0);
    planet->stars[1] = planet->spring = planet_trail(planet, 0.38f, side * 0.9f);
    planet->stars[2] = planet_trail(planet, 0.58f, side * -0.45f);
    planet->heading = vec_heading(planet->stars[0], planet->start);
    planet->exit = planet_trail(planet, index == BEACON ? 0.4f : TRAIL_END, 0);

    uint32_t seed = plan->seed;
    for (int i = 0; i < HILL_WAVES; i++)
        planet->waves[i] = vec_scale(random_direction(&seed), 3.5f + 1.7f * i);
    for (int i = 0; i < PLANTINGS; i++)
        for (int count = 0; count < plan->plantings[i].count; count++)
            plant(planet, plan->plantings[i].kind, &seed);
}

void world_build(World *world, const Level *level) {
    world->level = level;
    for (int i = 0; i < PLANET_COUNT; i++)
        build_planet(&world->planets[i], level->plans, i);
}
