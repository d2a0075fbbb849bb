#include "present/openxr/eyes.h"

static const VkExtent2D largest_screen = {2048, 1152}, largest_hud = {1600, 900};
/* A display shows no more than this many times the runtime's size for an eye. */
static const float most_shown = 1.25F;
/* A flat picture has this many pixels each way for one of an eye's, as lenses magnify the middle.
 */
static const float flat_density = 2.5F;
enum { STEADY_SHOTS = 15 };

void eyes_start(Eyes *eyes, const Settings *settings, Session *session, Renderer *renderer,
                const VrProfile *profile) {
    *eyes = (Eyes){settings,
                   session,
                   renderer,
                   theatre_create(renderer, settings, profile),
                   render_timer_create(renderer),
                   .world_scale.scale = 1,
                   .screen_scale.scale = 1};
}

void eyes_free(Eyes *eyes) {
    if (!eyes->theatre)
        return;
    render_timer_destroy(eyes->timer);
    for (int side = 0; side < VR_SIDES; side++) {
        densities_free(&eyes->densities[side], eyes->renderer);
        chain_free(&eyes->world[side]);
        chain_free(&eyes->screen[side]);
        chain_free(&eyes->motion[side]);
        chain_free(&eyes->depth[side]);
    }
    chain_free(&eyes->hud);
    theatre_destroy(eyes->theatre);
}

/* Sizes */

static void bound_scale(VrResolution *scale, float least, float most, bool dynamic) {
    scale->least = dynamic ? fminf(least, most) : most;
    scale->most = most;
    scale->scale = glm_clamp(scale->scale, scale->least, most);
}

static VkExtent2D scaled(VkExtent2D size, float scale, VkExtent2D most) {
    scale = fminf(scale, fminf((float)most.width / (float)size.width,
                               (float)most.height / (float)size.height));
    return (VkExtent2D){MAX(lrintf((float)size.width * scale), 1),
                        MAX(lrintf((float)size.height * scale), 1)};
}

static VkExtent2D quad_size(const Eyes *eyes, const VrQuad *quad, VkExtent2D largest, float scale) {
    VrField field = eyes->session->eyes[VR_LEFT].field;
    float per_metre = flat_density * (float)eyes->session->runtime->eye_size.width /
                      (field.right - field.left) / fmaxf(glms_vec3_norm(quad->pose.place), 0.1F);
    VkExtent2D size = {MAX(lrintf(quad->width * per_metre), 1),
                       MAX(lrintf(quad->height * per_metre), 1)};
    return scaled(scaled(size, 1, largest), scale, largest);
}

/* Drawing */

static bool compose(Eyes *eyes, Chain *chain, RenderLayer layer, VkExtent2D whole, VkExtent2D used,
                    const VrEye *shown, float sharpness, Error *error) {
    return chain_begin(chain, eyes->session, CHAIN_COLOR, whole, used, error) &&
           theatre_compose(eyes->theatre, layer, shown, sharpness, &chain->output, error) &&
           chain_end(chain, eyes->session, eyes->captures, error);
}

/* A small picture goes out as it is, for the compositor to scale once, unless ferry sharpens it. */
static bool compose_world(Eyes *eyes, bool turns, Error *error) {
    const Runtime *runtime = eyes->session->runtime;
    float sharpness = eyes->settings->headset.sharpening;
    VkExtent2D whole =
        scaled(runtime->eye_size, fminf(eyes->world_scale.most, most_shown), runtime->largest_size);
    for (int side = 0; side < VR_SIDES; side++) {
        VrEye *shown = &eyes->shown[side];
        *shown = turns ? eyes->session->eyes[side] : eyes->drawn[side];
        shown->pose.place = eyes->drawn[side].pose.place;
        if (!compose(eyes, &eyes->world[side], side, whole, sharpness > 0 ? whole : eyes->size,
                     turns ? shown : NULL, sharpness, error))
            return false;
    }
    return true;
}

static bool draw_motion(Eyes *eyes, Error *error) {
    Session *session = eyes->session;
    VkExtent2D size = session->runtime->motion_size;
    RenderMotion outputs[VR_SIDES];
    for (int side = 0; side < VR_SIDES; side++) {
        if (!chain_begin(&eyes->motion[side], session, CHAIN_MOTION, size, size, error) ||
            !chain_begin(&eyes->depth[side], session, CHAIN_DEPTH, size, size, error))
            return false;
        outputs[side] = (RenderMotion){eyes->motion[side].output, eyes->depth[side].output};
    }
    bool done = theatre_motion(eyes->theatre, outputs, error);
    for (int side = 0; done && side < VR_SIDES; side++)
        done = chain_end(&eyes->motion[side], session, false, error) &&
               chain_end(&eyes->depth[side], session, false, error);
    return done;
}

