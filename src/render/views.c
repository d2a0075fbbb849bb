/* Shots are replayed in the main lane, and a second eye's in the second. A shot that is drawn at
 * several moments starts from the same targets each time, in the draft lane, and only its last
 * picture is kept: so trails fade at the game's rate, not the display's. */
#include "render/booth.h"

void render_booth_create(Renderer *renderer) {
    RenderBooth *booth = renderer->booth = alloc_zeroed(1, sizeof *booth);
    for (unsigned i = 0; i < 2; i++) {
        booth->hud[i] = frame_image_create(i ? FRAME_IMAGE_DEPTH : FRAME_IMAGE_COLOR, 1, 1, 1);
        booth->probe[i] = frame_image_create(booth->hud[i]->kind, 1, 1, 1);
    }
    booth->moment = INFINITY;
}

void render_booth_destroy(Renderer *renderer) {
    RenderBooth *booth = renderer->booth;
    frame_reel_clear(&booth->reel);
    frame_pose_release(&booth->pose);
    frame_image_release(booth->picture);
    frame_image_release(booth->next.image);
    for (unsigned i = 0; i < 2; i++) {
        frame_image_release(booth->hud[i]);
        frame_image_release(booth->probe[i]);
    }
    free(booth->changes.items);
    free(booth);
}

void render_gather_shots(Renderer *renderer, const FrameRules *rules) {
    renderer->booth->for_eyes = true;
    render_set_rules(renderer, rules);
}

void render_set_rules(Renderer *renderer, const FrameRules *rules) {
    renderer->booth->reel.rules = rules;
}

const FrameShot *render_shot(const Renderer *renderer) {
    return renderer->booth->reel.shot;
}

bool render_is_stale(const Renderer *renderer) {
    return renderer->booth->stale;
}

static bool begin(Replay *replay, FrameImage *const others[2], Error *error) {
    const FramePose *pose = &replay->renderer->booth->pose;
    return render_replay_begin(replay, pose->pieces.items, pose->pieces.count, others, error);
}

static const FrameChange *changes_for(RenderBooth *booth, const FrameLook *look, float phase) {
    array_reserve(&booth->changes, booth->reel.shot->draws.count);
    frame_look(booth->reel.shot, look, phase, booth->changes.items);
    return booth->changes.items;
}

/* As recorded, at the size of the last picture. */
static bool replay_plainly(Renderer *renderer, const FramePiece *pieces, size_t count,
                           RenderLane lane, Error *error) {
    const float *scale = renderer->booth->job.scale;
    RenderJob job = render_job(renderer, lane, scale[0] ?: 1, scale[1] ?: 1);
    Replay replay = {.renderer = renderer};
    bool done = render_replay_begin(&replay, pieces, count, (FrameImage *[2]){0}, error) &&
                render_replay_passes(&replay, &job, error);
    return render_replay_end(&replay, done, error);
}

/* Later shots may need what one that was never shown left in its targets. */
static bool settle(Renderer *renderer, const FrameShot *shot, Error *error) {
    RenderBooth *booth = renderer->booth;
    bool replays = shot && !booth->drawn;
    if (booth->drafted)
        render_lane_fork(renderer, RENDER_LANE_MAIN, RENDER_LANE_DRAFT);
    booth->drawn = booth->drafted = false;
    booth->paired &= !replays;
    return !replays || replay_plainly(renderer, shot->pieces.items, shot->pieces.count,
                                      RENDER_LANE_MAIN, error);
}

bool render_booth_catch_up(Renderer *renderer, RenderLane *lane, Error *error) {
    const RenderBooth *booth = renderer->booth;
    const FrameReel *reel = &booth->reel;
    *lane = booth->rolling ? RENDER_LANE_AHEAD : RENDER_LANE_MAIN;
    if (!booth->rolling)
        return true;
    render_lane_fork(renderer, *lane, booth->drafted ? RENDER_LANE_DRAFT : RENDER_LANE_MAIN);
    return (!reel->shot || booth->drawn ||
            replay_plainly(renderer, reel->shot->pieces.items, reel->shot->pieces.count, *lane,
                           error)) &&
           replay_plainly(renderer, reel->waiting.items, reel->waiting.count, *lane, error);
}

