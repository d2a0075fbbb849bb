/* Watches the puppet through a theatre, with two eyes that see 90 degrees. */
#pragma once

#include "present/theatre.h"
#include "puppet.h"

enum { SIZE = 320, OUTPUT_COLOR = 0, OUTPUT_MOTION, OUTPUT_DEPTH, OUTPUTS };

#define APART 0.064F
#define PIXEL (2.0 / SIZE)

extern Settings settings;
extern VrProfile profile;
extern Theatre *theatre;
extern VrInput input;
extern VrPlan plan; /* The last that was drawn. */
extern RenderLens lenses[VR_SIDES];
extern RenderOutput outputs[OUTPUTS];
extern RenderPicture picture; /* The last that was composed. */

int audience_start_group(void **state);
int audience_stop_group(void **state);
int audience_start(void **state);
int audience_stop(void **state);

void set_head(vec3s place, float yaw, float pitch);
/* Gives the facts of the picture that is being drawn. */
void tell(vec3s player, vec3s up, uint32_t flags);

/* The last is the first two. */
void add_frame(void);
void draw_eyes(void);
void step(void);
/* Lets fades and blinks end, with the game at rest. */
void wait_for_light(void);

const RenderPicture *compose(RenderLayer layer, const VrEye *shown, float sharpness);
Spot seen(RenderLayer layer, uint32_t color);
