/* Finds each object of a shot in the shot before, and from them the camera's motion and cuts. */
#include "base/map.h"
#include "frame/shot.h"

#include <xxhash.h>

enum {
    CANDIDATES = 12, /* For the camera's motion in one viewport. */
    NEIGHBOURS = 12, /* How far a copy of a mesh may move up or down the order of its kind. */
    LONGEST_GAP = 8, /* In retraces. Slower than this is no motion. */
};

/* The most that something moves in one shot: against its distance, and in its own axes. */
static const float furthest_step = 0.3F;
static const float furthest_turn = 0.8F;
static const float cosine_of_cut = 0.85F;

/* The items of the shot before that have one identity, in their order. */
typedef struct Group {
    uint32_t *items;
    uint32_t count;
    uint32_t asked; /* How many of this shot have had the same. */
} Group;

typedef struct Groups {
    Map by_identity;
    Group *all;
    uint32_t *items;
} Groups;

typedef uint64_t Identifier(const FrameShot *shot, size_t item);

/* Items whose identity is 0 are left out. */
static Groups make_groups(const FrameShot *shot, size_t count, Identifier *identity_of) {
    Groups groups = {.all = alloc_zeroed(count + 1, sizeof(Group)),
                     .items = alloc_zeroed(2 * count + 1, sizeof(uint32_t))};
    uint32_t *homes = groups.items + count, *next = groups.items;
    for (size_t i = 0; i < count; i++) {
        uint64_t identity = identity_of(shot, i);
        Group *group = identity ? map_get(&groups.by_identity, identity) : &groups.all[count];
        if (!group)
            map_put(&groups.by_identity, identity, group = &groups.all[i]);
        homes[i] = group - groups.all;
        group->asked++;
    }
    for (size_t i = 0; i < count; i++) {
        Group *group = &groups.all[homes[i]];
        if (!group->count) {
            group->items = next;
            next += group->asked;
            group->asked = 0;
        }
        group->items[group->count++] = i;
    }
    return groups;
}

static void release_groups(Groups *groups) {
    map_clear(&groups->by_identity, NULL);
    free(groups->all);
    free(groups->items);
}

typedef struct Pair {
    const Group *group; /* NULL if nothing is like it. */
    uint32_t place, earlier;
    float distance, weight;
} Pair;

typedef struct Matcher {
    FrameShot *shot;
    const FrameShot *before;
    Pair *pairs;          /* One for each matrix. */
    float found, missing; /* How much of the scene. */
} Matcher;

static bool moves(const FrameShotDraw *entry) {
    return entry->kind != FRAME_KIND_EFFECT && entry->marks.tag != FRAME_TAG_STILL;
}

/* A mesh has a key. Vertices that come loose are known by how they are drawn. The viewport keeps
 * the players of a split screen apart. */
static uint64_t identify(const FrameShotDraw *entry, uint64_t key) {
    const FrameDraw *draw = entry->draw;
    const FrameImage *texture = draw->material.textures[0];
    bool loose = !key && !entry->marks.tag;
    const uint64_t words[] = {key, entry->marks.tag, draw->role,
                              loose ? draw->material.shader->hash : 0,
                              loose && texture ? texture->id : 0};
    return XXH3_64bits_withSeed(words, sizeof words, XXH3_64bits(&draw->view.x, 4 * sizeof(float)));
}

static FrameCamera *region_of(const FrameShot *shot, const FrameShotDraw *entry) {
    return &shot->cameras.items[shot->cameras.items[entry->camera].region];
}

/* The length against which a step is measured. */
static float reach_of(const FrameDraw *draw, vec3s place) {
    const float(*rows)[4] = draw->view.projection;
    vec3s row = {{rows[0][0], rows[0][1], rows[0][2]}};
    if (!frame_role_has_depth(draw->role))
        return 1 / glms_vec3_norm(row);
    float w = rows[3][0] * place.x + rows[3][1] * place.y + rows[3][2] * place.z + rows[3][3];
    float x = glms_vec3_dot(row, place) + rows[0][3];
    return fmaxf(fabsf(w), fabsf(x) / glms_vec3_norm(row));
}

/* 1 is the most that passes for motion. */
static float difference(const mat4s *a, const mat4s *b, float reach) {
    float apart = 0, size = 0;
    for (unsigned i = 0; i < 3; i++) {
        apart += glms_vec4_distance2(a->col[i], b->col[i]);
        size += glms_vec4_norm2(a->col[i]);
    }
    float step = glms_vec4_distance(a->col[3], b->col[3]);
    return sqrtf(apart / (size + FLT_MIN)) / furthest_turn +
           step / ((reach + sqrtf(size) / 1024) * furthest_step + FLT_MIN);
}