/* Space warp halves the rate, so it suits a game that draws at exactly half the display's. */
static void choose_warp(Eyes *eyes, const Refresh *refresh) {
    Session *session = eyes->session;
    const FrameShot *shot = render_shot(eyes->renderer);
    if (eyes->fresh && shot)
        eyes->steadiness = MIN(
            MAX(eyes->steadiness + (shot->retraces == 1 ? 1 : -1), -STEADY_SHOTS), STEADY_SHOTS);
    bool warps = vr_is_world(eyes->plan.shown) && eyes->settings->headset.space_warp &&
                 session->runtime->has[OPENXR_SPACE_WARP] && eyes->steadiness > 0 &&
                 fabs(1 / (session->refresh * refresh->retrace_rate) - 2) < 0.02;
    eyes->skips_warp = !eyes->warps || !eyes->fresh || eyes->plan.jumped || session->recentred;
    eyes->warps = warps && (eyes->warps || (chain_format(session, CHAIN_MOTION) &&
                                            chain_format(session, CHAIN_DEPTH)));
}

static bool does_own_timewarp(const Eyes *eyes) {
    unsigned setting = eyes->settings->headset.timewarp;
    return setting == HEADSET_TIMEWARP_AUTO ? !eyes->session->runtime->reprojects : setting;
}

/* A density map covers all of the game's target, of which the view may be the top left part. */
static bool choose_lens(Eyes *eyes, const Refresh *refresh, int side, RenderLens *lens,
                        Error *error) {
    const HeadsetSettings *settings = &eyes->settings->headset;
    const FrameShot *shot = render_shot(eyes->renderer);
    *lens = (RenderLens){.hidden = (const float *)refresh->extras->masks[side].items,
                         .hidden_count = (uint32_t)refresh->extras->masks[side].count};
    if (!vr_is_world(eyes->plan.shown) || !shot || !shot->stage)
        return true;
    VrFoveation foveation = vr_foveation(settings->foveation, &eyes->input.eyes[side],
                                         settings->follow_gaze ? refresh->gaze : NULL);
    float wider = (float)shot->stage->width / (float)shot->area.width,
          higher = (float)shot->stage->height / (float)shot->area.height;
    VkExtent2D size = {lrintf((float)eyes->next_size.width * wider),
                       lrintf((float)eyes->next_size.height * higher)};
    foveation.field.right = glm_lerp(foveation.field.left, foveation.field.right, wider);
    foveation.field.down = glm_lerp(foveation.field.up, foveation.field.down, higher);
    return densities_choose(&eyes->densities[side], eyes->renderer, &foveation, size,
                            &lens->density, error);
}

static bool draw_world(Eyes *eyes, const RenderLens lenses[VR_SIDES], Error *error) {
    VkExtent2D hud = quad_size(eyes, &eyes->plan.hud, largest_hud, 1);
    memcpy(eyes->drawn, eyes->input.eyes, sizeof eyes->drawn);
    return theatre_draw(eyes->theatre, eyes->size, hud, lenses, error) &&
           compose_world(eyes, eyes->ahead && does_own_timewarp(eyes), error) &&
           (!eyes->plan.has_hud ||
            compose(eyes, &eyes->hud, RENDER_HUD, largest_hud, hud, NULL, 0, error)) &&
           (!eyes->warps || draw_motion(eyes, error));
}

static bool draw_screen(Eyes *eyes, Error *error) {
    bool done = theatre_draw(eyes->theatre, eyes->size, (VkExtent2D){0}, NULL, error);
    for (int side = 0; done && side < (eyes->plan.shown == VR_STEREO ? VR_SIDES : 1); side++)
        done = compose(eyes, &eyes->screen[side], side, largest_screen, eyes->size, NULL, 0, error);
    return done;
}

/* Between two draws. */
static bool keep_up(Eyes *eyes, Error *error) {
    return !vr_is_world(eyes->showing.shown) || !does_own_timewarp(eyes) ||
           compose_world(eyes, true, error);
}

static bool draw(Eyes *eyes, const Refresh *refresh, bool ahead, Error *error) {
    RenderLens lenses[VR_SIDES];
    if (!choose_lens(eyes, refresh, VR_LEFT, &lenses[VR_LEFT], error) ||
        !choose_lens(eyes, refresh, VR_RIGHT, &lenses[VR_RIGHT], error))
        return false;
    bool done;
    render_timer_start(eyes->timer);
    if (ahead) {
        done = keep_up(eyes, error) &&
               theatre_draw_ahead(eyes->theatre, eyes->next_size, lenses, error);
    } else {
        eyes->showing = eyes->plan;
        eyes->size = eyes->next_size;
        done = eyes->has_picture = vr_is_world(eyes->plan.shown) ? draw_world(eyes, lenses, error)
                                                                 : draw_screen(eyes, error);
    }
    render_timer_stop(eyes->timer);
    eyes->ahead = ahead;
    return done;
}