bool render_booth_add(Renderer *renderer, const Frame *frame, Error *error) {
    RenderBooth *booth = renderer->booth;
    booth->reel.deforms = renderer->quality.interpolates && !booth->for_eyes;
    FrameNews news = frame_reel_add(&booth->reel, frame);
    booth->rolling = true;
    booth->ahead = false;
    booth->stale |= news || frame->picture != booth->picture;
    frame_image_release(booth->picture);
    booth->picture = frame_image_retain(frame->picture);
    if (news == FRAME_NEWS_SCAN_OUT && !booth->drafted)
        booth->drawn = false;
    return news != FRAME_NEWS_SHOT || settle(renderer, booth->reel.before, error);
}

bool render_booth_stop(Renderer *renderer, Error *error) {
    RenderBooth *booth = renderer->booth;
    frame_reel_flush(&booth->reel);
    bool done =
        settle(renderer, booth->reel.before, error) && settle(renderer, booth->reel.shot, error);
    frame_reel_clear(&booth->reel);
    render_lane_fork(renderer, RENDER_LANE_DRAFT, RENDER_LANE_NONE);
    booth->rolling = false;
    return done;
}

/* Rounded down, so that the picture is no larger than was asked. */
static RenderJob job_for(const Renderer *renderer, RenderLane lane, VkExtent2D size,
                         FrameRect own) {
    const float below = 0.499F / RENDER_SCALE_STEPS;
    return render_job(renderer, lane, (float)size.width / (float)own.width - below,
                      (float)size.height / (float)own.height - below);
}

static bool draw_view(Replay *replay, const RenderViews *views, unsigned side, RenderLane lane,
                      float phase, RenderShown *shown, Error *error) {
    Renderer *renderer = replay->renderer;
    RenderBooth *booth = renderer->booth;
    const FrameShot *shot = booth->reel.shot;
    const FrameLook *look = &views->looks[side];
    bool world = look->kind == FRAME_LOOK_WORLD;
    FrameImage *image = world ? shot->stage : booth->picture;
    FrameRect own = world   ? shot->area
                    : image ? (FrameRect){0, 0, (int)image->width, (int)image->height}
                            : (FrameRect){0, 0, (int)views->size.width, (int)views->size.height};
    RenderJob job = booth->job = job_for(renderer, lane, views->size, own);
    job.changes = changes_for(booth, look, phase);
    job.cutaway = look->cutaway;
    job.lens = views->lenses[side];
    job.eye = &look->eye;
    job.area = shot->area;
    render_show(renderer, shown, image, side ? RENDER_LANE_SECOND_DRAFT : RENDER_LANE_DRAFT, &job);
    if (world) {
        shown->filters = booth->picture ? booth->picture->filters : (FrameFilters){0};
        shown->part[0] = (float)own.width / (float)image->width;
        shown->part[1] = (float)own.height / (float)image->height;
        shown->aspect = (look->eye.right - look->eye.left) / (look->eye.up - look->eye.down);
    } else if (look->widening && shot->has_scene) {
        shown->aspect *= 1 + look->widening;
    }
    return render_replay_passes(replay, &job, error);
}

/* The renderer's own targets, in a lane that shares with no other. */
static bool own_surfaces(Replay *replay, FrameImage *const images[2], VkExtent2D size,
                         RenderSurface *surfaces[2], Error *error) {
    size_t unused = 0;
    for (unsigned i = 0; i < 2; i++) {
        if (!render_image_prepare(replay->renderer, replay->batch, images[i], &unused, error))
            return false;
        surfaces[i] =
            render_image_write(replay->renderer, replay->batch, images[i], RENDER_LANE_SCRATCH,
                               (RenderShape){size.width, size.height, 1}, error);
        if (!surfaces[i])
            return false;
    }
    return true;
}