static float reach_of_matrix(const FrameShot *shot, const FrameShotMatrix *matrix) {
    return reach_of(shot->draws.items[matrix->draw].draw, frame_origin(matrix->now));
}

/* Cameras are paired by their viewports and their order. */
static void match_cameras(FrameShot *shot, const FrameShot *before) {
    uint64_t taken = 0;
    array_each(camera, &shot->cameras) {
        for (unsigned i = 0; i < before->cameras.count; i++) {
            const FrameCamera *other = &before->cameras.items[i];
            if (taken >> i & 1 || other->role != camera->role || other->view.x != camera->view.x ||
                other->view.y != camera->view.y || other->view.width != camera->view.width)
                continue;
            mat4s now = frame_matrix_load(camera->view.projection, 4);
            mat4s earlier = frame_matrix_load(other->view.projection, 4);
            if (!(difference(&now, &earlier, INFINITY) < 0.5F))
                continue;
            taken |= 1ULL << i;
            memcpy(camera->earlier, other->view.projection, sizeof camera->earlier);
            camera->matched = true;
            break;
        }
    }
}

static uint64_t identify_matrix(const FrameShot *shot, size_t item) {
    const FrameShotMatrix *matrix = &shot->matrices.items[item];
    return moves(&shot->draws.items[matrix->draw]) ? matrix->identity : 0;
}

/* At first each is paired with the one that had its place among its kind. */
static void pair_by_order(Matcher *matcher, const Groups *groups) {
    const FrameShot *shot = matcher->shot;
    for (size_t i = 0; i < shot->matrices.count; i++) {
        const FrameShotDraw *entry = &shot->draws.items[shot->matrices.items[i].draw];
        Group *group = map_get(&groups->by_identity, identify_matrix(shot, i));
        Pair *pair = &matcher->pairs[i];
        if (frame_kind_is_solid(entry->kind))
            pair->weight = sqrtf((float)entry->draw->index_count / (float)entry->matrix_count);
        if (!group)
            continue;
        pair->group = group;
        pair->place = MIN(group->asked, group->count - 1);
        pair->earlier = group->items[pair->place];
        group->asked++;
    }
}

static bool votes(const Matcher *matcher, size_t i, const FrameCamera *region) {
    const FrameShot *shot = matcher->shot;
    const FrameShotMatrix *matrix = &shot->matrices.items[i];
    const FrameShotDraw *entry = &shot->draws.items[matrix->draw];
    /* Vertices in view space have the identity, whatever the camera does. */
    bool placed = matrix->now.m00 != 1 || matrix->now.m11 != 1 || matrix->now.m32 != 0;
    return matcher->pairs[i].group && entry->kind == FRAME_KIND_SCENE && placed &&
           region_of(shot, entry) == region;
}

static float support(const Matcher *matcher, const FrameCamera *region, mat4s drift,
                     unsigned *witnesses) {
    const FrameShot *shot = matcher->shot;
    float weight = 0;
    vec3s last = {{NAN}};
    *witnesses = 0;
    for (size_t i = 0; i < shot->matrices.count; i++) {
        if (!votes(matcher, i, region))
            continue;
        const FrameShotMatrix *matrix = &shot->matrices.items[i];
        mat4s expected = glms_mat4_mul(drift, matrix->now);
        const mat4s *earlier = &matcher->before->matrices.items[matcher->pairs[i].earlier].now;
        if (!(difference(&expected, earlier, reach_of_matrix(shot, matrix)) < 1e-3F))
            continue;
        weight += matcher->pairs[i].weight;
        *witnesses += !glms_vec3_eqv(last, frame_origin(matrix->now));
        last = frame_origin(matrix->now);
    }
    return weight;
}

static bool is_rigid(mat4s matrix) {
    for (unsigned i = 0; i < 3; i++)
        if (!(fabsf(glms_vec4_norm2(matrix.col[i]) - 1) < 0.01F))
            return false;
    return isfinite(glms_vec4_norm2(matrix.col[3]));
}

/* Most of a scene stands still, so the motion that most of it agrees on is the camera's. The
 * candidates are the heaviest object of each stretch of the list. */
