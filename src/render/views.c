/* Shots are replayed in the main lane, and a second eye's in the second. A shot that is drawn at
 * several moments starts from the same targets each time, in the draft lane, and only its last
 * picture is kept: so trails fade at the game's rate, not the display's. */
#include "render/studio.h"

void render_studio_create(Renderer *renderer) {
    RenderStudio *studio = renderer->studio = alloc_zeroed(1, sizeof *studio);
    for (unsigned i = 0; i < 2; i++) {
        studio->hud[i] = frame_image_create(i ? FRAME_IMAGE_DEPTH : FRAME_IMAGE_COLOR, 1, 1, 1);
        studio->probe[i] = frame_image_create(studio->hud[i]->kind, 1, 1, 1);
    }
    studio->moment = INFINITY;
}

void render_studio_destroy(Renderer *renderer) {
    RenderStudio *studio = renderer->studio;
    frame_reel_clear(&studio->reel);
    frame_pose_release(&studio->pose);
    frame_image_release(studio->picture);
    for (unsigned i = 0; i < 2; i++) {
        frame_image_release(studio->hud[i]);
        frame_image_release(studio->probe[i]);
    }
    free(studio->changes.items);
    free(studio);
}

void render_gather_shots(Renderer *renderer, const FrameRules *rules) {
    renderer->studio->for_eyes = true;
    render_set_rules(renderer, rules);
}

void render_set_rules(Renderer *renderer, const FrameRules *rules) {
    renderer->studio->reel.rules = rules;
}

const FrameShot *render_shot(const Renderer *renderer) {
    return renderer->studio->reel.shot;
}

bool render_is_stale(const Renderer *renderer) {
    return renderer->studio->stale;
}

static bool begin(Replay *replay, FrameImage *const others[2], Error *error) {
    const FramePose *pose = &replay->renderer->studio->pose;
    return render_replay_begin(replay, pose->pieces.items, pose->pieces.count, others, error);
}

static const FrameChange *changes_for(RenderStudio *studio, const FrameLook *look, float phase) {
    array_reserve(&studio->changes, studio->reel.shot->draws.count);
    frame_look(studio->reel.shot, look, phase, studio->changes.items);
    return studio->changes.items;
}

/* Later shots may need what one that was never shown left in its targets. */
static bool settle(Renderer *renderer, const FrameShot *shot, Error *error) {
    RenderStudio *studio = renderer->studio;
    bool replays = shot && !studio->drawn;
    if (studio->drafted)
        render_lane_fork(renderer, RENDER_LANE_MAIN, RENDER_LANE_DRAFT);
    studio->drawn = studio->drafted = false;
    if (!replays)
        return true;
    RenderJob job = render_job(renderer, RENDER_LANE_MAIN, studio->job.scale[0] ?: 1,
                               studio->job.scale[1] ?: 1);
    Replay replay = {.renderer = renderer};
    studio->paired = false;
    bool done = render_replay_begin(&replay, shot->pieces.items, shot->pieces.count,
                                    (FrameImage *[2]){0}, error) &&
                render_replay_passes(&replay, &job, error);
    return render_replay_end(&replay, done, error);
}

bool render_studio_add(Renderer *renderer, const Frame *frame, Error *error) {
    RenderStudio *studio = renderer->studio;
    FrameNews news = frame_reel_add(&studio->reel, frame);
    studio->rolling = true;
    studio->stale |= news || frame->picture != studio->picture;
    frame_image_release(studio->picture);
    studio->picture = frame_image_retain(frame->picture);
    if (news == FRAME_NEWS_SCAN_OUT && !studio->drafted)
        studio->drawn = false;
    return news != FRAME_NEWS_SHOT || settle(renderer, studio->reel.before, error);
}

