#include "present/theatre.h"

#include "present/picture.h"

struct Theatre {
    Renderer *renderer;
    const Settings *settings;
    const VrProfile *profile;
    VrRig rig;
    uint64_t serial; /* Of the last shot that the rig followed. */
    VrPlan plan, drawn;
    VrEye eyes[VR_SIDES], drawn_eyes[VR_SIDES];
};

Theatre *theatre_create(Renderer *renderer, const Settings *settings, const VrProfile *profile) {
    static const VrProfile none;
    Theatre *theatre = alloc_zeroed(1, sizeof *theatre);
    *theatre = (Theatre){renderer, settings, .profile = profile ? profile : &none};
    render_gather_shots(renderer, &theatre->profile->rules);
    return theatre;
}

void theatre_destroy(Theatre *theatre) {
    free(theatre);
}

bool theatre_add_frame(Theatre *theatre, const Frame *frame, bool *fresh, Error *error) {
    if (!render_replay(theatre->renderer, frame, error))
        return false;
    *fresh |= render_is_stale(theatre->renderer);
    const FrameShot *shot = render_shot(theatre->renderer);
    if (!shot || shot->serial == theatre->serial)
        return true;
    theatre->serial = shot->serial;
    const VrSettings *settings = &theatre->settings->vr;
    FrameDepths depths;
    bool probes = vr_rig_wants_depths(&theatre->rig, settings, shot);
    if (probes && !render_depths(theatre->renderer, &depths, error))
        return false;
    vr_rig_follow(&theatre->rig, settings, theatre->profile, shot, probes ? &depths : NULL);
    return true;
}

const VrPlan *theatre_plan(Theatre *theatre, const VrInput *input) {
    const Settings *settings = theatre->settings;
    const FrameShot *shot = render_shot(theatre->renderer);
    float widening = shot && frame_shot_widens(shot) ? picture_quality(settings).widening : 0;
    float aspect = picture_console_aspect(settings);
    VrPlan *plan = &theatre->plan;
    *plan =
        vr_rig_plan(&theatre->rig, &settings->vr, theatre->profile, shot, aspect, widening, input);
    memcpy(theatre->eyes, input->eyes, sizeof theatre->eyes);
    return plan;
}

static RenderViews prepare_views(Theatre *theatre, VkExtent2D size, VkExtent2D hud_size,
                                 const RenderLens lenses[VR_SIDES]) {
    const VrPlan *plan = &theatre->plan;
    RenderViews views = {plan->shown == VR_SCREEN ? 1 : VR_SIDES, plan->looks,
                         plan->moves_lights ? &plan->head : NULL, size,
                         .hud_size = plan->has_hud ? hud_size : (VkExtent2D){0}};
    if (lenses && vr_is_world(plan->shown))
        memcpy(views.lenses, lenses, sizeof views.lenses);
    picture_apply(theatre->renderer, theatre->settings);
    return views;
}

bool theatre_draw_ahead(Theatre *theatre, VkExtent2D size, const RenderLens lenses[VR_SIDES],
                        Error *error) {
    RenderViews views = prepare_views(theatre, size, (VkExtent2D){0}, lenses);
    return views.count < VR_SIDES || render_view_ahead(theatre->renderer, &views, error);
}

bool theatre_draw(Theatre *theatre, VkExtent2D size, VkExtent2D hud_size,
                  const RenderLens lenses[VR_SIDES], Error *error) {
    RenderViews views = prepare_views(theatre, size, hud_size, lenses);
    theatre->drawn = theatre->plan;
    memcpy(theatre->drawn_eyes, theatre->eyes, sizeof theatre->eyes);
    return render_views(theatre->renderer, &views, error);
}

bool theatre_compose(Theatre *theatre, RenderLayer layer, const VrEye *shown, float sharpness,
                     const RenderOutput *output, Error *error) {
    RenderFinish finish = {GLMS_MAT3_IDENTITY_INIT, theatre->drawn.brightness, sharpness};
    if (shown && layer != RENDER_HUD && vr_is_world(theatre->drawn.shown))
        finish.warp = vr_timewarp(&theatre->drawn_eyes[layer], shown);
    return render_compose(theatre->renderer, layer, &finish, output, error);
}

bool theatre_motion(Theatre *theatre, const RenderMotion outputs[VR_SIDES], Error *error) {
    FrameLook looks[VR_SIDES];
    for (unsigned side = 0; side < VR_SIDES; side++) {
        looks[side] = theatre->drawn.looks[side];
        looks[side].kind = FRAME_LOOK_WORLD_SOLIDS;
        looks[side].near = THEATRE_NEAR * theatre->drawn.metre;
    }
    return render_motion(theatre->renderer, looks, outputs, error);
}