static void vote(Matcher *matcher, FrameCamera *region) {
    FrameShot *shot = matcher->shot;
    size_t count = shot->matrices.count, stretch = count / CANDIDATES + 1;
    bool is_main = region - shot->cameras.items == shot->cameras.items[shot->main].region;
    float best = 0;
    for (size_t start = 0; start < count; start += stretch) {
        size_t chosen = count;
        for (size_t i = start; i < MIN(start + stretch, count); i++)
            if (votes(matcher, i, region) &&
                (chosen == count || matcher->pairs[i].weight > matcher->pairs[chosen].weight))
                chosen = i;
        if (chosen == count)
            continue;
        mat4s drift =
            glms_mat4_mul(matcher->before->matrices.items[matcher->pairs[chosen].earlier].now,
                          glms_mat4_inv(shot->matrices.items[chosen].now));
        unsigned witnesses = 0;
        float weight = is_rigid(drift) ? support(matcher, region, drift, &witnesses) : 0;
        if (weight <= best)
            continue;
        best = weight;
        region->drift = drift;
        if (is_main)
            shot->witnesses = witnesses;
    }
}

static void find_drifts(Matcher *matcher) {
    FrameShot *shot = matcher->shot;
    const FrameShot *before = matcher->before;
    uint64_t regions = 0;
    array_each(entry, &shot->draws) {
        if (entry->kind == FRAME_KIND_SCENE)
            regions |= 1ULL << shot->cameras.items[entry->camera].region;
    }
    for (unsigned i = 0; i < shot->cameras.count; i++)
        if (regions >> i & 1)
            vote(matcher, &shot->cameras.items[i]);
    if (!shot->has_scene || !before->has_scene)
        return;
    FrameCamera *main = &shot->cameras.items[shot->cameras.items[shot->main].region];
    mat4s told = glms_mat4_mul(frame_matrix_load(before->facts.camera, 3),
                               glms_mat4_inv(frame_matrix_load(shot->facts.camera, 3)));
    /* Memory may be a step ahead of the picture, so what is drawn has the first word. */
    if (shot->witnesses < FRAME_WITNESSED &&
        shot->facts.flags & before->facts.flags & FRAME_HAS_CAMERA && is_rigid(told) &&
        !shot->split) {
        main->drift = told;
        shot->witnesses = FRAME_WITNESSED;
    }
    mat4s back = glms_mat4_mul(glms_mat4_mul(before->lens.to_camera, main->drift),
                               glms_mat4_inv(shot->lens.to_camera));
    if (is_rigid(back))
        shot->motion = glms_mat4_inv(back);
    else
        shot->witnesses = 0;
}

/* Then with the nearest of its kind, whether it stands in the world or goes with the camera. */
static void pair_by_distance(Matcher *matcher, size_t i, float *claims) {
    const FrameShot *shot = matcher->shot;
    const FrameShotMatrix *matrix = &shot->matrices.items[i];
    Pair *pair = &matcher->pairs[i];
    float reach = reach_of_matrix(shot, matrix);
    pair->distance = INFINITY;
    for (int step = 0; step <= 2 * NEIGHBOURS && pair->distance > 1e-3F; step++) {
        uint32_t place = pair->place + (step & 1 ? (step + 1) / 2 : -step / 2);
        if (place >= pair->group->count)
            continue;
        uint32_t item = pair->group->items[place];
        const mat4s *earlier = &matcher->before->matrices.items[item].now;
        float distance = fminf(difference(&matrix->earlier, earlier, reach),
                               difference(&matrix->now, earlier, reach));
        if (distance < pair->distance) {
            pair->distance = distance;
            pair->earlier = item;
        }
    }
    claims[pair->earlier] = fminf(claims[pair->earlier], pair->distance);
}

/* What has no match, or one that another fits far better, is taken to have stood still. */
static void match_matrices(Matcher *matcher) {
    FrameShot *shot = matcher->shot;
    float *claims = alloc_zeroed(matcher->before->matrices.count + 1, sizeof *claims);
    for (size_t i = 0; i < matcher->before->matrices.count; i++)
        claims[i] = INFINITY;
    for (size_t i = 0; i < shot->matrices.count; i++) {
        FrameShotMatrix *matrix = &shot->matrices.items[i];
        const FrameShotDraw *entry = &shot->draws.items[matrix->draw];
        if (moves(entry) && frame_kind_is_solid(entry->kind))
            matrix->earlier = glms_mat4_mul(region_of(shot, entry)->drift, matrix->now);
        if (matcher->pairs[i].group)
            pair_by_distance(matcher, i, claims);
    }
    for (size_t i = 0; i < shot->matrices.count; i++) {
        const Pair *pair = &matcher->pairs[i];
        bool found = pair->group && pair->distance <= fminf(1, 2 * claims[pair->earlier] + 1e-3F);
        if (found)
            shot->matrices.items[i].earlier = matcher->before->matrices.items[pair->earlier].now;
        *(found ? &matcher->found : &matcher->missing) += pair->weight;
    }
    free(claims);
}

