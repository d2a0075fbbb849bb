/* Casts rays at a terrain's triangles through a tree of bounding boxes. */
#include "workload.h"

enum { SIDE = 64, TRIANGLES = 2 * SIDE * SIDE, RAYS = 300, DEPTH = 32 };

const unsigned workload_passes = 384;

typedef struct Triangle {
    Vector corner, edges[2];
} Triangle;

typedef struct Node {
    float low[3], high[3];
    const struct Node *children[2];
    const Triangle *pair; /* Only in a leaf. */
} Node;

typedef struct Ray {
    Vector origin, direction;
    float start[3], inverse[3];
    float nearest;
} Ray;

static float heights[SIDE + 1][SIDE + 1];
static Triangle triangles[TRIANGLES];
static Node nodes[TRIANGLES];
static unsigned node_count;

static const Triangle *build_cell(int x, int z) {
    Triangle *pair = &triangles[2 * (z * SIDE + x)];
    for (int far = 0; far < 2; far++) {
        int step = far ? -1 : 1;
        float y = heights[z + far][x + far];
        pair[far] = (Triangle){{x + far, y, z + far},
                               {{step, heights[z + far][x + far + step] - y, 0},
                                {0, heights[z + far + step][x + far] - y, step}}};
    }
    return pair;
}

static const Node *build(int x, int z, int width, int depth) {
    Node *node = &nodes[node_count++];
    *node = (Node){.low = {x, -1, z}, .high = {x + width, 1, z + depth}};
    if (width > depth) {
        node->children[0] = build(x, z, width / 2, depth);
        node->children[1] = build(x + width / 2, z, width / 2, depth);
    } else if (depth > 1) {
        node->children[0] = build(x, z, width, depth / 2);
        node->children[1] = build(x, z + depth / 2, width, depth / 2);
    } else {
        node->pair = build_cell(x, z);
    }
    return node;
}

static bool crosses(const Ray *ray, const Node *node) {
    float enter = 0, leave = ray->nearest;
    for (int axis = 0; axis < 3; axis++) {
        float a = (node->low[axis] - ray->start[axis]) * ray->inverse[axis];
        float b = (node->high[axis] - ray->start[axis]) * ray->inverse[axis];
        float near = a < b ? a : b, far = a < b ? b : a;
        if (near > enter)
            enter = near;
        if (far < leave)
            leave = far;
    }
    return enter <= leave;
}

static void intersect(Ray *ray, const Triangle *triangle) {
    Vector p, q, offset;
    vector_cross(&p, &ray->direction, &triangle->edges[1]);
    float determinant = vector_dot(&triangle->edges[0], &p);
    if (__builtin_fabsf(determinant) < 1e-6f)
        return;
    vector_subtract(&offset, &ray->origin, &triangle->corner);
    float u = vector_dot(&offset, &p) / determinant;
    if (u < 0 || u > 1)
        return;
    vector_cross(&q, &offset, &triangle->edges[0]);
    float v = vector_dot(&ray->direction, &q) / determinant;
    float distance = vector_dot(&triangle->edges[1], &q) / determinant;
    if (v >= 0 && u + v <= 1 && distance > 0 && distance < ray->nearest)
        ray->nearest = distance;
}

static float cast(Vector origin, Vector direction) {
    Ray ray = {origin,
               direction,
               {origin.x, origin.y, origin.z},
               {1 / direction.x, 1 / direction.y, 1 / direction.z},
               100};
    const Node *stack[DEPTH];
    stack[0] = nodes;
    for (int top = 1; top;) {
        const Node *node = stack[--top];
        if (!crosses(&ray, node))
            continue;
        if (node->pair) {
            intersect(&ray, &node->pair[0]);
            intersect(&ray, &node->pair[1]);
        } else {
            stack[top++] = node->children[0];
            stack[top++] = node->children[1];
        }
    }
    return ray.nearest;
}

void workload_prepare(void) {
    for (int z = 0; z <= SIDE; z++)
        for (int x = 0; x <= SIDE; x++)
            heights[z][x] = random_signed();
    build(0, 0, SIDE, SIDE);
}

uint32_t workload_pass(void) {
    uint32_t sum = 0;
    for (unsigned i = 0; i < RAYS; i++) {
        Vector origin, direction;
        vector_random(&origin, SIDE * 0.5f);
        vector_random(&direction, 1);
        sum = digest_float(sum, cast((Vector){origin.x + SIDE * 0.5f, 3, origin.z + SIDE * 0.5f},
                                     (Vector){direction.x + 1e-6f, -0.5f, direction.z + 1e-6f}));
    }
    return sum;
}