/* Menus and films stay at the screen's full size. */
static VkExtent2D choose_size(const Eyes *eyes) {
    const Runtime *runtime = eyes->session->runtime;
    const FrameShot *shot = render_shot(eyes->renderer);
    if (vr_is_world(eyes->plan.shown))
        return scaled(runtime->eye_size, eyes->world_scale.scale, runtime->largest_size);
    float scale = shot && shot->has_scene ? eyes->screen_scale.scale : 1;
    if (eyes->plan.shown == VR_STEREO)
        scale *= eyes->settings->vr.stereo_resolution;
    return quad_size(eyes, &eyes->plan.screen, largest_screen, scale);
}

static void plan(Eyes *eyes) {
    VrPlan last = eyes->plan;
    memcpy(eyes->input.eyes, eyes->session->eyes, sizeof eyes->input.eyes);
    eyes->plan = *theatre_plan(eyes->theatre, &eyes->input);
    eyes->input.turn = 0;
    eyes->input.seconds = 0;
    eyes->stale |= eyes->plan.shown != last.shown || eyes->plan.brightness != last.brightness;
    if (eyes->plan.shown != last.shown)
        eyes_scale(eyes)->settled = eyes_scale(eyes)->spare = 0;
}

/* A world is drawn at each retrace where those come evenly, and otherwise at each refresh. Both
 * eyes are drawn from one plan and handed over in one frame, so they never show different moments.
 */
bool eyes_update(Eyes *eyes, const Refresh *refresh, bool *drew, Error *error) {
    const HeadsetSettings *settings = &eyes->settings->headset;
    bound_scale(&eyes->world_scale, settings->min_resolution, settings->resolution,
                settings->dynamic_resolution);
    bound_scale(&eyes->screen_scale, 0.75F * settings->min_resolution, 1,
                settings->dynamic_resolution);
    double refreshes = 1 / (eyes->session->period * refresh->retrace_rate);
    bool even = fabs(refreshes - round(refreshes)) < 0.02;
    eyes->stale |= !eyes->has_picture || eyes->captures || eyes->session->recentred;
    *drew = eyes->ahead;
    if (eyes->ahead)
        return draw(eyes, refresh, false, error);
    if (even && !eyes->fresh && !eyes->stale && !refresh->ticks)
        return keep_up(eyes, error);
    plan(eyes);
    *drew = eyes->fresh || eyes->stale || vr_is_world(eyes->plan.shown);
    if (!*drew)
        return true;
    choose_warp(eyes, refresh);
    eyes->next_size = choose_size(eyes);
    eyes->may_split = even && refreshes > 1.5 && eyes->plan.shown != VR_SCREEN && !eyes->warps;
    bool splits =
        eyes->may_split && eyes_scale(eyes)->splits && eyes->has_picture && !eyes->captures;
    eyes->fresh = eyes->stale = false;
    return draw(eyes, refresh, splits, error);
}

/* Layers */

static void add_world(const Eyes *eyes, Layers *layers) {
    Layer *layer = layers_add_projection(layers, &eyes->world[VR_LEFT], &eyes->world[VR_RIGHT],
                                         eyes->shown, false);
    if (eyes->settings->headset.super_resolution)
        layers_filter(layers, layer, XR_COMPOSITION_LAYER_SETTINGS_QUALITY_SHARPENING_BIT_FB);
    for (int side = 0; side < VR_SIDES && eyes->warps; side++) {
        layer->warps[side] = (XrCompositionLayerSpaceWarpInfoFB){
            XR_TYPE_COMPOSITION_LAYER_SPACE_WARP_INFO_FB,
            .layerFlags =
                eyes->skips_warp ? XR_COMPOSITION_LAYER_SPACE_WARP_INFO_FRAME_SKIP_BIT_FB : 0,
            .motionVectorSubImage = eyes->motion[side].shown,
            .appSpaceDeltaPose =
                openxr_from_pose(eyes->skips_warp ? VR_POSE_ORIGIN : eyes->showing.room_motion),
            .depthSubImage = eyes->depth[side].shown,
            .maxDepth = 1,
            .nearZ = INFINITY, /* The distance at the least depth. */
            .farZ = THEATRE_NEAR,
        };
        layer->views[side].next = &layer->warps[side];
    }
    if (eyes->showing.has_hud)
        layers_add_quad(layers, &eyes->hud, eyes->showing.hud, true);
}

void eyes_add_layers(const Eyes *eyes, Layers *layers) {
    if (vr_is_world(eyes->showing.shown)) {
        add_world(eyes, layers);
        return;
    }
    bool stereo = eyes->showing.shown == VR_STEREO;
    for (int side = 0; side < (stereo ? VR_SIDES : 1); side++) {
        Layer *layer = layers_add_quad(layers, &eyes->screen[side], eyes->showing.screen, false);
        layer->quad.eyeVisibility = stereo ? XR_EYE_VISIBILITY_LEFT + side : XR_EYE_VISIBILITY_BOTH;
        layers_filter(layers, layer, XR_COMPOSITION_LAYER_SETTINGS_QUALITY_SUPER_SAMPLING_BIT_FB);
    }
}