static uint64_t identify_vertices(const FrameShot *shot, size_t item) {
    const FrameShotDraw *entry = &shot->draws.items[item];
    const uint64_t words[] = {
        identify(entry, 0), entry->draw->material.shader->hash, entry->draw->vertex_count,
        entry->draw->index_count,
        entry->matrix_count ? shot->matrices.items[entry->first_matrix].identity : 0};
    return moves(entry) ? XXH3_64bits(words, sizeof words) : 0;
}

typedef enum Deformation { UNCHANGED, DEFORMED, UNRELATED } Deformation;

/* A mesh's vertices are measured against its own size, and those in view space against distance. */
static Deformation compare_vertices(const FrameShotDraw *entry, const uint8_t *now,
                                    const uint8_t *earlier) {
    const FrameDraw *draw = entry->draw;
    if (!memcmp(now, earlier, (size_t)draw->vertex_count * draw->material.shader->layout.stride))
        return UNCHANGED;
    vec3s first = frame_position(draw, now, 0);
    float size = 0, step = 0;
    for (uint32_t i = 0; i < draw->vertex_count; i++) {
        vec3s at = frame_position(draw, now, i);
        float moved = glms_vec3_distance2(at, frame_position(draw, earlier, i));
        float reach = entry->matrix_count ? 1 : reach_of(draw, at);
        size = fmaxf(size, entry->matrix_count ? glms_vec3_distance2(at, first) / 4 : 1);
        step = fmaxf(step, moved / (reach * reach));
    }
    return step == 0                                     ? UNCHANGED
           : step < size * furthest_step * furthest_step ? DEFORMED
                                                         : UNRELATED;
}

/* For what the CPU transforms or deforms. */
static void match_vertices(Matcher *matcher, bool deforms) {
    const FrameShot *shot = matcher->shot, *before = matcher->before;
    Groups groups = {0};
    array_each(entry, &shot->draws) {
        if (!moves(entry) || entry->draw->role != FRAME_ROLE_PERSPECTIVE ||
            !entry->draw->vertex_count || (entry->matrix_count && !deforms))
            continue;
        if (!groups.all)
            groups = make_groups(before, before->draws.count, identify_vertices);
        Group *group =
            map_get(&groups.by_identity, identify_vertices(shot, entry - shot->draws.items));
        Deformation deformation = UNRELATED;
        if (group && group->asked < group->count) {
            const uint8_t *earlier =
                frame_shot_vertices(before, &before->draws.items[group->items[group->asked++]]);
            deformation = compare_vertices(entry, frame_shot_vertices(shot, entry), earlier);
            entry->earlier_vertices = deformation == DEFORMED ? earlier : NULL;
        }
        if (!entry->matrix_count && frame_kind_is_solid(entry->kind))
            *(deformation == UNRELATED ? &matcher->missing : &matcher->found) +=
                sqrtf((float)entry->draw->index_count);
    }
    release_groups(&groups);
}

/* The distance of a typical object, by the mean of logarithms. */
static float typical_reach(const Matcher *matcher) {
    float sum = 0, total = FLT_MIN;
    for (size_t i = 0; i < matcher->shot->matrices.count; i++) {
        float reach = reach_of_matrix(matcher->shot, &matcher->shot->matrices.items[i]);
        float weight = isnormal(reach) ? matcher->pairs[i].weight : 0;
        sum += weight ? weight * logf(reach) : 0;
        total += weight;
    }
    return sum ? expf(sum / total) : INFINITY;
}

static bool is_cut(const Matcher *matcher) {
    const FrameShot *shot = matcher->shot;
    if (shot->facts.flags & FRAME_CUT || shot->retraces > LONGEST_GAP ||
        shot->has_scene != matcher->before->has_scene)
        return true;
    return shot->has_scene &&
           (matcher->missing > matcher->found || !shot->cameras.items[shot->main].matched ||
            shot->motion.m22 < cosine_of_cut || shot->motion.m11 < cosine_of_cut ||
            glms_vec3_norm(frame_origin(shot->motion)) > typical_reach(matcher) * furthest_step);
}

void frame_shot_match(FrameShot *shot, const FrameShot *before, bool deforms) {
    array_each(matrix, &shot->matrices) {
        matrix->identity = identify(&shot->draws.items[matrix->draw], matrix->identity);
    }
    if (!before || !before->stage || !shot->stage)
        return;
    Matcher matcher = {shot, before, .pairs = alloc_zeroed(shot->matrices.count + 1, sizeof(Pair))};
    Groups groups = make_groups(before, before->matrices.count, identify_matrix);
    match_cameras(shot, before);
    pair_by_order(&matcher, &groups);
    find_drifts(&matcher);
    match_matrices(&matcher);
    match_vertices(&matcher, deforms);
    shot->cut = is_cut(&matcher);
    release_groups(&groups);
    free(matcher.pairs);
}