bool render_studio_stop(Renderer *renderer, Error *error) {
    RenderStudio *studio = renderer->studio;
    frame_reel_flush(&studio->reel);
    bool done =
        settle(renderer, studio->reel.before, error) && settle(renderer, studio->reel.shot, error);
    frame_reel_clear(&studio->reel);
    render_lane_fork(renderer, RENDER_LANE_DRAFT, RENDER_LANE_NONE);
    studio->rolling = false;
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
                      float phase, Error *error) {
    Renderer *renderer = replay->renderer;
    RenderStudio *studio = renderer->studio;
    const FrameShot *shot = studio->reel.shot;
    const FrameLook *look = &views->looks[side];
    bool world = look->kind == FRAME_LOOK_WORLD;
    FrameImage *image = world ? shot->stage : studio->picture;
    FrameRect own = world   ? shot->area
                    : image ? (FrameRect){0, 0, (int)image->width, (int)image->height}
                            : (FrameRect){0, 0, (int)views->size.width, (int)views->size.height};
    RenderJob job = studio->job = job_for(renderer, lane, views->size, own);
    job.changes = changes_for(studio, look, phase);
    job.cutaway = look->cutaway;
    job.lens = views->lenses[side];
    job.eye = &look->eye;
    job.area = shot->area;
    RenderShown *shown = &renderer->shown[side];
    render_show(renderer, shown, image, side ? RENDER_LANE_SECOND_DRAFT : RENDER_LANE_DRAFT, &job);
    if (world) {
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
    for (unsigned i = 0; i < 2; i++)
        if (!render_image_prepare(replay->renderer, replay->batch, images[i], &unused, error) ||
            !(surfaces[i] = render_image_write(replay->renderer, replay->batch, images[i],
                                               RENDER_LANE_SCRATCH,
                                               (RenderShape){size.width, size.height, 1}, error)))
            return false;
    return true;
}

static bool draw_hud(Replay *replay, VkExtent2D size, Error *error) {
    Renderer *renderer = replay->renderer;
    RenderStudio *studio = renderer->studio;
    RenderJob job = {RENDER_LANE_MAIN, RENDER_ENHANCED | RENDER_COVERAGE,
                     .changes = changes_for(studio, &(FrameLook){.kind = FRAME_LOOK_HUD}, 1)};
    RenderSurface *surfaces[2];
    render_show(renderer, &renderer->shown[RENDER_HUD], studio->hud[0], RENDER_LANE_SCRATCH,
                &(RenderJob){0});
    return own_surfaces(replay, studio->hud, size, surfaces, error) &&
           render_replay_into(replay, &job, surfaces[0], surfaces[1], studio->reel.shot->area,
                              error);
}

static bool draw_shot(Renderer *renderer, const RenderViews *views, float phase, bool drafts,
                      Error *error) {
    RenderStudio *studio = renderer->studio;
    const FrameShot *shot = studio->reel.shot;
    bool paired = views->count > 1;
    render_lane_fork(renderer, RENDER_LANE_DRAFT, drafts ? RENDER_LANE_MAIN : RENDER_LANE_NONE);
    render_lane_fork(renderer, RENDER_LANE_SECOND_DRAFT, RENDER_LANE_NONE);
    if (paired != studio->paired)
        render_lane_fork(renderer, RENDER_LANE_SECOND,
                         paired ? RENDER_LANE_MAIN : RENDER_LANE_NONE);
    frame_pose(&studio->pose, shot, phase, views->head, false);
    Replay replay = {.renderer = renderer};
    bool done =
        begin(&replay, (FrameImage *[]){studio->picture, NULL}, error) &&
        draw_view(&replay, views, 0, drafts ? RENDER_LANE_DRAFT : RENDER_LANE_MAIN, phase, error) &&
        (!paired || draw_view(&replay, views, 1, RENDER_LANE_SECOND, phase, error)) &&
        (!views->hud_size.width || !shot->stage || draw_hud(&replay, views->hud_size, error));
    if (!drafts)
        render_lane_fork(renderer, RENDER_LANE_DRAFT, RENDER_LANE_MAIN);
    if (paired)
        render_lane_fork(renderer, RENDER_LANE_SECOND_DRAFT, RENDER_LANE_SECOND);
    studio->paired = paired;
    studio->drafted = drafts;
    studio->drawn = true;
    studio->stale = false;
    studio->phase = phase;
    return render_replay_end(&replay, done, error);
}

bool render_views(Renderer *renderer, const RenderViews *views, Error *error) {
    renderer->shown_eyes = views->count;
    render_show(renderer, &renderer->shown[RENDER_HUD], NULL, RENDER_LANE_NONE, NULL);
    return !render_shot(renderer) || draw_shot(renderer, views, 1, false, error);
}

/* A picture that comes a little early starts a little before the last one's place. */
float render_studio_phase(const Renderer *renderer) {
    const RenderStudio *studio = renderer->studio;
    const FrameShot *shot = studio->reel.shot;
    if (!shot || !renderer->quality.interpolates || shot->cut)
        return 1;
    return glm_clamp(((float)studio->reel.age + studio->moment) / (float)shot->retraces, -0.5F, 1);
}

bool render_set_moment(Renderer *renderer, float retraces) {
    RenderStudio *studio = renderer->studio;
    studio->moment = retraces;
    return studio->rolling && !studio->for_eyes && render_studio_phase(renderer) != studio->phase;
}

bool render_studio_update(Renderer *renderer, Error *error) {
    RenderStudio *studio = renderer->studio;
    const FrameShot *shot = studio->reel.shot;
    float phase = render_studio_phase(renderer);
    if (studio->for_eyes || !shot || (!studio->stale && phase == studio->phase))
        return true;
    FrameLook look = {.widening = shot->has_scene ? renderer->quality.widening : 0};
    const FrameImage *picture = studio->picture ? studio->picture : renderer->blank;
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
                     .changes = changes_for(replay->renderer->studio, look, 1)};
    return render_replay_into(replay, &job, color, depth, area, error);
}