static bool draw_hud(Replay *replay, VkExtent2D size, Error *error) {
    Renderer *renderer = replay->renderer;
    RenderBooth *booth = renderer->booth;
    RenderJob job = {RENDER_LANE_MAIN, RENDER_ENHANCED | RENDER_COVERAGE,
                     .changes = changes_for(booth, &(FrameLook){.kind = FRAME_LOOK_HUD}, 1)};
    RenderSurface *surfaces[2];
    render_show(renderer, &renderer->shown[RENDER_HUD], booth->hud[0], RENDER_LANE_SCRATCH,
                &(RenderJob){0});
    return own_surfaces(replay, booth->hud, size, surfaces, error) &&
           render_replay_into(replay, &job, surfaces[0], surfaces[1], booth->reel.shot->area,
                              error);
}

static bool draw_shot(Renderer *renderer, const RenderViews *views, float phase, bool drafts,
                      Error *error) {
    RenderBooth *booth = renderer->booth;
    const FrameShot *shot = booth->reel.shot;
    bool paired = views->count > 1;
    render_lane_fork(renderer, RENDER_LANE_DRAFT, drafts ? RENDER_LANE_MAIN : RENDER_LANE_NONE);
    render_lane_fork(renderer, RENDER_LANE_SECOND_DRAFT, RENDER_LANE_NONE);
    if (paired != booth->paired)
        render_lane_fork(renderer, RENDER_LANE_SECOND,
                         paired ? RENDER_LANE_MAIN : RENDER_LANE_NONE);
    frame_pose(&booth->pose, shot, phase, views->head, false);
    Replay replay = {.renderer = renderer};
    bool done =
        begin(&replay, (FrameImage *[]){booth->picture, NULL}, error) &&
        (booth->ahead || draw_view(&replay, views, 0, drafts ? RENDER_LANE_DRAFT : RENDER_LANE_MAIN,
                                   phase, &renderer->shown[0], error)) &&
        (!paired ||
         draw_view(&replay, views, 1, RENDER_LANE_SECOND, phase, &renderer->shown[1], error)) &&
        (!views->hud_size.width || !shot->stage || draw_hud(&replay, views->hud_size, error));
    if (booth->ahead) {
        RenderShown last = renderer->shown[0];
        renderer->shown[0] = booth->next;
        booth->next = last;
        booth->ahead = false;
    }
    if (!drafts)
        render_lane_fork(renderer, RENDER_LANE_DRAFT, RENDER_LANE_MAIN);
    if (paired)
        render_lane_fork(renderer, RENDER_LANE_SECOND_DRAFT, RENDER_LANE_SECOND);
    booth->paired = paired;
    booth->drafted = drafts;
    booth->drawn = true;
    booth->stale = false;
    booth->phase = phase;
    return render_replay_end(&replay, done, error);
}

bool render_views(Renderer *renderer, const RenderViews *views, Error *error) {
    renderer->shown_eyes = views->count;
    render_show(renderer, &renderer->shown[RENDER_HUD], NULL, RENDER_LANE_NONE, NULL);
    return !render_shot(renderer) || draw_shot(renderer, views, 1, false, error);
}

/* The second lane must have its own history by then, or it would start from this view's. */
bool render_view_ahead(Renderer *renderer, const RenderViews *views, Error *error) {
    RenderBooth *booth = renderer->booth;
    if (!booth->paired || !booth->reel.shot)
        return true;
    frame_pose(&booth->pose, booth->reel.shot, 1, views->head, false);
    Replay replay = {.renderer = renderer};
    booth->ahead = booth->drawn = true;
    bool done = begin(&replay, (FrameImage *[]){booth->picture, NULL}, error) &&
                draw_view(&replay, views, 0, RENDER_LANE_MAIN, 1, &booth->next, error);
    return render_replay_end(&replay, done, error);
}

/* A picture that comes a little early starts a little before the last one's place. */
float render_booth_phase(const Renderer *renderer) {
    const RenderBooth *booth = renderer->booth;
    const FrameShot *shot = booth->reel.shot;
    if (!shot || !renderer->quality.interpolates || shot->cut)
        return 1;
    return glm_clamp(((float)booth->reel.age + booth->moment) / (float)shot->retraces, -0.5F, 1);
}

