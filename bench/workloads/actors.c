/* A linked list of actors that think, move and send each other messages through virtual calls. */
#include "workload.h"

enum { ACTORS = 400, STEPS = 20, FULL_HEALTH = 100 };

const unsigned workload_passes = 640;

typedef enum Message { MESSAGE_HIT, MESSAGE_HEAL, MESSAGE_ALERT } Message;
typedef struct Actor Actor;

typedef struct ActorClass {
    void (*think)(Actor *self);
    void (*move)(Actor *self);
    bool (*receive)(Actor *self, Actor *sender, Message message);
    float (*radius)(const Actor *self);
} ActorClass;

struct Actor {
    const ActorClass *class;
    Actor *next, *target;
    Vector position, velocity;
    int16_t health, timer;
    bool alert;
    uint32_t score;
};

static Actor actors[ACTORS];

static bool touches(const Actor *a, const Actor *b) {
    Vector gap;
    vector_subtract(&gap, &a->position, &b->position);
    float reach = a->class->radius(a) + b->class->radius(b);
    return vector_dot(&gap, &gap) < reach * reach;
}

static void send(Actor *self, Message message) {
    self->score += self->target->class->receive(self->target, self, message);
    self->target = &actors[random_below(ACTORS)];
}

static void think_hunter(Actor *self) {
    if (touches(self, self->target)) {
        send(self, MESSAGE_HIT);
        return;
    }
    vector_subtract(&self->velocity, &self->target->position, &self->position);
    vector_normalise(&self->velocity);
}

static void think_wanderer(Actor *self) {
    if (--self->timer > 0)
        return;
    self->timer = 5 + random_below(20);
    vector_random(&self->velocity, self->alert ? 1 : 0.25f);
    if (self->alert)
        send(self, MESSAGE_ALERT);
    self->alert = false;
}

static void think_pickup(Actor *self) {
    if (self->timer++ % 4 == 0 && self->target->health < FULL_HEALTH)
        send(self, MESSAGE_HEAL);
}

static void move_flying(Actor *self) {
    vector_add_scaled(&self->position, &self->velocity, 0.5f);
}

static void move_walking(Actor *self) {
    self->velocity.y -= 0.1f;
    move_flying(self);
    if (self->position.y < 0)
        self->position.y = self->velocity.y = 0;
}

static void move_bobbing(Actor *self) {
    self->position.y += self->timer & 16 ? 0.125f : -0.125f;
}

static bool receive_living(Actor *self, Actor *sender, Message message) {
    switch (message) {
    case MESSAGE_HIT: self->health -= 30; break;
    case MESSAGE_HEAL: self->health += 5; break;
    case MESSAGE_ALERT: self->target = sender; break;
    }
    self->alert = true;
    if (self->health > 0)
        return false;
    self->health = FULL_HEALTH;
    vector_random(&self->position, 30);
    return true;
}

static bool receive_pickup(Actor *self, Actor *sender, Message message) {
    sender->score += self->timer & 3;
    return message == MESSAGE_HIT;
}

static float radius_living(const Actor *self) {
    return 1 + self->health * 0.02f;
}

static float radius_pickup(const Actor *self) {
    return self->timer & 8 ? 1.5f : 1;
}

void workload_prepare(void) {
    static const ActorClass classes[] = {
        {think_hunter, move_flying, receive_living, radius_living},
        {think_wanderer, move_walking, receive_living, radius_living},
        {think_wanderer, move_flying, receive_living, radius_living},
        {think_pickup, move_bobbing, receive_pickup, radius_pickup},
    };
    for (unsigned i = 0; i < ACTORS; i++) {
        Actor *actor = &actors[i];
        actor->class = &classes[random_below(COUNT(classes))];
        actor->next = i + 1 < ACTORS ? actor + 1 : NULL;
        actor->target = &actors[random_below(ACTORS)];
        actor->health = FULL_HEALTH;
        vector_random(&actor->position, 30);
    }
}

uint32_t workload_pass(void) {
    for (unsigned step = 0; step < STEPS; step++) {
        for (Actor *actor = actors; actor; actor = actor->next) {
            actor->class->think(actor);
            actor->class->move(actor);
        }
    }
    uint32_t sum = 0;
    for (const Actor *actor = actors; actor; actor = actor->next)
        sum = digest_vector(digest(sum, actor->score), &actor->position);
    return sum;
}