bool render_motion(Renderer *renderer, const FrameLook *look, const RenderOutput *motion,
                   const RenderOutput *depth, Error *error) {
    const FrameShot *shot = render_shot(renderer);
    frame_pose(&renderer->studio->pose, shot, 1, NULL, true);
    Replay replay = {.renderer = renderer};
    RenderSurface surfaces[2];
    bool done = begin(&replay, (FrameImage *[2]){0}, error) &&
                render_output_surface(renderer, replay.batch, motion, &surfaces[0], error) &&
                render_output_surface(renderer, replay.batch, depth, &surfaces[1], error) &&
                draw_solids(&replay, look, &surfaces[0], &surfaces[1], shot->area, error);
    return render_replay_end(&replay, done, error);
}

bool render_depths(Renderer *renderer, FrameDepths *depths, Error *error) {
    RenderStudio *studio = renderer->studio;
    const FrameShot *shot = studio->reel.shot;
    const FrameView *view = &shot->cameras.items[shot->main].view;
    const FrameRect area = {(int)view->x, (int)view->y, (int)ceilf(view->width),
                            (int)ceilf(view->height)};
    const VkExtent2D size = {FRAME_DEPTHS_WIDTH, FRAME_DEPTHS_HEIGHT};
    /* The game's own near plane, where its z is w. */
    FrameLook look = {FRAME_LOOK_SCREEN_SOLIDS,
                      .near = fabsf(shot->lens.depth[1] / (1 - shot->lens.depth[0]))};
    frame_pose(&studio->pose, shot, 1, NULL, false);
    Replay replay = {.renderer = renderer};
    RenderSurface *surfaces[2];
    bool done = begin(&replay, (FrameImage *[2]){0}, error) &&
                own_surfaces(&replay, studio->probe, size, surfaces, error) &&
                draw_solids(&replay, &look, surfaces[0], surfaces[1], area, error);
    if (!render_replay_end(&replay, done, error) ||
        !render_read_back(renderer, studio->probe[1], RENDER_LANE_SCRATCH,
                          (RenderShape){size.width, size.height, 1}, (uint8_t *)depths->w, error))
        return false;
    for (unsigned y = 0; y < size.height; y++)
        for (unsigned x = 0; x < size.width; x++)
            depths->w[y][x] = depths->w[y][x] > 0 ? look.near / depths->w[y][x] : INFINITY;
    return true;
}
