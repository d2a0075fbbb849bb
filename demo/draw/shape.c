#include "draw/shape.h"

#include "draw/view.h"

enum { MOST_SIDES = 24, MOST_RINGS = 13 };

/* An outline runs from bottom to top, in hundredths; without one, it is a half circle. A ring that
 * comes twice is a crease. Lobes are pinched in by so many hundredths between them. */
static const struct {
    u8 sides, rings;
    bool faceted;
    u8 lobes, pinch;
    s8 outline[MOST_RINGS][2];
} shapes[] = {
    [SHAPE_GLOBE] = {24, .rings = 13},
    [SHAPE_BALL] = {12, .rings = 8},
    [SHAPE_LIMB] = {8, .rings = 11},
    [SHAPE_BEAD] = {7, .rings = 5},
    [SHAPE_BOULDER] = {5, 5, .faceted = true},
    [SHAPE_STAR] = {20, 7, false, 5, .pinch = 46},
    [SHAPE_FLOWER] = {10, 2, false, 5, 55, {{100, 30}, {0, 0}}},
    [SHAPE_GEM] = {6, 4, true, 0, 0, {{0, -100}, {100, 20}, {60, 65}, {0, 70}}},
    [SHAPE_RING] = {18, 5, false, 0, 0, {{88, -100}, {100, 0}, {88, 100}, {76, 0}, {88, -100}}},
    [SHAPE_TRUNK] = {6, 3, false, 0, 0, {{127, -10}, {80, 30}, {70, 100}}},
    [SHAPE_DRUM] = {14, 4, false, 0, 0, {{100, 0}, {90, 100}, {90, 100}, {0, 100}}},
    [SHAPE_CONE] = {12, 5, false, 6, 14, {{0, 10}, {100, 0}, {100, 0}, {45, 45}, {0, 100}}},
    [SHAPE_BLADE] = {3, 2, false, 0, 0, {{100, 0}, {0, 100}}},
    [SHAPE_CAP] = {14, 6, false, 0, 0, {{0, 5}, {88, 0}, {100, 22}, {84, 62}, {48, 90}, {0, 100}}},
    [SHAPE_CACTUS] = {10, 5, false, 5, 20, {{70, -5}, {100, 25}, {100, 78}, {65, 94}, {0, 100}}},
    [SHAPE_CRYSTAL] = {5, 3, true, 0, 0, {{60, -10}, {100, 70}, {0, 100}}},
    [SHAPE_COLUMN] = {6, 3, true, 0, 0, {{100, -30}, {100, 100}, {0, 100}}},
    [SHAPE_PYRAMID] = {4, 2, true, 0, 0, {{127, -27}, {0, 100}}},
    [SHAPE_CRATER] = {12, 5, false, 6, 12, {{127, -25}, {75, 30}, {48, 100}, {36, 98}, {0, 70}}},
};

/* The first side comes again at the end. */
typedef struct Surface {
    int sides, rings;
    Vec3 points[MOST_RINGS][MOST_SIDES + 1];
} Surface;

/* No ring shrinks quite to a point, so that its sides still have a direction. */
static Vec3 outline_point(Shape shape, int ring) {
    float angle = TURN / 2 * ring / (shapes[shape].rings - 1);
    const s8 *point = shapes[shape].outline[ring];
    if (shapes[shape].outline[0][0] || shapes[shape].outline[0][1])
        return (Vec3){point[0] / 100.0f + 0.002f, point[1] / 100.0f, 0};
    return (Vec3){sinf(angle) + 0.002f, -cosf(angle), 0};
}

static void turn_surface(Surface *surface, const Part *part, float side) {
    __auto_type shape = &shapes[part->shape];
    Mtx pose, size;
    MTXIdentity(pose);
    pose_limb(pose, pose, (Vec3){side * part->position.x, part->position.y, part->position.z}, 'z',
              side * part->roll);
    pose_limb(pose, pose, (Vec3){0}, 'x', part->pitch);
    MTXScale(size, part->size.x, part->size.y, part->size.z);
    MTXConcat(pose, size, pose);

    Vec3 outline[MOST_RINGS];
    for (int ring = 0; ring < shape->rings; ring++)
        outline[ring] = outline_point(part->shape, ring);
    surface->sides = shape->sides, surface->rings = shape->rings;
    for (int i = 0; i <= shape->sides; i++) {
        float angle = TURN * i / shape->sides;
        float radius = 1 - shape->pinch / 100.0f * fabsf(sinf(angle * shape->lobes / 2));
        float x = -radius * sinf(angle), z = -radius * cosf(angle);
        for (int ring = 0; ring < shape->rings; ring++) {
            Vec point = {outline[ring].x * x, outline[ring].y, outline[ring].x * z};
            MTXMultVec(pose, &point, &point);
            surface->points[ring][i] = (Vec3){point.x, point.y, point.z};
        }
    }
}

static int add_vertex(const Surface *surface, const Part *part, int ring, int side, Vec3 normal) {
    float rise = (float)ring / (surface->rings - 1);
    Color color = color_mix(part->bottom << 8, part->top << 8, rise) | 0xff;
    return mesh_vertex(surface->points[ring][side], vec_unit(normal), color,
                       (float)side / surface->sides, rise);
}

static void add_smooth(const Surface *surface, const Part *part) {
    int sides = surface->sides;
    for (int ring = 0; ring < surface->rings; ring++) {
        const Vec3 *here = surface->points[ring], *below = surface->points[ring - (ring > 0)];
        const Vec3 *above = surface->points[ring + (ring + 1 < surface->rings)];
        int last = 0;
        for (int i = 0; i <= sides; i++) {
            Vec3 around = vec_sub(here[(i + 1) % sides], here[(i + sides - 1) % sides]);
            last =
                add_vertex(surface, part, ring, i, vec_cross(around, vec_sub(above[i], below[i])));
        }
        if (ring > 0 && vec_distance_squared(*here, *below) > 0)
            mesh_strip(last - 2 * sides - 1, last - sides, sides + 1);
    }
}

static void add_facets(const Surface *surface, const Part *part) {
    for (int ring = 0; ring + 1 < surface->rings; ring++) {
        const Vec3 *below = surface->points[ring], *above = surface->points[ring + 1];
        for (int i = 0; i < surface->sides; i++) {
            Vec3 normal =
                vec_cross(vec_sub(above[i + 1], below[i]), vec_sub(above[i], below[i + 1]));
            int last = 0;
            for (int corner = 0; corner < 4; corner++)
                last = add_vertex(surface, part, ring + corner / 2, i + corner % 2, normal);
            mesh_strip(last - 3, last - 1, 2);
        }
    }
}

Mesh shape_build(const Part *parts, Skin skin) {
    Surface surface;
    mesh_begin();
    mesh_set_skin(skin);
    for (const Part *part = parts; part->shape != SHAPE_NONE; part++) {
        for (int side = 1; side >= (part->mirrored ? -1 : 1); side -= 2) {
            turn_surface(&surface, part, side);
            (shapes[part->shape].faceted ? add_facets : add_smooth)(&surface, part);
        }
    }
    return mesh_end();
}
