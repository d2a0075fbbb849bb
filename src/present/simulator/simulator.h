/* A small OpenXR runtime with no headset behind it. It plays a script of poses, checks each call
 * against the specification, and composes the layers. There can be one at a time. */
#pragma once

#include "present/openxr/composition.h"
#include "present/settings.h"
#include "render/render.h"

typedef struct Simulator Simulator;

/* Without `real_time` it never waits, and its clock moves on by one refresh for each frame. */
Simulator *simulator_create(const SimulatorSettings *settings, bool real_time, Error *error);
/* NULL is allowed. */
void simulator_destroy(Simulator *simulator);

/* Its xrGetInstanceProcAddr. */
XrResult simulator_entry(XrInstance instance, const char *name, PFN_xrVoidFunction *function);

/* Before a session: the renderer that has its device, and makes and reads its images for it. */
void simulator_use(Simulator *simulator, Renderer *renderer);

/* Turns the head further than the script does, in degrees to the left and up. */
void simulator_turn_head(Simulator *simulator, float yaw, float pitch);

/* What both eyes see now, side by side. The caller releases it. */
FrameImage *simulator_picture(Simulator *simulator, Error *error);

/* Whether its clock is past the last line of the script. */
bool simulator_is_over(const Simulator *simulator);

/* What it has been asked to do. */
typedef struct SimulatorRecord {
    unsigned faults; /* Calls that broke the specification. Each was reported and refused. */
    double seconds;  /* On the script's clock, of the latest frame. */
    float refresh_rate;
    unsigned levels[2]; /* Of the CPU and the GPU. */
    bool shaking[VR_SIDES];
    /* Of the latest frame. */
    Composition composition;
    bool has_motion, skips_motion;
    XrFlags64 filters;
} SimulatorRecord;

const SimulatorRecord *simulator_record(const Simulator *simulator);
