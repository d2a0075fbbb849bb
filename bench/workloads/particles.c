/* Sparks that orbit and bounce off a planet, and a cloth held together by constraints. */
#include "workload.h"

enum { SPARKS = 3000, CLOTH = 20, RELAXATIONS = 3 };

const unsigned workload_passes = 1024;

typedef struct Spark {
    Vector position, velocity;
    float life;
    uint8_t alpha;
} Spark;

typedef struct Knot {
    Vector position, previous;
} Knot;

static Spark sparks[SPARKS];
static Knot cloth[CLOTH][CLOTH];

static void emit(Spark *spark) {
    spark->position = (Vector){0, 6, 0};
    vector_random(&spark->velocity, 0.3f);
    spark->life = 0.75f + 0.25f * random_signed();
}

static void fly(Spark *spark) {
    const float radius = 5, drag = 0.995f;
    Vector *p = &spark->position, *v = &spark->velocity;
    float squared = p->x * p->x + p->y * p->y + p->z * p->z;
    float pull = -0.05f / squared, outward = p->x * v->x + p->y * v->y + p->z * v->z;
    if (squared < radius * radius && outward < 0)
        pull -= 1.6f * outward / squared;
    *v = (Vector){v->x * drag + p->x * pull, v->y * drag + p->y * pull, v->z * drag + p->z * pull};
    *p = (Vector){p->x + v->x, p->y + v->y, p->z + v->z};
    spark->life -= 1.0f / 128;
    if (spark->life <= 0)
        emit(spark);
    spark->alpha = (uint8_t)(spark->life * 255);
}

static void swing(Knot *knot, const Vector *force) {
    Vector velocity;
    vector_subtract(&velocity, &knot->position, &knot->previous);
    knot->previous = knot->position;
    vector_add_scaled(&knot->position, &velocity, 0.98f);
    vector_add_scaled(&knot->position, force, 0.01f);
}

static void relax(Vector *a, Vector *b) {
    Vector gap = {b->x - a->x, b->y - a->y, b->z - a->z};
    float error = 0.5f - 0.5f / square_root(gap.x * gap.x + gap.y * gap.y + gap.z * gap.z + 1e-6f);
    vector_add_scaled(a, &gap, error);
    vector_add_scaled(b, &gap, -error);
}

static void step_cloth(void) {
    Vector force;
    vector_random(&force, 1);
    force.y = -1;
    for (int y = 1; y < CLOTH; y++)
        for (int x = 0; x < CLOTH; x++)
            swing(&cloth[y][x], &force);
    for (int round = 0; round < RELAXATIONS; round++) {
        for (int x = 0; x < CLOTH; x++) {
            cloth[0][x].position = cloth[0][x].previous;
            for (int y = 1; y < CLOTH; y++) {
                relax(&cloth[y - 1][x].position, &cloth[y][x].position);
                if (x)
                    relax(&cloth[y][x - 1].position, &cloth[y][x].position);
            }
        }
    }
}

void workload_prepare(void) {
    for (int i = 0; i < SPARKS; i++)
        emit(&sparks[i]);
    for (int y = 0; y < CLOTH; y++)
        for (int x = 0; x < CLOTH; x++)
            cloth[y][x] = (Knot){{x, 0, y}, {x, 0, y}};
}

uint32_t workload_pass(void) {
    uint32_t sum = 0;
    for (int i = 0; i < SPARKS; i++) {
        fly(&sparks[i]);
        sum += sparks[i].alpha;
    }
    step_cloth();
    sum = digest_vector(sum, &sparks[random_below(SPARKS)].position);
    return digest_vector(sum, &cloth[CLOTH - 1][CLOTH / 2].position);
}
