/* What a session asks of the optional extensions. A refusal is logged, and the run goes on. */
#pragma once

#include "present/openxr/session.h"
#include "present/settings.h"
#include "vr/resolution.h"

typedef enum Counter {
    COUNTER_OWN_GPU,
    COUNTER_COMPOSITOR_GPU,
    COUNTER_UTILIZATION,
    COUNTERS
} Counter;

/* Zero has asked for nothing. */
typedef struct Extras {
    unsigned asked_rate, asked_level;
    double retrace_rate; /* For which the rate was asked. */
    bool changed_rate;
    XrPath counters[COUNTERS];
    XrPassthroughFB passthrough;
    XrPassthroughLayerFB passthrough_layer;
    bool passthrough_runs;
    ARRAY(vec2s) masks[VR_SIDES]; /* Triangles that the lenses hide, as tangents. */
} Extras;

/* Before each frame: asks again for whatever the settings, the game or the session have changed. */
void extras_follow(Extras *extras, Session *session, const HeadsetSettings *settings,
                   double retrace_rate);
void extras_free(Extras *extras);

/* Starts or pauses the cameras. True if the room can be seen, by their layer or by blending. */
bool extras_show_room(Extras *extras, Session *session, bool wanted);

/* Fills in the load from the runtime's counters, if it has them, and takes the compositor's time
 * off the budget. */
bool extras_measure(const Extras *extras, Session *session, VrLoad *load);