bool render_set_moment(Renderer *renderer, float retraces) {
    RenderBooth *booth = renderer->booth;
    booth->moment = retraces;
    return booth->rolling && !booth->for_eyes && render_booth_phase(renderer) != booth->phase;
}

bool render_booth_update(Renderer *renderer, Error *error) {
    RenderBooth *booth = renderer->booth;
    const FrameShot *shot = booth->reel.shot;
    float phase = render_booth_phase(renderer);
    if (booth->for_eyes || !shot || (!booth->stale && phase == booth->phase))
        return true;
    FrameLook look = {.widening = frame_shot_widens(shot) ? renderer->quality.widening : 0};
    const FrameImage *picture = booth->picture ? booth->picture : renderer->blank;
    float scale = render_scale(renderer, picture);
    RenderViews views = {
        1, &look,
        .size = {(uint32_t)ceilf((float)picture->width * scale * (1 + look.widening)),
                 (uint32_t)ceilf((float)picture->height * scale)}};
    return draw_shot(renderer, &views, phase, renderer->quality.interpolates, error);
}

static bool draw_solids(Replay *replay, const FrameLook *look, const RenderSurface *color,
                        const RenderSurface *depth, FrameRect area, Error *error) {
    RenderJob job = {RENDER_LANE_MAIN, RENDER_ENHANCED | RENDER_MOTION,
                     .changes = changes_for(replay->renderer->booth, look, 1)};
    return render_replay_into(replay, &job, color, depth, area, error);
}

bool render_motion(Renderer *renderer, const FrameLook looks[2], const RenderMotion outputs[2],
                   Error *error) {
    const FrameShot *shot = render_shot(renderer);
    frame_pose(&renderer->booth->pose, shot, 1, NULL, true);
    Replay replay = {.renderer = renderer};
    RenderSurface motion, depth;
    bool done = begin(&replay, (FrameImage *[2]){0}, error);
    for (unsigned side = 0; done && side < 2; side++)
        done =
            render_output_surface(renderer, replay.batch, &outputs[side].vectors, &motion, error) &&
            render_output_surface(renderer, replay.batch, &outputs[side].depth, &depth, error) &&
            draw_solids(&replay, &looks[side], &motion, &depth, shot->area, error);
    return render_replay_end(&replay, done, error);
}

bool render_depths(Renderer *renderer, FrameDepths *depths, Error *error) {
    RenderBooth *booth = renderer->booth;
    const FrameShot *shot = booth->reel.shot;
    const FrameView *view = &shot->cameras.items[shot->main].view;
    const FrameRect area = {(int)view->x, (int)view->y, (int)ceilf(view->width),
                            (int)ceilf(view->height)};
    const VkExtent2D size = {FRAME_DEPTHS_WIDTH, FRAME_DEPTHS_HEIGHT};
    /* The game's own near plane, where its z is w. */
    FrameLook look = {FRAME_LOOK_SCREEN_SOLIDS,
                      .near = fabsf(shot->lens.depth[1] / (1 - shot->lens.depth[0]))};
    frame_pose(&booth->pose, shot, 1, NULL, false);
    Replay replay = {.renderer = renderer};
    RenderSurface *surfaces[2];
    bool done = begin(&replay, (FrameImage *[2]){0}, error) &&
                own_surfaces(&replay, booth->probe, size, surfaces, error) &&
                draw_solids(&replay, &look, surfaces[0], surfaces[1], area, error);
    if (!render_replay_end(&replay, done, error) ||
        !render_read_back(renderer, booth->probe[1], RENDER_LANE_SCRATCH,
                          (RenderShape){size.width, size.height, 1}, (uint8_t *)depths->w, error))
        return false;
    for (unsigned y = 0; y < size.height; y++)
        for (unsigned x = 0; x < size.width; x++)
            depths->w[y][x] = depths->w[y][x] > 0 ? look.near / depths->w[y][x] : INFINITY;
    return true;
}
