/* Joins the VR rig to the renderer: frames go in, and the eyes' images come out. */
#pragma once

#include "present/settings.h"
#include "render/views.h"
#include "vr/rig.h"

typedef struct Theatre Theatre;

/* Motion's depth is this many metres divided by the distance: 1 here, and 0 infinitely far. */
#define THEATRE_NEAR 0.05F

/* All three must outlive it. The settings may change between any two calls, and the profile may be
 * NULL. */
Theatre *theatre_create(Renderer *renderer, const Settings *settings, const VrProfile *profile);
void theatre_destroy(Theatre *theatre);

/* In place of render_replay: every frame, in order. It draws no eye, and the frame may be destroyed
 * as soon as it returns. `*fresh` is set, and never cleared, if the game has a new picture. */
bool theatre_add_frame(Theatre *theatre, const Frame *frame, bool *fresh, Error *error);

/* Before each theatre_draw. The plan lasts until the next. */
const VrPlan *theatre_plan(Theatre *theatre, const VrInput *input);

/* Draws the latest picture as planned, for both eyes in one go. `size` is the most pixels of an eye
 * if the plan shows a world, or else of the screen. `lenses` may be NULL. */
bool theatre_draw(Theatre *theatre, VkExtent2D size, VkExtent2D hud_size,
                  const RenderLens lenses[VR_SIDES], Error *error);

/* Draws the left eye of the next theatre_draw ahead, if the plan has two. What is composed stays.
 */
bool theatre_draw_ahead(Theatre *theatre, VkExtent2D size, const RenderLens lenses[VR_SIDES],
                        Error *error);

/* Any number of times after that. With `shown`, a world is turned to that eye's pose and field
 * (timewarp); with NULL it is as it was planned. */
bool theatre_compose(Theatre *theatre, RenderLayer layer, const VrEye *shown, float sharpness,
                     const RenderOutput *output, Error *error);

/* For space warp, after theatre_draw of a world and before the next frame is added. */
bool theatre_motion(Theatre *theatre, const RenderMotion outputs[VR_SIDES], Error *error);
